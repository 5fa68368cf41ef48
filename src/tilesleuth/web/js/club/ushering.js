// Takes a player to each table of their tournament, from whatever page they are on.

import { useEffect } from "../../vendor/hooks.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { useInbox } from "../player/inbox.js";
import { go, link } from "../router.js";
import { cue } from "../sound/output.js";
import { recall, remember } from "../storage.js";

const MOST_REMEMBERED = 20;

/** Each table is gone to once, so that a player can leave it to look at the standings. @type {Set<string>} */
const visited = new Set();
/**
 * The tables that the player had been shown before this page was opened. Only their tournament's own address leads to them
 * again, or a game that was left open last week would take over every link. It is read once, so that every open tab goes.
 */
const shownBefore = recall("ushered", /** @type {string[]} */ ([]));
const openedAt = `${location.pathname}${location.hash}`.toUpperCase();

/** @param {Api.HeldTable} table */
const isCalling = ({ code, tournament, stage }) =>
  tournament && stage === "playing" && (!shownBefore.includes(code) || openedAt === `/C/${tournament}`);

/** @param {{ isWanted: boolean }} props false on a page that the whole room sees */
export function Usher({ isWanted }) {
  const code = useInbox().find(isCalling)?.code;
  useEffect(() => {
    if (!code || !isWanted || visited.has(code)) return;
    visited.add(code);
    if (!document.hidden)
      remember("ushered", [...new Set([code, ...recall("ushered", shownBefore)])].slice(0, MOST_REMEMBERED));
    if (location.pathname === `/t/${code}`) return;
    cue("turn");
    queueMicrotask(() => go(`/t/${code}`)); // Going elsewhere renders at once, which an effect must not cause.
  }, [code, isWanted]);
  return null;
}

/** On every other page, tells a player who has left their table that it waits for them, since they would soon forfeit. */
export function TableReminder() {
  const table = useInbox().find(
    ({ code, tournament, your_move }) =>
      tournament &&
      your_move &&
      (visited.has(code) || shownBefore.includes(code)) &&
      !location.pathname.toUpperCase().startsWith(`/T/${code}`),
  );
  const wayBack = table && link("a", `/t/${table.code}`, t("reminder.to_game"));
  return el(
    "div",
    { role: "status" },
    wayBack && el("p.network-notice", { id: "table-waits" }, t("club.table_waits"), wayBack),
  );
}
