import { useLayoutEffect } from "../../../vendor/hooks.js";
import { cuesBetween } from "../../sound/cues.js";
import { prepareSound, sound, soundEvents, vibrate } from "../../sound/output.js";
import { isSpeaker, offerToSpeak } from "../../sound/speaker.js";

/** A shared device sounds for all its people alike. @param {GameState} table */
function listeningSeats({ viewer, shared, seats }) {
  if (viewer === null) return [];
  return shared ? seats.flatMap(({ bot }, seat) => (bot ? [] : [seat])) : [viewer];
}

/**
 * Sounds what happens at a table. It follows the socket and not the drawing of the page, which a tab in the background
 * puts off, and whose duration depends on what the player sees.
 * @param {import("../../network/socket.js").TableSocket | null} socket
 */
export function useTableSounds(socket) {
  useLayoutEffect(() => {
    if (!socket) return;
    let last = socket.state;
    /** @type {SocketListener} */
    const listener = (message, wasOnline) => {
      if (message.type !== "state") return;
      const [previous, table] = [last, socket.state];
      last = table;
      if (!previous || !table || table.status === "waiting" || !isSpeaker(socket.code)) return;
      const before = previous.status !== "waiting" && previous.number === table.number ? previous : null;
      // Of all that happened while the connection was lost, only a turn that has come is still news.
      const cues = cuesBetween(before, table, listeningSeats(table)).filter(
        ({ cue }) => wasOnline || cue === "turn",
      );
      sound(cues.map(({ cue }) => cue));
      vibrate(cues.map(({ cue, vibrates }) => (vibrates ? cue : null)));
    };
    const leaving = new AbortController();
    socket.listeners.add(listener);
    offerToSpeak(socket.code, leaving.signal);
    soundEvents.addEventListener("change", prepareSound, { signal: leaving.signal });
    prepareSound();
    return () => {
      socket.listeners.delete(listener);
      leaving.abort();
    };
  }, [socket]);
}
