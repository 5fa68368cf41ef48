import { useEffect, useMemo } from "../../vendor/hooks.js";
import { useRedraw } from "../redraw.js";
import { checkServer, server } from "./reachability.js";
import { delayReloadForCommand } from "./upgrades.js";

const PING_EVERY = 5000;
const REPLY_WITHIN = 4000;
/** Refusals after which reconnecting cannot help. */
const FINAL_REFUSALS = ["no_table", "no_tournament", "bad_token", "moved", "no_player", "banned", "closed"];
/** @type {Refusal} */
export const UNREACHED = { code: "offline", message: "" };

/**
 * A WebSocket connection that keeps the server's latest state. It reconnects by itself, and sends a command again until
 * it has its answer. That is safe, since the server carries out each id once.
 * @template State
 * @template Command
 */
export class LiveSocket {
  /** @type {State | null} */ state = null;
  /** @type {Refusal | null} */ refusal = null;
  online = false;
  /** @type {Map<string, { command: Command, isSent: boolean, settle: (refusal: Refusal | null) => void }>} */
  unanswered = new Map();
  /** Each is called with every message but a pong, once `state` has taken it in. @type {Set<SocketListener>} */
  listeners = new Set();
  #path;
  #wants;
  /** @type {WebSocket | null} */ #socket = null;
  #failures = 0;
  #timer = 0;
  #awaitingReply = false;
  #listening = new AbortController();

  /** @param {string} path @param {string | null} token @param {() => void} onChange @param {string[]} [wants] types of broadcast */
  constructor(path, token, onChange, wants = []) {
    this.#path = path;
    this.#wants = wants;
    this.token = token;
    this.onChange = onChange;
    const { signal } = this.#listening;
    const wake = () => {
      if (document.hidden) return;
      this.#socket ? this.#send('{"type":"ping"}') : this.#connect();
    };
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#reconnectLater(), { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    this.#connect();
  }

  /** @param {Command} command @returns {Promise<Refusal | null>} */
  command(command) {
    if (this.#listening.signal.aborted) return Promise.resolve(this.refusal ?? UNREACHED);
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const answer = new Promise((settle) => {
      this.unanswered.set(id, { command, isSent: false, settle });
      this.#sendCommand(id);
      this.onChange();
    });
    delayReloadForCommand(answer);
    return answer;
  }

  /** Sends a command that must not come late: it is never queued or sent again. @param {Command & { id: string }} command */
  sendOnce(command) {
    if (this.online) this.#send(JSON.stringify(command));
  }

  /** Takes in a state that the server has sent. @param {any} message */
  takeState(message) {
    this.state = message;
  }

  /** Commands that have no answer yet count as refused, since nothing says that they were carried out. */
  close() {
    this.#listening.abort();
    this.#disconnect();
    for (const { settle } of this.unanswered.values()) settle(this.refusal ?? UNREACHED);
    this.unanswered.clear();
  }

  #connect() {
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket = socket;
    this.#after(2 * REPLY_WITHIN, () => this.#reconnectLater());
    socket.onopen = () => {
      this.#send(JSON.stringify({ type: "hello", token: this.token, wants: this.#wants }));
      for (const id of this.unanswered.keys()) this.#sendCommand(id);
      this.onChange();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#reconnectLater();
  }

  /** @param {string} id */
  #sendCommand(id) {
    const waiting = this.unanswered.get(id);
    if (!waiting || this.#socket?.readyState !== WebSocket.OPEN) return;
    waiting.isSent = true;
    this.#send(JSON.stringify({ ...waiting.command, id }));
  }

  /** The server replies to every message, so if no reply comes in time, the connection counts as lost. @param {string} text */
  #send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(text);
    if (!this.#awaitingReply) this.#after(REPLY_WITHIN, () => this.#reconnectLater());
    this.#awaitingReply = true;
  }

  /** @param {Api.TableServerMessage} message */
  #receive(message) {
    this.#awaitingReply = false;
    this.#after(PING_EVERY, () => this.#send('{"type":"ping"}'));
    if (this.#failures || server.isOffline) checkServer(); // It may have come back as another version.
    if (message.type === "pong") return;
    const wasOnline = this.online;
    if (message.type === "state") {
      this.online = true;
      this.refusal = null;
      this.#failures = 0;
      this.takeState(message);
    } else if (message.type === "answer" && message.id) {
      this.unanswered.get(message.id)?.settle(message.error ?? null);
      this.unanswered.delete(message.id);
    } else if (message.type === "refused") {
      this.refuse(message.error);
    }
    this.onChange();
    for (const listener of this.listeners) listener(message, wasOnline);
  }

  /** @param {Api.Refusal} refusal */
  refuse(refusal) {
    this.refusal = refusal;
    if (FINAL_REFUSALS.includes(refusal.code)) this.close();
  }

  #reconnectLater() {
    this.#disconnect();
    this.#after(Math.min(3000, 250 * 2 ** this.#failures++) * (0.75 + Math.random() / 2), () =>
      this.#connect(),
    );
    this.onChange();
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.online = this.#awaitingReply = false;
  }

  /** Schedules an action, and cancels the one scheduled before. @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}

/**
 * A socket that lasts as long as a component does, and draws it again on any news.
 * @template State
 * @template Command
 * @param {string} path
 * @param {string | null} token
 * @returns {LiveSocket<State, Command>}
 */
export function useLiveSocket(path, token) {
  const redraw = useRedraw();
  const socket = useMemo(() => new LiveSocket(path, token, redraw), [path, token]);
  useEffect(() => () => socket.close(), [socket]);
  return socket;
}
