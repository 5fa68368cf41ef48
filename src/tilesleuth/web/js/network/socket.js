import { LiveSocket } from "./live-socket.js";

/** The answer to a command that was taken back before it was sent. @type {Refusal} */
export const WITHDRAWN = { code: "offline", message: "withdrawn" };

/** The connection to one table. @extends {LiveSocket<TableState, TableCommand>} */
export class TableSocket extends LiveSocket {
  /** @param {string} code @param {string | null} token @param {() => void} onChange */
  constructor(code, token, onChange) {
    super(`/api/tables/${code}/socket`, token, onChange, ["emote"]);
    this.code = code;
  }

  /** Set when the server has said that the token holds no seat. */
  get loss() {
    const code = this.refusal?.code;
    return code === "bad_token" || code === "moved" || code === "no_player" ? code : null;
  }

  /** @returns {WaitingMove | null} */
  get waitingMove() {
    for (const [id, { command, isSent }] of this.unanswered) {
      if (command.type !== "move") continue;
      const withdraw = () => {
        const waiting = this.unanswered.get(id);
        if (!waiting || waiting.isSent) return;
        this.unanswered.delete(id);
        waiting.settle(WITHDRAWN);
        this.onChange();
      };
      return { move: command.move, step: command.step, withdraw: isSent ? undefined : withdraw };
    }
    return null;
  }

  /** The oldest command without an answer that is not a move. @returns {TableCommand | null} */
  get waitingCommand() {
    return [...this.unanswered.values()].find(({ command }) => command.type !== "move")?.command ?? null;
  }

  /** @param {TableSnapshot} message */
  takeState(message) {
    const log = message.status === "waiting" ? { from: 0, events: [] } : message.log;
    const earlier = this.state?.events.slice(0, log.from) ?? [];
    this.state = { ...message, events: [...earlier, ...log.events], received: performance.now() };
    if (this.token && message.you === null) this.refuse({ code: "bad_token", message: "" });
  }
}
