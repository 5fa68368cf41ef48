// Setting up a game for several people on this device. The game itself is in table/pass-and-play/.

import { useState } from "../../../vendor/hooks.js";
import { el, fieldValue, setting } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { MAX_NAME, sendableName } from "../../names.js";
import { api, useApi } from "../../network/requests.js";
import { LEVELS } from "../../parts/choice.js";
import { useConflict } from "../../parts/conflict.js";
import { useTitle } from "../../parts/header.js";
import { secretFor, useNewTable } from "../../parts/new-table.js";
import { optionFields, rulesName } from "../../parts/rules.js";
import { badge } from "../../parts/seat.js";
import { botCounts, peopleCounts, recallParty, rememberName, rememberParty, rulesText } from "./party.js";

/** @typedef {import("./party.js").Party} Party */
/** @typedef {(change: Partial<Omit<Party, "names">>) => void} Change */

/**
 * Asks for the table, and gives all its people's seats as the browser holds them.
 * @param {GameName} game
 * @param {Party} party
 * @param {AbortSignal} signal
 */
async function askForTable(game, party, signal) {
  const wish = {
    game,
    names: party.names.slice(0, party.people).map(sendableName),
    bots: Array(party.bots).fill(party.level),
    rules: rulesText(party),
    coach: party.coach,
  };
  const secret = secretFor(wish);
  const { code, seats } = await api("/api/shared-tables", { body: { ...wish, secret }, signal });
  return { code, ...seats[0], shared: seats };
}

/** @param {number[]} counts @returns {[number, Child][]} */
const numbered = (counts) => counts.map((count) => [count, String(count)]);

/** @param {Api.GameInfo} info @param {Party} party @param {Change} change */
function playersPanel(info, party, change) {
  const nameField = (/** @type {string} */ name, /** @type {number} */ seat) =>
    el(
      "li",
      { key: seat },
      badge(seat),
      el("input", {
        value: name,
        maxLength: MAX_NAME,
        autocomplete: "off",
        placeholder: t("player", { number: seat + 1 }),
        "aria-label": t("pass.name", { number: seat + 1 }),
        onInput: (/** @type {Event} */ event) => rememberName(seat, fieldValue(event)),
      }),
    );
  const bots = botCounts(info, party.people);
  return el(
    "section.panel",
    null,
    setting(t("pass.people"), numbered(peopleCounts(info)), party.people, (people) => change({ people })),
    el("ol.party-names", null, party.names.slice(0, party.people).map(nameField)),
    bots.length > 1 && setting(t("pass.bots"), numbered(bots), party.bots, (bots) => change({ bots })),
    party.bots > 0 &&
      setting(
        t("pass.level"),
        LEVELS.map((level) => [level, t(`difficulty.${level}`)]),
        party.level,
        (level) => change({ level }),
      ),
  );
}

/** @param {GameName} game @param {Api.GameInfo} info @param {Party} party @param {Change} change */
function rulesPanel(game, info, party, change) {
  const rules = rulesText(party);
  const options = { ...info.preset_options[party.preset], ...party.options };
  return el(
    "section.panel",
    null,
    setting(
      t("rules"),
      info.presets.map((name) => [name, t(`preset.${name}`)]),
      rules,
      (preset) => change({ preset, options: {} }),
    ),
    el("p.muted", null, rules === party.preset ? t(`preset.${game}.${party.preset}`) : rulesName({ rules })),
    setting(
      t("coach"),
      [
        [false, t("pass.no_coach")],
        [true, t("coach.allowed")],
      ],
      party.coach,
      (coach) => change({ coach }),
    ),
    optionFields(game, info, options, (name, value) =>
      change({ preset: party.preset, options: { ...party.options, [name]: value } }),
    ),
  );
}

/** @param {{ game: GameName }} props */
export function PassSetUp({ game }) {
  const { data, error } = useApi("/api/games");
  const openNewTable = useNewTable();
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  const title = t("titled", { title: t("pass.title"), name: t(`game.${game}`) });
  useTitle(title);
  const info = data?.[game];
  const party = info && recallParty(game, info);
  const conflict = useConflict(
    party ? { game, rules: rulesText(party), players: party.people + party.bots } : null,
  );
  if (!info || !party) {
    return error
      ? el("p.only-message", { role: "alert" }, refusalText(error))
      : el("p.only-message.loading", { role: "status" }, t("connecting"));
  }

  const problem = conflict ?? (refusal && refusalText(refusal));
  /** @type {Change} */
  const change = (part) => {
    rememberParty(game, part);
    setRefusal(null);
  };
  const start = async () => {
    if (busy) return;
    setBusy(true);
    setRefusal(null);
    await openNewTable((signal) => askForTable(game, party, signal)).catch(setRefusal);
    setBusy(false);
  };
  return el(
    ".page.pass-set-up",
    null,
    el("h1", null, title),
    el("p.muted", null, t("pass.help")),
    el(".columns", null, playersPanel(info, party, change), rulesPanel(game, info, party, change)),
    el(
      ".start-bar",
      null,
      problem && el("p.warning", { role: "alert" }, problem),
      el(
        "button.primary",
        { "data-do": "start", "aria-busy": busy, disabled: conflict !== null, onClick: start },
        t("start"),
      ),
    ),
  );
}
