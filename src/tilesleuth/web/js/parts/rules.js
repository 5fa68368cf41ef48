// A game's rules in the user's language: the summary, and the fields that change them.

import { el, segments, select } from "../dom.js";
import { language, t } from "../i18n.js";
import { stakesSetting } from "./choice.js";

const CLOCKS = [15, 30, 60, 120, 300];
/** These are of use only where the table waits: elsewhere, being away ends a move long before they do. */
const LONG_CLOCKS = [3600, 8 * 3600, 86400, 2 * 86400, 3 * 86400];
const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
const ABSENCES = /** @type {const} */ (["wait", "bot", "forfeit"]);

/** @param {GameName} game @param {string} name @param {string} value */
function valueText(game, name, value) {
  const isAmount = /^\d/.test(value);
  return isAmount ? t(`option.${game}.${name}.value`, { value }) : t(`option.${game}.${name}.${value}`);
}

/** @param {number | null} seconds */
export function clockText(seconds) {
  if (!seconds) return t("clock.none");
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  const time = (seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
  return t("clock.each", { time });
}

/** Chooses the seconds for a move, where 0 is no clock. @param {number[]} clocks @param {number} chosen @param {(seconds: number) => void} choose @param {Child} [note] */
export const clockField = (clocks, chosen, choose, note) =>
  el(
    "label.field",
    null,
    t("clock"),
    select(
      { name: "clock" },
      clocks.map((seconds) => [String(seconds), clockText(seconds)]),
      String(chosen),
      (seconds) => choose(Number(seconds)),
    ),
    note,
  );

/** What happens to a player whose clock runs out. @param {TableDetails} table */
const timeoutText = ({ absence }) => (absence === "bot" ? t("clock.then_bot") : t("clock.then_loss"));

/** No bot can be called in at a rated table. @param {TableDetails["absence"]} absence @param {boolean} rated */
const absenceText = (absence, rated) =>
  rated && absence === "wait" ? t("absence.wait.rated") : t(`absence.${absence}.help`);

/** @param {Pick<Ruleset, "rules">} ruleset */
export function rulesName({ rules }) {
  const [preset, ...changes] = rules.split(" ");
  return changes.length ? t("preset.changed", { preset: t(`preset.${preset}`) }) : t(`preset.${preset}`);
}

/**
 * Every option in words, then the table's own settings.
 * @param {Ruleset} ruleset
 * @param {TableDetails} [table]
 */
export function rulesSummary({ game, options }, table) {
  const rows = Object.entries(options).map(([name, value]) => [
    t(`option.${game}.${name}`),
    valueText(game, name, value),
  ]);
  const settings = table
    ? [
        [
          t("stakes"),
          table.game_rated ? t("stakes.rated") : t("stakes.casual"),
          table.game_rated && t("stakes.help"),
        ],
        [t("absence"), absenceText(table.absence, table.game_rated)],
        [t("clock"), clockText(table.clock), table.clock && timeoutText(table)],
        [t("coach"), coachText(table.coach)],
      ]
    : [];
  return el(
    "dl.summary",
    null,
    [...settings, ...rows].map(([name, value, note]) =>
      el(
        "div",
        { key: name },
        el("dt", null, name),
        el("dd", null, value),
        note && el("dd.muted", null, note),
      ),
    ),
  );
}

/** @param {TableState} table @param {Api.GameInfo} info @param {(change: Omit<Api.Configure, "id" | "type">) => void} configure */
export function rulesEditor(table, info, configure) {
  const { game } = table;
  const [preset] = table.rules.split(" ");
  const clocks = [
    ...new Set([0, ...CLOCKS, ...(table.absence === "wait" ? LONG_CLOCKS : []), table.clock ?? 0]),
  ].sort((a, b) => a - b);
  const amongFriends = table.seats.filter((seat) => !seat.bot).length > 1;
  return [
    segments(
      t("rules"),
      info.presets.map((name) => [name, t(`preset.${name}`)]),
      table.rules,
      (rules) => configure({ rules }),
    ),
    el("p.muted", null, table.rules === preset ? t(`preset.${game}.${preset}`) : rulesName(table)),
    !table.shared && stakesSetting(table.rated, (rated) => configure({ rated })),
    table.rated && el("p.muted", null, t("stakes.help")),
    el(
      "label.field",
      null,
      t("absence"),
      select(
        { name: "absence" },
        ABSENCES.filter((name) => !(table.rated && name === "bot")).map((name) => [
          name,
          t(`absence.${name}`),
        ]),
        table.absence,
        (chosen) => configure({ absence: ABSENCES.find((name) => name === chosen) }),
      ),
      el("span.muted", null, absenceText(table.absence, table.rated)),
      amongFriends && table.absence !== "wait" && el("span.muted", null, t("absence.advice")),
    ),
    clockField(
      clocks,
      table.clock ?? 0,
      (seconds) => configure({ clock: seconds || null }),
      table.clock && el("span.muted", null, timeoutText(table)),
    ),
    !table.rated &&
      el(
        "label.field",
        null,
        t("coach"),
        select(
          { name: "coach" },
          ["false", "true"].map((value) => [value, coachText(value === "true")]),
          String(table.coach),
          (value) => configure({ coach: value === "true" }),
        ),
      ),
    !table.rated &&
      optionFields(game, info, table.options, (name, value) => configure({ options: { [name]: value } })),
  ];
}

/** @param {boolean} allowed */
const coachText = (allowed) => (allowed ? t("coach.allowed") : t("coach.forbidden"));

/** @param {GameName} game @param {Api.GameInfo} info @param {Record<string, string>} chosen @param {(name: string, value: string) => void} choose */
export function optionFields(game, info, chosen, choose) {
  const fields = Object.entries(info.options).map(([name, values]) => {
    const ordered = /^\d+$/.test(values[0]) ? values.toSorted() : values;
    const choices = ordered.map(
      (value) => /** @type {[string, string]} */ ([value, valueText(game, name, value)]),
    );
    return el(
      "label.field",
      { key: name },
      t(`option.${game}.${name}`),
      select({ name }, choices, chosen[name], (value) => choose(name, value)),
    );
  });
  return el("details.options", null, el("summary", null, t("all_options")), fields);
}
