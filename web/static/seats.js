// The players above and below the board, with their clocks.

import { byId, element, setText } from "./dom.js";

/** @import {Seat} from "./types.js" */

const LOW = 20_000;
const HOUR = 3600;
const DAY = 24 * HOUR;

/** @type {{face: HTMLElement, runsOutAt: number}[]} */
let running = [];

setInterval(tick, 100);

/**
 * The server says how much time is left, so a wrong clock on this device does not matter.
 * @param {Seat[]} seats
 * @param {number} heardAt When the server said so, by `performance.now`.
 * @param {string} pictures
 * @param {boolean} isFlipped
 * @param {string} you The word that marks the member's own seat.
 */
export function showSeats(seats, heardAt, pictures, isFlipped, you) {
  running = [];
  const cards = seats.map((seat, number) => {
    const piece = element("img", "");
    Object.assign(piece, { src: `${pictures}/${number}.png`, alt: "" });
    const detail = seat.is_own ? `${you} · ${seat.detail}` : seat.detail;
    const who = element("div", "who", element("bdi", "", seat.name), element("small", "", detail));
    const card = element("div", seat.is_to_move ? "seat to-move" : "seat", piece, who);
    if (seat.milliseconds === null) return card;
    const face = element("span", "clock", clockText(seat.milliseconds));
    face.role = "timer";
    if (seat.is_running) running.push({ face, runsOutAt: heardAt + seat.milliseconds });
    card.append(face);
    return card;
  });
  byId(isFlipped ? "above" : "below").replaceChildren(...cards.filter((_, number) => number % 2 === 0));
  byId(isFlipped ? "below" : "above").replaceChildren(...cards.filter((_, number) => number % 2 === 1));
  tick();
}

function tick() {
  for (const { face, runsOutAt } of running) {
    const left = runsOutAt - performance.now();
    setText(face, clockText(left));
    face.classList.toggle("low", left < LOW);
  }
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < 10_000) return `0:0${(Math.floor(Math.max(0, milliseconds) / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  if (seconds >= DAY && seconds % DAY < HOUR) return amount(seconds / DAY, "day");
  if (seconds >= DAY) return `${amount(seconds / DAY, "day")} ${amount((seconds % DAY) / HOUR, "hour")}`;
  const time = new Date(seconds * 1000).toISOString().slice(seconds >= HOUR ? 11 : 14, 19);
  return time.replace(/^0/, "");
}

/**
 * @param {number} value
 * @param {string} unit
 */
function amount(value, unit) {
  return Math.floor(value).toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "narrow",
  });
}
