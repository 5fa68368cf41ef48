// Setting up a game for several people on this device. The game itself is in table/shared/.

import { useLayoutEffect, useMemo, useState } from "../../../vendor/hooks.js";
import { el, fieldValue, segments } from "../../dom.js";
import { refusalText, t } from "../../i18n.js";
import { MAX_NAME, sendableName } from "../../names.js";
import { LEVELS } from "../../parts/choice.js";
import { useConflict } from "../../parts/conflict.js";
import { useTitle } from "../../parts/header.js";
import { optionFields, rulesName } from "../../parts/rules.js";
import { badge } from "../../parts/seat.js";
import { api, deadline, useApi } from "../../requests.js";
import { go } from "../../router.js";
import { holdSeat, proposedToken, remember } from "../../storage.js";
import { botCounts, peopleCounts, recallParty, rememberName, rememberParty, rulesText } from "./party.js";

/** @typedef {import("./party.js").Party} Party */
/** @typedef {(change: Partial<Omit<Party, "names">>) => void} Change */

/**
 * Makes the table, and holds all its people's seats. Until an answer comes, the same party is sent with the same secret,
 * and the server then gives the table that it has already made.
 * @param {GameName} game
 * @param {Party} party
 * @param {AbortSignal} signal
 */
async function makeTable(game, party, signal) {
  const wish = {
    game,
    names: party.names.slice(0, party.people).map(sendableName),
    bots: Array(party.bots).fill(party.level),
    rules: rulesText(party),
    coach: party.coach,
  };
  const secret = proposedToken(`shared ${JSON.stringify(wish)}`);
  const { code, seats } = await api("/api/shared-tables", { body: { ...wish, secret }, signal });
  holdSeat({ code, ...seats[0], shared: seats });
  remember("proposal", null);
  return code;
}

/** @template T @param {string} name @param {string} label @param {[T, Child][]} choices @param {T} chosen @param {(value: T) => void} choose */
const setting = (name, label, choices, chosen, choose) =>
  el(".setting", { "data-setting": name }, el("span", null, label), segments(label, choices, chosen, choose));

/** @param {number[]} counts @returns {[number, Child][]} */
const numbered = (counts) => counts.map((count) => [count, String(count)]);

/** @param {Api.GameInfo} info @param {Party} party @param {Change} change @param {(seat: number, name: string) => void} rename */
function playersPanel(info, party, change, rename) {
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
        onInput: (/** @type {Event} */ event) => rename(seat, fieldValue(event)),
      }),
    );
  const bots = botCounts(info, party.people);
  return el(
    "section.panel",
    null,
    setting("people", t("pass.people"), numbered(peopleCounts(info)), party.people, (people) =>
      change({ people }),
    ),
    el("ol.party-names", null, party.names.slice(0, party.people).map(nameField)),
    bots.length > 1 &&
      setting("bots", t("pass.bots"), numbered(bots), party.bots, (bots) => change({ bots })),
    party.bots > 0 &&
      setting(
        "level",
        t("pass.level"),
        LEVELS.map((level) => [level, t(`level.${level}`)]),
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
      "rules",
      t("rules"),
      info.presets.map((name) => [name, t(`preset.${name}`)]),
      rules,
      (preset) => change({ preset, options: {} }),
    ),
    el(
      "p.muted",
      null,
      rules === party.preset ? t(`preset.${game}.${party.preset}`) : rulesName({ game, rules, options }),
    ),
    setting(
      "coach",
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
  const [, setChanges] = useState(0);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState(/** @type {Refusal | null} */ (null));
  // Someone who has gone to another page must not be pulled back by a late answer.
  const leaving = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => leaving.abort(), []);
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

  const problem = conflict ?? (refusal && refusalText(refusal, game));
  const redraw = () => {
    setRefusal(null);
    setChanges((count) => count + 1);
  };
  /** @type {Change} */
  const change = (part) => {
    rememberParty(game, part);
    redraw();
  };
  const rename = (/** @type {number} */ seat, /** @type {string} */ name) => {
    rememberName(seat, name);
    redraw();
  };
  const start = async () => {
    if (busy) return;
    setBusy(true);
    setRefusal(null);
    try {
      const code = await makeTable(game, party, deadline(leaving.signal));
      if (!leaving.signal.aborted) go(`/t/${code}`);
    } catch (failure) {
      setRefusal(/** @type {Refusal} */ (failure));
      setBusy(false);
    }
  };
  return el(
    ".page.pass-set-up",
    null,
    el("h1", null, title),
    el("p.muted", null, t("pass.help")),
    el(".columns", null, playersPanel(info, party, change, rename), rulesPanel(game, info, party, change)),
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
