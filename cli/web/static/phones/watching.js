// Whether this tab has chosen to watch. A television then needs no click after a restart.

const KEY = "toprench-watching";

export function isWatching() {
  try {
    return sessionStorage.getItem(KEY) !== null;
  } catch {
    // A browser may refuse all storage.
    return false;
  }
}

/** @param {boolean} watches */
export function setWatching(watches) {
  try {
    if (watches) sessionStorage.setItem(KEY, "");
    else sessionStorage.removeItem(KEY);
  } catch {
    // The choice then lasts until the next load.
  }
}
