// A game's rules in the user's language: the summary, and the fields that change them.

import { el, segments, select } from "../dom.js";
import { t } from "../i18n.js";

const CLOCKS = [15, 30, 60, 120, 300];

/** @param {GameName} game @param {string} name @param {string} value */
function valueText(game, name, value) {
  const isAmount = /^\d/.test(value);
  return isAmount ? t(`option.${game}.${name}.value`, { value }) : t(`option.${game}.${name}.${value}`);
}

/** @param {number | null} seconds */
const clockText = (seconds) => (seconds ? t("clock.seconds", { seconds }) : t("clock.none"));

/** @param {Ruleset} ruleset */
export function rulesName({ rules }) {
  const [preset, ...changes] = rules.split(" ");
  return changes.length ? t("preset.changed", { preset: t(`preset.${preset}`) }) : t(`preset.${preset}`);
}

/**
 * Every option in words, then the clock. The coach's setting is listed from a table's version 1 on.
 * @param {Ruleset} ruleset
 * @param {TableDetails} [table]
 */
export function rulesSummary({ game, options }, table) {
  const rows = Object.entries(options).map(([name, value]) => [
    t(`option.${game}.${name}`),
    valueText(game, name, value),
  ]);
  return el(
    "dl.summary",
    null,
    [
      ...rows,
      [t("clock"), clockText(table?.clock ?? null)],
      ...(table ? [[t("coach"), coachText(table.coach)]] : []),
    ].map(([name, value]) => el("div", { key: name }, el("dt", null, name), el("dd", null, value))),
  );
}

/** @param {TableState} table @param {Api.GameInfo} info @param {(change: Omit<Api.Configure, "id" | "type">) => void} configure */
export function rulesEditor(table, info, configure) {
  const { game } = table;
  const [preset] = table.rules.split(" ");
  const clocks = [...new Set([0, ...CLOCKS, table.clock ?? 0])];
  return [
    segments(
      t("rules"),
      info.presets.map((name) => [name, t(`preset.${name}`)]),
      table.rules,
      (rules) => configure({ rules }),
    ),
    el("p.muted", null, table.rules === preset ? t(`preset.${game}.${preset}`) : rulesName(table)),
    el(
      "label.field",
      null,
      t("clock"),
      select(
        { name: "clock" },
        clocks.map((s) => [String(s), clockText(s)]),
        String(table.clock ?? 0),
        (seconds) => configure({ clock: Number(seconds) || null }),
      ),
    ),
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
