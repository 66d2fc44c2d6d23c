// What a person has chosen for this browser.

const STORED = "toprench.preferences.1";

/** @type {{letters: boolean, sound: boolean, shape?: string, palette?: string}} */
export const preferences = { letters: false, sound: true, ...load() };

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(STORED, JSON.stringify(preferences));
  } catch {
    // With no storage, they last as long as the page.
  }
}

function load() {
  try {
    return JSON.parse(localStorage.getItem(STORED) ?? "{}");
  } catch {
    return {};
  }
}
