// The move list, a review's chart, and the buttons and keys that step through a game.

import { button, byId, element, refill, shape } from "./dom.js";

/** @import {View} from "./types.js" */

const STEPS = [
  { word: "first", sign: "«", key: "Home", by: Number.NEGATIVE_INFINITY },
  { word: "previous", sign: "‹", key: "ArrowLeft", by: -1 },
  { word: "next", sign: "›", key: "ArrowRight", by: 1 },
  { word: "latest", sign: "»", key: "End", by: Number.POSITIVE_INFINITY },
];

// A held key, or a finger on the chart, would otherwise send more than the server takes from a member.
const BETWEEN_REQUESTS = 100;

export class History {
  #length = 0;
  #shown = 0;
  #wanted = 0;
  /** What the server was last asked to show, until it has answered. @type {number | null} */
  #asked = null;
  #askedAt = Number.NEGATIVE_INFINITY;
  #waiting = 0;
  #ask;

  /** @param {(moves: number) => boolean} ask */
  constructor(ask) {
    this.#ask = ask;
    addEventListener("keydown", (event) => {
      const step = STEPS.find(({ key }) => key === event.key);
      if (!step || !this.#length || event.altKey || event.metaKey || event.target instanceof HTMLInputElement)
        return;
      event.preventDefault();
      this.#go(this.#wanted + step.by);
    });
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} words
   */
  show(view, words) {
    // Steps that were taken while the server answered are asked for together.
    const isStepping = view.shown === (this.#waiting ? this.#shown : this.#asked);
    const wanted = isStepping ? this.#wanted : view.shown;
    this.#length = view.moves.length;
    // An unsolved puzzle lists no moves, though some are on its board. Asking for one would be refused.
    this.#shown = Math.min(view.shown, this.#length);
    this.giveUp();
    this.#go(wanted);
    this.#showSteps(view, words);
    this.#showMoves(view, words);
    this.#showChart(view, words);
  }

  /** Forget any step that has not been answered. */
  giveUp() {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    this.#wanted = this.#shown;
    this.#asked = null;
  }

  /** @param {number} moves */
  #go(moves) {
    const wanted = Math.max(0, Math.min(moves, this.#length));
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (this.#asked !== null) return;
    this.#asked = wanted;
    const ask = () => {
      this.#waiting = 0;
      this.#askedAt = performance.now();
      if (!this.#ask(wanted)) this.giveUp();
    };
    const wait = this.#askedAt + BETWEEN_REQUESTS - performance.now();
    if (wait > 0) this.#waiting = setTimeout(ask, wait);
    else ask();
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} words
   */
  #showSteps(view, words) {
    const steps = STEPS.map(({ word, sign, by }) => {
      const made = button(sign, () => this.#go(this.#wanted + by));
      made.ariaLabel = words[word];
      made.ariaDisabled = String(view.shown === (by < 0 ? 0 : this.#length));
      return made;
    });
    refill(byId("steps"), this.#length ? steps : []);
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} words
   */
  #showMoves({ moves, shown, marks, branch }, words) {
    const list = byId("moves");
    const items = moves.map((move, index) => {
      const isVariation = branch !== null && index >= branch;
      const made = button(move, () => this.#go(index + 1), isVariation ? "variation" : "");
      if (marks[index + 1]) made.append(element("b", "", marks[index + 1]));
      made.ariaCurrent = String(index + 1 === shown);
      made.tabIndex = index + 1 === Math.max(shown, 1) ? 0 : -1;
      return element("li", "", made);
    });
    list.ariaLabel = words.moves;
    refill(list, items);
    const current = items[shown - 1];
    list.scrollTo(
      (current?.offsetLeft ?? 0) - Math.max(0, list.clientWidth - (current?.offsetWidth ?? 0)) / 2,
      (current?.offsetTop ?? 0) - list.clientHeight / 2,
    );
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} words
   */
  #showChart({ chart, shown, marks }, words) {
    const last = chart.length - 1;
    if (last < 1) return byId("chart").replaceChildren();
    const points = chart.map((advantage, moves) => `${moves},${-advantage}`).join(" ");
    const upright = (/** @type {number} */ x, /** @type {string} */ kind) =>
      shape("line", { class: kind, x1: x, x2: x, y1: -1, y2: 1 });
    const picture = shape(
      "svg",
      { viewBox: `0 -1 ${last} 2`, preserveAspectRatio: "none", role: "img", "aria-label": words.chart },
      shape("polygon", { points: `0,1 ${points} ${last},1` }),
      shape("line", { class: "level", x2: last }),
      ...Object.keys(marks).map((number) => upright(Number(number), "mistake")),
      upright(shown, "now"),
    );
    const chartBox = byId("chart");
    chartBox.replaceChildren(element("small", "", words.advantage), picture);
    chartBox.onpointerdown = chartBox.onpointermove = (event) => {
      const box = chartBox.getBoundingClientRect();
      if (event.buttons) this.#go(Math.round(((event.clientX - box.x) / box.width) * last));
    };
  }
}
