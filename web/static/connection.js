// Signing in, and a socket that finds its own way back.

import { remembered } from "./storage.js";

/** @import {News, Request} from "./types.js" */

const FIRST_RETRY = 300;
const LAST_RETRY = 5000;
// Every pulse is answered, so this much silence after one means that the link is dead.
const PATIENCE = 6000;
// The server closes a socket with this code when trying again would not help.
const TURNED_AWAY = 4000;
// Each tab keeps its own member, so that two can play from one browser.
const tabsMember = remembered("sessionStorage", "member");

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(news: News) => void} heard
 * @property {() => void} lost
 * @property {(reason: string | null) => void} turnedAway Without a reason, the latest refusal gave it.
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = FIRST_RETRY;
  #retrying = 0;
  #silence = 0;
  /** A ticket is kept until the server has answered for it. @type {string | null} */
  #ticket = null;
  #attempts = 0;
  #hasView = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#retrying && this.start());
    addEventListener("offline", () => this.#socket && this.#lose());
  }

  /**
   * Check the sign-in, after exchanging any ticket for one, and open the socket.
   * @param {string | null} ticket
   */
  async start(ticket = null) {
    this.#drop();
    this.#ticket = ticket ?? this.#ticket;
    const attempt = ++this.#attempts;
    try {
      const answer = await post("/sign-in", this.#ticket);
      const { member, text } = await answer.json();
      if (attempt !== this.#attempts) return;
      this.#ticket = null;
      if (answer.status === 401 || answer.status === 403) return this.#listener.turnedAway(text);
      if (!answer.ok) throw new Error(text);
      tabsMember.set(member);
      this.#open(member);
    } catch {
      if (attempt === this.#attempts) this.#lose();
    }
  }

  async signOut() {
    try {
      const { text } = await (await post("/sign-out", null)).json();
      this.#drop();
      this.#listener.turnedAway(text);
    } catch {
      this.#lose();
    }
  }

  /**
   * Return whether the request could be sent. Until a new socket has shown a view, it can only open one.
   * @param {Request} request
   */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN || !(this.#hasView || request.type === "open"))
      return false;
    this.#socket.send(JSON.stringify(request));
    if (request.type === "here") this.#expectNews();
    return true;
  }

  /** @param {string} member */
  #open(member) {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?member=${member}`);
    this.#socket = socket;
    this.#hasView = false;
    this.#expectNews();
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      /** @type {News} */
      const news = JSON.parse(data);
      this.#hasView ||= news.type === "view";
      // A socket that gets no view, as when the server is too busy to open one, is tried again.
      if (this.#hasView) {
        clearTimeout(this.#silence);
        this.#silence = 0;
        this.#retry = FIRST_RETRY;
      }
      this.#listener.heard(news);
    };
    socket.onclose = ({ code }) => {
      if (code !== TURNED_AWAY) return this.#lose();
      this.#drop();
      this.#listener.turnedAway(null);
    };
  }

  #expectNews() {
    this.#silence ||= setTimeout(() => this.#lose(), PATIENCE);
  }

  #lose() {
    this.#drop();
    this.#listener.lost();
    // The wait is partly random, so that a restart does not bring every page back in one instant.
    this.#retrying = setTimeout(() => this.start(), this.#retry * (0.5 + Math.random()));
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  }

  #drop() {
    clearTimeout(this.#retrying);
    clearTimeout(this.#silence);
    this.#retrying = 0;
    this.#silence = 0;
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}

/**
 * @param {string} path
 * @param {string | null} ticket
 */
function post(path, ticket) {
  const body = JSON.stringify({ ticket, member: tabsMember.get() });
  return fetch(path, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
}
