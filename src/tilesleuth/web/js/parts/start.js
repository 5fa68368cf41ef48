import { useLayoutEffect, useMemo, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { refusalText, t } from "../i18n.js";
import { ownName } from "../names.js";
import { api, deadline, useApi } from "../requests.js";
import { go } from "../router.js";
import { holdSeat, randomToken, recall, remember } from "../storage.js";
import { choiceFields, choiceSummary, recallChoice, rememberChoice } from "./choice.js";
import { Dialog } from "./dialog.js";
import { useToast } from "./notice.js";

/** @typedef {"play-now" | "with-friends"} Way */

/** Whether a table is being asked for, by any of the page's buttons. */
let isAsking = false;

/**
 * Makes a table and holds its seat. Until an answer comes, the same wish is sent with the same token, also after a
 * reload, and the server then gives the table that it has already made.
 * @param {Omit<Api.NewTable, "token">} wish
 * @param {AbortSignal} signal
 */
async function makeTable(wish, signal) {
  const [earlier, request] = [recall("new_table", { request: "", token: "" }), JSON.stringify(wish)];
  const token = earlier.request === request && /^\w{32}$/.test(earlier.token) ? earlier.token : randomToken();
  remember("new_table", { request, token });
  const seat = await api("/api/tables", { body: { ...wish, token }, signal });
  holdSeat(seat);
  remember("new_table", null);
  return seat.code;
}

/** @param {GameName} game @param {Api.GameInfo} info @param {Way} way @returns {Omit<Api.NewTable, "token">} */
function wishFor(game, info, way) {
  const { level, players, rules } = recallChoice(game, info);
  const table = { game, rules, name: ownName() };
  if (way === "with-friends") return { ...table, absence: "wait" };
  return { ...table, absence: "bot", bots: Array(players - 1).fill(level), start: true };
}

/**
 * "Play now" with its choice of bots, players and rules, and "Play with friends", which takes the same rules.
 * @param {{ game: GameName, children?: Child }} props a child stands beside "Play with friends"
 */
export function StartButtons({ game, children }) {
  const [toast, warn] = useToast();
  const [busy, setBusy] = useState(/** @type {Way | null} */ (null));
  const [isChoosing, setChoosing] = useState(false);
  const [, setChanges] = useState(0);
  const { data, error } = useApi("/api/games");
  const info = data?.[game];
  // Someone who has gone to another page must not be pulled back by a late answer.
  const leaving = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => leaving.abort(), []);

  const create = async (/** @type {Way} */ way) => {
    setChoosing(false);
    if (isAsking) return;
    isAsking = true;
    setBusy(way);
    try {
      const signal = deadline(leaving.signal);
      const offered = info ?? (await api("/api/games", { signal }))[game];
      const code = await makeTable(wishFor(game, offered, way), signal);
      if (!leaving.signal.aborted) go(`/t/${code}`);
    } catch (refusal) {
      warn(refusalText(/** @type {Refusal} */ (refusal)));
    } finally {
      isAsking = false;
      setBusy(null);
    }
  };
  const choose = (/** @type {Partial<import("./choice.js").Choice>} */ change) => {
    rememberChoice(game, change);
    setChanges((count) => count + 1);
  };
  const button = (/** @type {string} */ selector, /** @type {Way} */ way, /** @type {string} */ label) =>
    el(selector, { "data-do": way, "aria-busy": busy === way, onClick: () => create(way) }, label);
  const choice = info && recallChoice(game, info);
  const dialog = () =>
    h(
      Dialog,
      { title: t(`game.${game}`), close: () => setChoosing(false) },
      info && choice
        ? choiceFields(game, info, choice, choose)
        : el("p", { role: "status" }, error ? refusalText(error) : t("connecting")),
      el("button.primary", { "data-do": "play-chosen", onClick: () => create("play-now") }, t("play_now")),
    );
  return el(
    ".start",
    null,
    el(
      ".play-now",
      null,
      button("button.primary", "play-now", t("play_now")),
      el(
        "button.present-choice",
        { "data-do": "choose", "aria-haspopup": "dialog", onClick: () => setChoosing(true) },
        el("span", { is: { unseen: choice } }, t("choice")),
        choice && choiceSummary(choice),
      ),
    ),
    el(".with-people", null, button("button", "with-friends", t("with_friends")), children),
    isChoosing && dialog(),
    toast,
  );
}
