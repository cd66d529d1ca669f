// What the page remembers. Where the browser blocks its storage, that lasts until the page is closed.

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function remembered(storage, key) {
  /** @type {string | null} */
  let spare = null;
  return {
    get() {
      try {
        return spare ?? window[storage].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string} value */
    set(value) {
      try {
        window[storage].setItem(key, value);
      } catch {
        spare = value;
      }
    },
  };
}
