// Takes a player to each table of their tournament, from whatever page they are on.

import { useEffect } from "../../vendor/hooks.js";
import { useInbox } from "../player/inbox.js";
import { go } from "../router.js";
import { cue } from "../sound/output.js";

/** Each table is gone to once, so that a player can leave it to look at the standings. @type {Set<string>} */
const visited = new Set();

/** @param {{ isWanted: boolean }} props false on a page that the whole room sees */
export function Usher({ isWanted }) {
  const code = useInbox().find((table) => table.tournament && table.stage === "playing")?.code;
  useEffect(() => {
    if (!code || !isWanted || visited.has(code)) return;
    visited.add(code);
    if (location.pathname === `/t/${code}`) return;
    cue("turn");
    queueMicrotask(() => go(`/t/${code}`)); // Going elsewhere renders at once, which an effect must not cause.
  }, [code, isWanted]);
  return null;
}
