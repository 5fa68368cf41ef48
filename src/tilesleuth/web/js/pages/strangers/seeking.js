// Waiting for quick pairing. The server forgets a seek when its socket closes, so the page asks again after each return.

import { useEffect, useRef, useState } from "../../../vendor/hooks.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { useRedraw } from "../../redraw.js";
import { go } from "../../router.js";
import { cue } from "../../sound/output.js";
import { recall, remember } from "../../storage.js";

/** @typedef {import("../../network/live-socket.js").LiveSocket<Api.LobbyState, LobbyCommand>} LobbySocket */
/** @typedef {{ game: GameName, rules: string, players: number }} Pool */

/** A phone that shows another app cannot tell its user of a game, which they would then lose by staying away. */
const isLookingAway = () => document.hidden && matchMedia("(pointer: coarse)").matches;

/** A search goes on through a reload, but not when the page is opened again later. */
const RELOAD_WITHIN_MS = 10_000;

/** The search that was under way when this page was closed a moment ago. It is given only once. */
let interrupted = (() => {
  const kept = recall(
    "seek.interrupted",
    /** @type {{ pool: Pool, address: string, at: number } | null} */ (null),
  );
  const isReload = kept?.address === location.href && performance.timeOrigin - kept.at < RELOAD_WITHIN_MS;
  if (kept) remember("seek.interrupted", null);
  return isReload ? { pool: kept.pool, since: 0 } : null;
})();

/** @param {LobbySocket} socket @param {(text: string) => void} warn */
export function useSeeking(socket, warn) {
  const [wish, setWish] = useState(/** @type {{ pool: Pool, since: number } | null} */ (interrupted));
  interrupted = null;
  const redraw = useRedraw();
  useEffect(() => {
    const timer = wish ? setInterval(redraw, 500) : 0;
    const keep = () =>
      wish && remember("seek.interrupted", { pool: wish.pool, address: location.href, at: Date.now() });
    addEventListener("pagehide", keep);
    document.addEventListener("visibilitychange", redraw);
    return () => {
      clearInterval(timer);
      removeEventListener("pagehide", keep);
      document.removeEventListener("visibilitychange", redraw);
    };
  }, [wish]);

  useEffect(() => {
    if (!wish || socket.token) return;
    setWish(null);
    warn(t("signed_out"));
  }, [socket]);

  const wanted = socket.online && socket.token && wish && !isLookingAway() ? wish : null;
  useEffect(() => {
    if (!wanted) return;
    socket.command({ type: "seek", ...wanted.pool }).then((refusal) => {
      if (!refusal || refusal.code === "offline") return;
      setWish(null);
      warn(refusalText(refusal));
    });
    return () => void (socket.online && socket.command({ type: "cancel" }));
  }, [socket, wanted]);

  const table = socket.state?.table;
  const hasGone = useRef(false);
  useEffect(() => {
    if (!table || hasGone.current) return;
    hasGone.current = true;
    cue("turn");
    queueMicrotask(() => go(`/t/${table}`)); // Going elsewhere renders at once, which an effect must not cause.
  }, [table]);

  return {
    pool: wish?.pool,
    seconds: wish ? Math.floor((performance.now() - wish.since) / 1000) : 0,
    start: (/** @type {Pool} */ pool) => setWish({ pool, since: performance.now() }),
    /** Resolves to false if the seek has got a table after all, to which the page then goes. */
    async stop() {
      setWish(null);
      if (socket.online) await socket.command({ type: "cancel" });
      return !socket.state?.table;
    },
  };
}
