// The page: it shows each view that the server sends, and sends back what the member does.

import { BoardView } from "./board.js";
import { Choice } from "./choice.js";
import { Connection } from "./connection.js";
import { button, byId, element, paragraph, refill, setText } from "./dom.js";
import { History } from "./history.js";
import { listenTo } from "./input.js";
import { showSeats } from "./seats.js";
import { chime, isMuted, toggleMuted } from "./sound.js";

/** @import {Button, Member, Move, News, Request, View} from "./types.js" */

// A player's pulse keeps Discord from pinging them, so it is quicker than a watcher's.
const PLAYERS_PULSE = 3000;
const WATCHERS_PULSE = 15_000;
const REFUSAL_SHOWN = 8000;

const page = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Member} */
let member;
/** @type {View | null} */
let view = null;
// What to open after a reconnection, and whether that came from the browser's own address bar.
let address = "";
let hasNavigated = false;
let bookmarking = 0;
let heardAt = 0;
let isTurnedOver = false;
/** A move that the server has not answered. It is sent again after a reconnection. @type {Request | null} */
let unanswered = null;
let isReconnecting = false;
let pulsing = 0;
let alerting = 0;

const connection = new Connection({ opened, heard, lost, turnedAway });
const board = new BoardView(byId("board"));
const choice = new Choice(board, chose, (move) => send({ type: "move", step: view?.step, move }));
const stepper = new History((moves) => send({ type: "show", moves }));

listenTo(board, choice);
addEventListener("hashchange", () => {
  if (location.hash.includes("&ticket=") || !view) return signIn();
  readAddress();
  opened();
});
document.addEventListener("visibilitychange", pulse);
byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (byId("typed").firstElementChild);
  const move = field.value.trim();
  field.value = "";
  if (move)
    act({ label: move, request: { type: "move", step: view?.step, move }, question: questionAbout(move) });
});
signIn();

/** Return any ticket, after taking it out of the address bar so that it is in no bookmark or history. */
function readAddress() {
  const [place, ticket] = location.hash.slice(1).split("&ticket=");
  address = place.slice(0, 100) || "games";
  hasNavigated = true;
  clearTimeout(bookmarking);
  history.replaceState(null, "", `#${address}`);
  return ticket?.replace(/[^\w-]/g, "").slice(0, 100) ?? null;
}

function signIn() {
  connection.start(readAddress());
}

function opened() {
  send({ type: "open", address });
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
    stepper.giveUp();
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
  if (isReconnecting && unanswered) send(unanswered);
  if (isReconnecting || (isNewPosition && before?.board && !isElsewhere)) tell("");
  isReconnecting = false;
  if (isElsewhere) {
    isTurnedOver = false;
    choice.reset();
    if (before && !hasNavigated) history.pushState(null, "", `#${next.address}`);
  }
  hasNavigated = false;
  address = next.bookmark ?? next.address;
  // Safari allows only so many changes of address, which stepping through a game would use up.
  clearTimeout(bookmarking);
  bookmarking = setTimeout(() => history.replaceState(null, "", `#${address}`), 300);
  const becameTurn = next.is_your_turn && (isElsewhere || !before?.is_your_turn || before.step !== next.step);
  if (
    before &&
    ((becameTurn && !before.is_your_turn) || (before.is_playing && !next.is_playing && !isElsewhere))
  )
    chime();
  if (isElsewhere || becameTurn || !pulsing) pulse();

  page.hidden = false;
  page.className = next.board ? (next.is_playing ? "playing" : "") : "list";
  document.title = [next.is_your_turn && member.words.your_turn, next.title].filter(Boolean).join(" · ");
  setText(byId("title"), next.title);
  setText(byId("spoken"), next.spoken);
  setText(byId("status"), next.status);
  byId("status").classList.toggle("yours", next.is_your_turn);
  if (String(before?.notes) !== String(next.notes)) {
    byId("notes").replaceChildren(...next.notes.map((note) => paragraph(note)));
  }
  // A question that is open stays, unless it is about an earlier position.
  if (isNewPosition || !byId("buttons").querySelector(".question")) showButtons();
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
  showSeats(view.seats, heardAt, board.pictures, isFlipped);
  choice.show(view.board, isNewPosition);
}

function showButtons() {
  const buttons = view?.buttons.map((each) =>
    button(each.label, () => act(each), each.is_main ? "main" : ""),
  );
  refill(byId("buttons"), buttons ?? []);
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
  Object.assign(byId("typed").children[0], { placeholder: words.type, ariaLabel: words.type });
}

/** @param {Move} move */
function chose({ name }) {
  act({
    label: name,
    request: { type: "move", step: view?.step, move: name },
    question: questionAbout(name),
  });
}

/** @param {string} move */
function questionAbout(move) {
  return member.confirms_moves && view?.confirms ? member.words.play.replace("{move}", () => move) : null;
}

/**
 * Send a request, after asking its question if it has one.
 * @param {Omit<Button, "is_main">} action
 */
function act({ request, question }) {
  const go = () => {
    if (request.type === "move") unanswered = request;
    send(request);
  };
  if (!question) return go();
  const answer = (/** @type {() => void} */ then) => () => {
    showButtons();
    then();
  };
  const confirm = button(member.words.confirm, answer(go), "main");
  const cancel = button(
    member.words.cancel,
    answer(() => choice.reset()),
  );
  confirm.ariaDescription = question;
  byId("buttons").replaceChildren(element("p", "question", question), confirm, cancel);
  confirm.focus({ preventScroll: true });
}

/** @param {Request} request */
function send(request) {
  return connection.send(request);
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
