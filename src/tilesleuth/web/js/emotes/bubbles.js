import { useLayoutEffect, useRef, useState } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { Names } from "../names.js";
import { isMuted } from "./muting.js";
import { EMOTES, phrase } from "./phrases.js";
import { placeBubbles } from "./placement.js";

const SHOWN_MS = 4500;
/** Controls come and go while a bubble shows, so it looks for its place again this often. */
const PLACE_EVERY_MS = 100;

/** The emotes of the last few seconds, the latest of each member. @param {import("../network/socket.js").TableSocket} socket */
function useRecentEmotes(socket) {
  const [recent, setRecent] = useState(/** @type {(Api.Emote & { number: number })[]} */ ([]));
  useLayoutEffect(() => {
    let count = 0;
    /** @type {SocketListener} */
    const listener = (message) => {
      // A newer server may know emotes that this page does not.
      if (message.type !== "emote" || !Object.hasOwn(EMOTES, message.emote)) return;
      const emote = { ...message, number: count++ };
      setRecent((earlier) => [...earlier.filter(({ key }) => key !== emote.key), emote]);
      setTimeout(() => setRecent((shown) => shown.filter((other) => other !== emote)), SHOWN_MS);
    };
    socket.listeners.add(listener);
    return () => void socket.listeners.delete(listener);
  }, [socket]);
  return recent;
}

/**
 * The emotes at a table, which float over the page.
 * @param {object} props
 * @param {import("../network/socket.js").TableSocket} props.socket
 * @param {TableState} props.table
 * @param {{ key: number }[]} props.seating the members whose names the page shows, by their seat there
 */
export function Bubbles({ socket, table, seating }) {
  const layer = useRef(/** @type {HTMLElement | null} */ (null));
  const names = new Names(table.seats, table.you);
  const emotes = useRecentEmotes(socket).flatMap((emote) => {
    const seat = table.seats.findIndex(({ key }) => key === emote.key);
    const isShown = seat === table.you || (seat >= 0 && !isMuted(table.code, emote.key));
    return isShown ? [{ ...emote, name: names.all[seat] }] : [];
  });

  useLayoutEffect(() => {
    if (!emotes.length) return;
    const place = () => layer.current && placeBubbles(layer.current.querySelectorAll("p"));
    const timer = setInterval(place, PLACE_EVERY_MS);
    addEventListener("scroll", place, { capture: true });
    place();
    return () => {
      clearInterval(timer);
      removeEventListener("scroll", place, { capture: true });
    };
  });

  const bubbles = emotes.map(({ number, key, name, emote }) =>
    el(
      "p.emote-bubble",
      { key: number, "data-seat": seating.findIndex((member) => member.key === key) },
      el("span.emote-sender", null, name),
      phrase(emote),
    ),
  );
  const spoken = emotes.map(({ number, name, emote }) =>
    el("p", { key: number }, t("emotes.said", { name, phrase: t(`emote.${emote}`) })),
  );
  return [
    el(".emote-bubbles", { ref: layer, "aria-hidden": true }, bubbles),
    el(".unseen", { id: "emotes-said", role: "log" }, spoken),
  ];
}
