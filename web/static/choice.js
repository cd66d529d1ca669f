// Choosing one of the legal moves a square at a time, and showing it before the server has answered.

/** @import {BoardView} from "./board.js" */
/** @import {Board, Move, Pieces} from "./types.js" */

export class Choice {
  /** @type {Board | null} */
  #board = null;
  /** The piece that is picked up, and its landings so far. @type {string[]} */
  path = [];
  /** A move that is shown, and waits for confirmation or for the server. @type {Move | null} */
  made = null;
  /** @type {string[]} */
  #premove = [];
  #view;
  #onMove;
  #onIllegal;

  /**
   * @param {BoardView} view
   * @param {(move: Move) => void} onMove
   * @param {(text: string) => void} onIllegal Asks the server, which knows the reason.
   */
  constructor(view, onMove, onIllegal) {
    this.#view = view;
    this.#onMove = onMove;
    this.#onIllegal = onIllegal;
  }

  /**
   * Show the server's board. In a new position, a premove is played if it is legal there.
   * @param {Board} board
   * @param {boolean} isNewPosition
   */
  show(board, isNewPosition) {
    this.#board = board;
    if (isNewPosition) {
      this.made = null;
      this.path = this.path.length === 1 && this.#isOwn(this.path[0]) ? this.path : [];
      const premove = this.#onlyMoveBetween(this.#premove);
      if (board.legal.length || board.seat === null) this.#premove = [];
      if (premove) {
        this.draw();
        return this.#make(premove);
      }
    }
    this.draw();
  }

  forgetPremove() {
    this.#premove = [];
  }

  /** Forget whatever was chosen, and show the server's board again. */
  reset() {
    this.path = [];
    this.#premove = [];
    this.made = null;
    this.draw();
  }

  /**
   * Take a square as the piece to move, or as its next landing.
   * @param {string} square
   */
  pick(square) {
    const board = this.#board;
    if (!board || this.made) return;
    const path = [...this.path, square];
    const fitting = startingWith(board.legal, path);
    const whole = fitting.find((move) => move.path.length === path.length);
    const move = whole ?? (fitting.length ? undefined : this.#onlyMoveBetween(path));
    if (move) return this.#make(move);
    this.#premove = [];
    if (fitting.length) this.path = path;
    else if (this.#isOwn(square)) this.path = [square];
    else {
      if (path.length === 2 && board.legal.length) this.#onIllegal(path.join("-"));
      else if (path.length === 2) this.#premove = path;
      this.path = [];
    }
    this.draw();
  }

  draw() {
    const board = this.#board;
    if (!board) return;
    const fitting = this.made ? [] : startingWith(board.legal, this.path);
    const own = this.made ?? (this.path.length > 1 ? partOf(fitting[0], this.path.length) : null);
    const last = own ? [own] : board.last;
    const hasTargets = this.path.length > 0 || board.placing !== null;
    const isUndecided = !own && !(hasTargets && fitting.length);
    this.#view.draw({
      pieces: own ? piecesAfter(board, own) : board.pieces,
      last,
      arrows: own ? [] : board.arrows,
      marks: {
        last: last.flatMap((move) => move.path),
        taken: last.flatMap((move) => move.takes),
        chosen: this.path.slice(-1),
        target: hasTargets ? fitting.map((move) => move.path[this.path.length]) : [],
        forced: isUndecided ? board.forced : [],
        premove: this.#premove,
      },
    });
  }

  /** @param {Move} move */
  #make(move) {
    this.made = move;
    this.path = [];
    this.draw();
    this.#onMove(move);
  }

  /** @param {string} square */
  #isOwn(square) {
    return this.#board?.placing === null && this.#board.pieces[square] === this.#board.seat;
  }

  /** @param {string[]} ends */
  #onlyMoveBetween(ends) {
    if (ends.length !== 2) return undefined;
    const moves = startingWith(this.#board?.legal ?? [], [ends[0]]).filter(
      ({ path }) => path.at(-1) === ends[1],
    );
    return moves.length === 1 ? moves[0] : undefined;
  }
}

/**
 * @param {Move[]} moves
 * @param {string[]} squares
 */
function startingWith(moves, squares) {
  return moves.filter(({ path }) => squares.every((square, index) => path[index] === square));
}

/**
 * Return the first hops of a chain.
 * @param {Move} move
 * @param {number} squares
 */
function partOf(move, squares) {
  return { ...move, path: move.path.slice(0, squares), takes: move.takes.slice(0, squares - 1) };
}

/**
 * @param {Board} board
 * @param {Move} move
 * @returns {Pieces}
 */
function piecesAfter(board, { path, takes }) {
  const gone = [path[0], ...takes];
  const pieces = Object.fromEntries(
    Object.entries(board.pieces).filter(([square]) => !gone.includes(square)),
  );
  return { ...pieces, [path[path.length - 1]]: board.placing ?? board.pieces[path[0]] };
}
