// Drawing the board: its squares, their marks, and arrows. It knows no rules.

import { element, shape } from "./dom.js";
import { PieceLayer } from "./pieces.js";

/** @import {Arrow, Board, Member, Move, Pieces} from "./types.js" */

const FILES = "abcdefgh";

/**
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {Move[]} last
 * @property {Record<string, string[]>} marks The squares that get each class.
 * @property {Arrow[]} arrows
 */

export class BoardView {
  size = 0;
  isFlipped = false;
  pictures = "";
  /** @type {Map<string, HTMLElement>} */
  squares = new Map();
  /** @type {string[]} */
  #pieceNames = [];
  /** @type {Record<string, string>} */
  #words = {};
  #arrows = shape("svg", { class: "arrows", "aria-hidden": "true" });
  pieces = new PieceLayer(this);

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * Lay the squares out again if the game, the colours or the side below have changed.
   * @param {Board} board
   * @param {Member} member
   * @param {boolean} isFlipped
   */
  setUp(board, member, isFlipped) {
    const pictures = `/pictures/${board.look}/${member.theme}`;
    this.#pieceNames = board.piece_names;
    this.#words = member.words;
    if (pictures === this.pictures && isFlipped === this.isFlipped) return;
    Object.assign(this, { pictures, isFlipped, size: board.size });
    const { root, size } = this;
    root.style.setProperty("--size", String(size));
    root.style.setProperty("--piece-scale", String(board.piece_scale));
    root.classList.toggle("flipped", isFlipped);
    // Pieces that are smaller than their cell stand on points, and not in squares.
    root.classList.toggle("points", board.piece_scale < 1);
    root.role = "group";
    root.ariaLabel = member.words.board;
    const surface = element("img", "surface");
    Object.assign(surface, { src: `${pictures}/board.png`, alt: "", draggable: false });
    this.#arrows.setAttribute("viewBox", `0 0 ${size} ${size}`);
    this.pieces.clear();
    root.replaceChildren(
      surface,
      element("div", "squares", ...this.#newSquares()),
      this.pieces.root,
      this.#arrows,
    );
  }

  /** @param {Scene} scene */
  draw({ pieces, last, marks, arrows }) {
    this.pieces.show(pieces, last);
    for (const [name, square] of this.squares) {
      const classes = Object.keys(marks).filter((mark) => marks[mark].includes(name));
      square.className = [...classes, name in pieces ? "occupied" : ""].join(" ");
      const said = [name, this.#pieceNames[pieces[name]], ...classes.map((mark) => this.#words[mark])];
      square.ariaLabel = said.filter(Boolean).join(", ");
    }
    this.#arrows.replaceChildren(...arrows.map((arrow) => this.#arrow(arrow)));
  }

  /**
   * Return a square's column and row on the screen, from the top left.
   * @param {string} name
   */
  placeOf(name) {
    const last = this.size - 1;
    const [column, row] = [FILES.indexOf(name[0]), this.size - Number(name[1])];
    return this.isFlipped ? [last - column, last - row] : [column, row];
  }

  /**
   * Return the square at a column and row, or null if that is off the board.
   * @param {number} column
   * @param {number} row
   */
  squareAt(column, row) {
    const last = this.size - 1;
    if (Math.min(column, row) < 0 || Math.max(column, row) > last) return null;
    return this.isFlipped ? `${FILES[last - column]}${row + 1}` : `${FILES[column]}${this.size - row}`;
  }

  #newSquares() {
    this.squares.clear();
    for (let row = 0; row < this.size; row++) {
      for (let column = 0; column < this.size; column++) {
        const name = /** @type {string} */ (this.squareAt(column, row));
        const square = element("button", "");
        square.dataset.square = name;
        if (column === 0) square.dataset.rank = name[1];
        if (row === this.size - 1) square.dataset.file = name[0];
        // The board is one stop for the Tab key, and the arrow keys move within it.
        square.tabIndex = column === 0 && row === this.size - 1 ? 0 : -1;
        this.squares.set(name, square);
      }
    }
    return this.squares.values();
  }

  /** @param {Arrow} arrow */
  #arrow({ path, kind }) {
    const points = path.map((name) => this.placeOf(name).map((each) => each + 0.5));
    const [x, y] = points[points.length - 1];
    if (points.length === 1) return shape("circle", { class: kind, cx: x, cy: y, r: 0.42 });
    const [fromX, fromY] = points[points.length - 2];
    const angle = Math.atan2(y - fromY, x - fromX);
    // The shaft stops where the head begins.
    points[points.length - 1] = [x - 0.34 * Math.cos(angle), y - 0.34 * Math.sin(angle)];
    const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
    const head = shape("polygon", { points: "0,0 -0.36,0.24 -0.36,-0.24", transform });
    return shape("g", { class: kind }, shape("polyline", { points: points.join(" ") }), head);
  }
}
