import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { refusalText } from "../faults.js";
import { t } from "../i18n.js";
import { ownName } from "../names.js";
import { api, useApi } from "../network/requests.js";
import { choiceFields, choiceSummary, recallChoice } from "./choice.js";
import { Dialog } from "./dialog.js";
import { askForTable, useNewTable } from "./new-table.js";
import { useToast } from "./notice.js";

/** @typedef {"play-now" | "with-friends"} Way */

/** @param {GameName} game @param {Api.GameInfo} info @param {Way} way @param {boolean} hasPlayer @returns {Omit<Api.NewTable, "token">} */
function wishFor(game, info, way, hasPlayer) {
  const { level, players, rules, rated } = recallChoice(game, info);
  const table = { game, rules, name: ownName() };
  if (way === "with-friends") return { ...table, absence: "wait" };
  const stakes = rated && hasPlayer ? { rated } : { absence: /** @type {const} */ ("bot") };
  return { ...table, ...stakes, bots: Array(players - 1).fill(level), start: true };
}

/**
 * "Play now" with its choice of bots, players and rules, and "Play with friends", which takes the same rules.
 * @param {{ game: GameName, children?: Child }} props children stand beside "Play with friends"
 */
export function StartButtons({ game, children }) {
  const [toast, warn] = useToast();
  const [busy, setBusy] = useState(/** @type {Way | null} */ (null));
  const [isChoosing, setChoosing] = useState(false);
  const { data, error } = useApi("/api/games");
  const info = data?.[game];
  const openNewTable = useNewTable();

  const create = async (/** @type {Way} */ way) => {
    setChoosing(false);
    await openNewTable(async (signal) => {
      setBusy(way);
      try {
        const offered = info ?? (await api("/api/games", { signal }))[game];
        return await askForTable((hasPlayer) => wishFor(game, offered, way, hasPlayer), signal);
      } finally {
        setBusy(null);
      }
    }).catch((refusal) => warn(refusalText(refusal)));
  };
  const button = (/** @type {string} */ selector, /** @type {Way} */ way, /** @type {string} */ label) =>
    el(selector, { "data-do": way, "aria-busy": busy === way, onClick: () => create(way) }, label);
  const choice = info && recallChoice(game, info);
  const dialog = () =>
    h(
      Dialog,
      { title: t(`game.${game}`), close: () => setChoosing(false) },
      info && choice
        ? choiceFields(game, info, choice)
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
