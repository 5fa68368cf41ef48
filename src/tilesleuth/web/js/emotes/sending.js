import { useLayoutEffect, useRef, useState } from "../../vendor/hooks.js";
import { refusalText } from "../faults.js";
import { t } from "../i18n.js";

/**
 * Sends emotes, and keeps track of how long the server wants this seat to wait. An emote goes out at once or not at
 * all, and the user is told if it may not have arrived.
 * @param {import("../network/socket.js").TableSocket | null} socket
 * @param {(text: string) => void} warn
 * @returns {Emoting}
 */
export function useEmoting(socket, warn) {
  const [readyAt, setReadyAt] = useState(0);
  const unanswered = useRef(new Set()).current;
  const isOnline = Boolean(socket?.online);

  useLayoutEffect(() => {
    if (!socket) return;
    const wait = (/** @type {number} */ seconds) => setReadyAt(performance.now() + 1000 * seconds);
    /** @type {SocketListener} */
    const listener = (message) => {
      const table = socket.state;
      if (message.type === "emote" && message.key === table?.seats[table.you ?? -1]?.key) wait(message.wait);
      if (message.type !== "answer" || !unanswered.delete(message.id) || !message.error) return;
      const seconds = message.error.retry_after;
      if (seconds) wait(seconds);
      warn(seconds ? t("emotes.wait", { seconds: Math.ceil(seconds) }) : refusalText(message.error));
    };
    socket.listeners.add(listener);
    return () => void socket.listeners.delete(listener);
  }, [socket]);

  useLayoutEffect(() => {
    if (!isOnline && unanswered.size) warn(t("emotes.lost"));
    if (!isOnline) unanswered.clear();
  }, [isOnline]);

  return {
    isOnline,
    readyAt,
    send(emote) {
      if (!socket?.online) return warn(t("emotes.offline"));
      const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
      unanswered.add(id);
      socket.sendOnce({ type: "emote", emote, id });
    },
  };
}
