// The page: it shows each view that the server sends, and sends back what the member does.

import { Actions } from "./actions.js";
import { AddressBar } from "./address.js";
import { BoardView } from "./board.js";
import { Choice } from "./choice.js";
import { Connection } from "./connection.js";
import { button, byId, paragraph, refill, setText } from "./dom.js";
import { History } from "./history.js";
import { listenTo } from "./input.js";
import { showSeats } from "./seats.js";
import { chime, isMuted, toggleMuted } from "./sound.js";

/** @import {Member, News, Request, View} from "./types.js" */

// A player's pulse keeps Discord from pinging them, so it is quicker than a watcher's.
const PLAYERS_PULSE = 3000;
const WATCHERS_PULSE = 15_000;
const REFUSAL_SHOWN = 8000;
// Notes of more letters than this push the buttons off a phone's screen.
const MANY_LETTERS = 120;

const page = /** @type {HTMLElement} */ (document.querySelector("main"));
const field = /** @type {HTMLInputElement} */ (byId("typed").firstElementChild);
/** @type {Member} */
let member;
/** @type {View | null} */
let view = null;
let heardAt = 0;
let isTurnedOver = false;
// It stays set until the page goes elsewhere, so that the board does not change size at every step.
let isWordy = false;
/** A move that the server has not answered. It is sent again after a reconnection. @type {Request | null} */
let unanswered = null;
// A typed move stays in its field until it is played, so that a refused one can be corrected.
let typed = "";
let isReconnecting = false;
let pulsing = 0;
let alerting = 0;

const connection = new Connection({ opened, heard, lost, turnedAway });
const addressBar = new AddressBar();
const board = new BoardView(byId("board"));
const choice = new Choice(
  board,
  ({ name }) => play(name),
  (move) => connection.send({ type: "move", step: view?.step, move }),
);
const actions = new Actions(byId("buttons"), send, () => choice.reset());
const stepper = new History((moves) => connection.send({ type: "show", moves }));

listenTo(board, choice);
addEventListener("hashchange", () => {
  const ticket = addressBar.read();
  if (ticket !== null || !view) connection.start(ticket);
  else opened();
});
document.addEventListener("visibilitychange", pulse);
byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  typed = field.value;
  if (typed.trim()) play(typed.trim());
});
connection.start(addressBar.read());

function opened() {
  send({ type: "open", address: addressBar.address });
}

function lost() {
  isReconnecting = true;
  page.classList.add("offline");
  if (member) tell(member.words.offline);
}

/** @param {string | null} reason */
function turnedAway(reason) {
  view = null;
  page.hidden = true;
  document.title = "Parlour";
  tell(reason ?? byId("alert").textContent);
}

/** @param {News} news */
function heard(news) {
  if (news.type === "member") {
    member = news;
    document.documentElement.lang = member.language;
    for (const [name, colour] of Object.entries(member.colours)) page.style.setProperty(`--${name}`, colour);
    showTools();
  } else if (news.type === "view") {
    show(news);
  } else if (news.type === "refused") {
    unanswered = null;
    choice.reset();
    actions.dropQuestion();
    stepper.giveUp();
    // The address bar may hold what was refused.
    if (view && !isReconnecting) addressBar.follow(view, false);
    tell(news.text, view ? REFUSAL_SHOWN : 0);
  }
}

/** @param {View} next */
function show(next) {
  const before = view;
  const isElsewhere = before?.address !== next.address;
  const isNewPosition = !before || positionOf(before) !== positionOf(next);
  view = next;
  heardAt = performance.now();
  if (isNewPosition) unanswered = null;
  if (isNewPosition && field.value === typed) field.value = typed = "";
  if (isReconnecting && unanswered) send(unanswered);
  if (isReconnecting || (isNewPosition && before?.board && !isElsewhere)) tell("");
  if (isElsewhere) {
    isTurnedOver = false;
    isWordy = false;
    choice.reset();
  }
  // A premove was meant for the match as it went on, and not for after a takeback or the end.
  if (isNewPosition && !(next.is_playing && next.moves.length > (before?.moves.length ?? 0)))
    choice.forgetPremove();
  addressBar.follow(next, isElsewhere && before !== null);
  const isNewTurn = next.is_your_turn && before?.is_your_turn === false;
  const hasEnded = before?.is_playing && !next.is_playing && !isElsewhere;
  if (isNewTurn || hasEnded) chime();
  // The server starts the clock, and keeps chat quiet, only once it has heard that the board is seen.
  if (isElsewhere || isReconnecting || !pulsing || (next.is_your_turn && isNewPosition)) pulse();
  isReconnecting = false;
  draw(next, before, isNewPosition);
}

