// The browser's address bar and history, which follow whatever the page shows.

/** @import {View} from "./types.js" */

// Safari allows only 100 changes of address in 30 seconds, which stepping through a game would use up.
const BETWEEN_CHANGES = 400;

export class AddressBar {
  /** What to open, also after a reconnection. */
  address = "";
  // The browser has made the history's entry for the next view itself.
  #hasNavigated = false;
  #writing = 0;

  /** Read the address. Return any ticket, after removing it so that it is in no bookmark or history. */
  read() {
    const [place, ticket] = location.hash.slice(1).split("&ticket=");
    this.address = place.slice(0, 100) || "games";
    this.#hasNavigated = true;
    clearTimeout(this.#writing);
    this.#write();
    return ticket?.replace(/[^\w-]/g, "").slice(0, 100) ?? null;
  }

  /**
   * @param {View} view
   * @param {boolean} isNewEntry Whether the back button should lead to the view before this one.
   */
  follow(view, isNewEntry) {
    if (isNewEntry && !this.#hasNavigated) history.pushState(null, "", `#${view.address}`);
    this.#hasNavigated = false;
    this.address = view.bookmark ?? view.address;
    clearTimeout(this.#writing);
    this.#writing = setTimeout(() => this.#write(), BETWEEN_CHANGES);
  }

  #write() {
    if (location.hash !== `#${this.address}`) history.replaceState(null, "", `#${this.address}`);
  }
}
