// The pieces on the board, which slide to where they are next shown, or fade if they are gone.

import { element } from "./dom.js";

/** @import {BoardView} from "./board.js" */
/** @import {Move, Pieces} from "./types.js" */

const HOP_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 180;

/** @typedef {{seat: number, picture: HTMLElement}} Piece */

export class PieceLayer {
  root = element("div", "pieces");
  /** @type {Map<string, Piece>} */
  #shown = new Map();
  #board;

  /** @param {BoardView} board */
  constructor(board) {
    this.#board = board;
  }

  clear() {
    this.#shown.clear();
    this.root.replaceChildren();
  }

  /**
   * @param {Pieces} pieces
   * @param {Move[]} last The moves that led here, whose paths the pieces follow.
   */
  show(pieces, last) {
    const isFirst = this.#shown.size === 0;
    const left = new Map([...this.#shown].filter(([square, { seat }]) => pieces[square] !== seat));
    for (const square of left.keys()) this.#shown.delete(square);
    for (const [square, seat] of Object.entries(pieces)) {
      if (this.#shown.has(square)) continue;
      const origins = [...left.keys()].filter((origin) => left.get(origin)?.seat === seat);
      const move = last.find(({ path }) => path.at(-1) === square && origins.includes(path[0]));
      const path = move?.path ?? (origins.length ? [origins[0], square] : [square]);
      const piece = left.get(path[0])?.seat === seat ? left.get(path[0]) : undefined;
      if (piece) left.delete(path[0]);
      this.#arrive(piece ?? this.#newPiece(seat), path, isFirst);
    }
    for (const { picture } of left.values()) {
      const timing = { duration: 2 * HOP_MILLISECONDS, easing: "ease-in" };
      picture.animate({ opacity: 0 }, timing).onfinish = () => picture.remove();
    }
  }

  /**
   * Hold a square's piece with its centre at a point, which is measured in squares.
   * @param {string} square
   * @param {number[]} point
   */
  hold(square, [x, y]) {
    const picture = this.#shown.get(square)?.picture;
    if (!picture) return;
    picture.classList.add("held");
    picture.style.translate = offset([x - 0.5, y - 0.5]);
  }

  /** Put down any piece that is held, on the square that it now has. */
  putDown() {
    for (const [square, { picture }] of this.#shown) {
      picture.classList.remove("held");
      picture.style.translate = offset(this.#board.placeOf(square));
    }
  }

  /** @param {number} seat */
  #newPiece(seat) {
    const picture = element("div", "piece");
    picture.style.backgroundImage = `url(${this.#board.pictures}/${seat}.png)`;
    this.root.append(picture);
    return { seat, picture };
  }

  /**
   * @param {Piece} piece
   * @param {string[]} path
   * @param {boolean} isInstant
   */
  #arrive(piece, path, isInstant) {
    const { picture } = piece;
    const translate = path.map((square) => offset(this.#board.placeOf(square)));
    this.#shown.set(path[path.length - 1], piece);
    picture.style.translate = translate[translate.length - 1];
    if (isInstant || picture.classList.contains("held")) return;
    const duration = HOP_MILLISECONDS * Math.max(1, path.length - 1);
    const frames = path.length > 1 ? { translate, zIndex: [1, 1], easing: "ease-out" } : { opacity: [0, 1] };
    picture.animate(frames, duration);
  }
}

/** @param {number[]} place */
function offset([column, row]) {
  return `${100 * column}% ${100 * row}%`;
}