/**
 * @param {View} next
 * @param {View | null} before
 * @param {boolean} isNewPosition
 */
function draw(next, before, isNewPosition) {
  page.hidden = false;
  page.className = next.board ? (next.is_playing ? "playing" : "") : "list";
  isWordy ||= next.moves.length > 0 && next.bookmark !== null && next.notes.join("").length > MANY_LETTERS;
  page.classList.toggle("wordy", isWordy);
  document.title = [next.is_your_turn && member.words.your_turn, next.title].filter(Boolean).join(" · ");
  setText(byId("title"), next.title);
  setText(byId("spoken"), next.spoken);
  setText(byId("status"), next.status);
  byId("status").classList.toggle("yours", next.is_your_turn);
  if (String(before?.notes) !== String(next.notes)) {
    byId("notes").replaceChildren(...next.notes.map((note) => paragraph(note)));
  }
  actions.show(next.buttons, member.words, isNewPosition);
  byId("typed").hidden = !next.board?.legal.length && !next.is_playing;
  showBoard(isNewPosition);
  stepper.show(next, member.words);
}

/** @param {View} shown */
function positionOf(shown) {
  return JSON.stringify([shown.address, shown.step, shown.shown, shown.board?.pieces]);
}

/** @param {boolean} isNewPosition */
function showBoard(isNewPosition) {
  if (!view?.board) return;
  const isFlipped = (member.own_side_below && view.board.is_black) !== isTurnedOver;
  board.setUp(view.board, member, isFlipped);
  showSeats(view.seats, heardAt, board.pictures, isFlipped, member.words.you);
  choice.show(view.board, isNewPosition);
}

function showTools() {
  const { words } = member;
  const sound = button(isMuted() ? words.unmute : words.mute, () => {
    toggleMuted();
    showTools();
  });
  const flip = () => {
    isTurnedOver = !isTurnedOver;
    showBoard(false);
  };
  refill(byId("tools"), [
    button(words.games, () => send({ type: "open", address: "games" })),
    button(words.flip, flip, "flip"),
    sound,
    button(words.sign_out, () => connection.signOut()),
  ]);
  Object.assign(field, { placeholder: words.type, ariaLabel: words.type });
}

/** @param {string} move */
function play(move) {
  const question =
    member.confirms_moves && view?.confirms ? member.words.play.replace("{move}", () => move) : null;
  actions.take({ type: "move", step: view?.step, move }, question);
}

/** @param {Request} request */
function send(request) {
  if (request.type === "move") unanswered = request;
  const zone = request.type === "open" && { utc_offset: -new Date().getTimezoneOffset() };
  return connection.send({ ...request, ...zone });
}

/** Tell the server whether the page is in view, and which position it has shown. */
function pulse() {
  clearTimeout(pulsing);
  pulsing = 0;
  if (!view || !send({ type: "here", is_visible: !document.hidden, step: view.step })) return;
  pulsing = setTimeout(pulse, view.is_playing ? PLAYERS_PULSE : WATCHERS_PULSE);
}

/**
 * Show a refusal or the state of the connection, for a while or else until the next one.
 * @param {string} text
 */
function tell(text, milliseconds = 0) {
  clearTimeout(alerting);
  setText(byId("alert"), text);
  if (milliseconds) alerting = setTimeout(() => tell(""), milliseconds);
}
