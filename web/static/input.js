// Taps, drags and keys on the board.

/** @import {BoardView} from "./board.js" */
/** @import {Choice} from "./choice.js" */

// A finger that has moved less than this share of a square is still tapping.
const LEAST_DRAG = 0.2;
/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {BoardView} board
 * @param {Choice} choice
 */
export function listenTo(board, choice) {
  const { root } = board;
  /** @type {{square: string, start: number[], wasChosen: boolean, hasMoved: boolean} | null} */
  let drag = null;
  let pointedAt = Number.NEGATIVE_INFINITY;

  /** @param {PointerEvent} event */
  const pointOf = (event) => {
    const box = root.getBoundingClientRect();
    return [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height].map(
      (share) => share * board.size,
    );
  };
  /** @param {number[]} point */
  const squareAt = ([x, y]) => board.squareAt(Math.floor(x), Math.floor(y));
  const endDrag = () => {
    drag = null;
    board.pieces.putDown();
  };

  root.addEventListener("pointerdown", (event) => {
    const start = pointOf(event);
    const square = squareAt(start);
    if (!square || !event.isPrimary || event.button) return;
    const wasChosen = choice.path.at(-1) === square;
    if (!wasChosen) choice.pick(square);
    if (choice.path.at(-1) !== square) return;
    drag = { square, start, wasChosen, hasMoved: false };
    root.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const point = pointOf(event);
    drag.hasMoved ||= Math.hypot(point[0] - drag.start[0], point[1] - drag.start[1]) > LEAST_DRAG;
    if (drag.hasMoved && choice.path.at(-1) === drag.square) board.pieces.hold(drag.square, point);
  });

  root.addEventListener("pointerup", (event) => {
    pointedAt = event.timeStamp;
    if (!drag || !event.isPrimary) return;
    const square = squareAt(pointOf(event));
    if (!square || (square === drag.square && drag.wasChosen && !drag.hasMoved)) choice.reset();
    else if (square !== drag.square && choice.path.at(-1) === drag.square) choice.pick(square);
    endDrag();
  });

  root.addEventListener("pointercancel", endDrag);
  // Without the focus on a square, the arrow keys go on stepping through the game.
  root.addEventListener("mousedown", (event) => event.preventDefault());

  // The keyboard and screen readers click a square with no pointer.
  root.addEventListener("click", (event) => {
    const square = squareOf(event);
    if (!square || (event.detail && event.timeStamp - pointedAt < 500)) return;
    if (choice.path.at(-1) === square) choice.reset();
    else choice.pick(square);
  });

  root.addEventListener("keydown", (event) => {
    const square = squareOf(event);
    const direction = DIRECTIONS[event.key];
    if (event.key === "Escape" && !choice.made) choice.reset();
    if (!square || !direction) return;
    event.preventDefault();
    event.stopPropagation();
    const [column, row] = board.placeOf(square);
    board.squares.get(board.squareAt(column + direction[0], row + direction[1]) ?? square)?.focus();
  });

  root.addEventListener("focusin", (event) => {
    for (const square of board.squares.values()) square.tabIndex = square === event.target ? 0 : -1;
  });
}

/** @param {Event} event */
function squareOf(event) {
  return /** @type {HTMLElement} */ (event.target).dataset.square;
}
