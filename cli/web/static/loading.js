// Scripts and styles that are fetched when first needed, which may be just when the Wi-Fi drops.
//
// A browser remembers that a module has failed, so only a reload gets it. The token keeps the seat.

const RETRY_MS = 1000;

let isReloading = false;

/**
 * The module of an `import()`. If that cannot be fetched, the page is loaded afresh.
 * @template T
 * @param {Promise<T>} importing
 * @returns {Promise<T>}
 */
export async function fetched(importing) {
  try {
    return await importing;
  } catch (error) {
    // The network's failure is a TypeError. A script that this browser cannot parse gives another.
    if (!(error instanceof TypeError)) throw error;
    void reloadOnceAnswered();
    return new Promise(() => {});
  }
}

/** Any sooner, the browser would show its own error page, which never tries again. */
async function reloadOnceAnswered() {
  if (isReloading) return;
  isReloading = true;
  let answer = null;
  while (!answer?.ok) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    answer = await fetch("./", { cache: "no-store" }).catch(() => null);
  }
  location.reload();
}

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLLinkElement && target.rel === "stylesheet") void reloadOnceAnswered();
  },
  { capture: true },
);
