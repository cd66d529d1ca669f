// The buttons under the board, and the question that takes their place while something is confirmed.

import { button, element, refill } from "./dom.js";

/** @import {Button, Request} from "./types.js" */

const DOUBLE_TAP = 300;

export class Actions {
  /** @type {Button[]} */
  #buttons = [];
  /** @type {Record<string, string>} */
  #words = {};
  #isAsking = false;
  #root;
  #send;
  #onCancel;

  /**
   * @param {HTMLElement} root
   * @param {(request: Request) => void} send
   * @param {() => void} onCancel
   */
  constructor(root, send, onCancel) {
    this.#root = root;
    this.#send = send;
    this.#onCancel = onCancel;
    // The second half of a double tap would land on whichever button has taken the place of the first.
    root.addEventListener("click", () => {
      root.classList.add("resting");
      setTimeout(() => root.classList.remove("resting"), DOUBLE_TAP);
    });
  }

  /**
   * Show a view's buttons. A question that is open stays, unless it is about an earlier position.
   * @param {Button[]} buttons
   * @param {Record<string, string>} words
   * @param {boolean} isNewPosition
   */
  show(buttons, words, isNewPosition) {
    this.#buttons = buttons;
    this.#words = words;
    if (isNewPosition || !this.#isAsking) this.dropQuestion();
  }

  dropQuestion() {
    this.#isAsking = false;
    const buttons = this.#buttons.map(({ label, request, question, is_main, is_grave }) =>
      button(label, () => this.take(request, question, is_grave), is_main ? "main" : ""),
    );
    refill(this.#root, buttons);
  }

  /**
   * Send a request, after asking its question if it has one.
   * @param {Request} request
   * @param {string | null} question
   */
  take(request, question, isGrave = false) {
    if (!question) return this.#send(request);
    const answer = (/** @type {() => void} */ then) => () => {
      this.dropQuestion();
      then();
    };
    const confirm = button(
      this.#words.confirm,
      answer(() => this.#send(request)),
      isGrave ? "main grave" : "main",
    );
    const cancel = button(this.#words.cancel, answer(this.#onCancel));
    confirm.ariaDescription = question;
    this.#isAsking = true;
    this.#root.replaceChildren(element("p", "question", question), confirm, cancel);
    confirm.focus({ preventScroll: true });
  }
}
