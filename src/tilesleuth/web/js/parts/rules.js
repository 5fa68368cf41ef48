// The rules of a table in plain words: to choose, and to read.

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

/** @param {TableState} table */
export function rulesName(table) {
  const [preset, ...changes] = table.rules.split(" ");
  return changes.length ? t("preset.changed", { preset: t(`preset.${preset}`) }) : t(`preset.${preset}`);
}

/** @param {TableState} table */
export function rulesSummary(table) {
  const rows = Object.entries(table.options).map(([name, value]) => [
    t(`option.${table.game}.${name}`),
    valueText(table.game, name, value),
  ]);
  return el(
    "dl.summary",
    null,
    [...rows, [t("clock"), clockText(table.clock)]].map(([name, value]) =>
      el("div", { key: name }, el("dt", null, name), el("dd", null, value)),
    ),
  );
}

/** @param {TableState} table @param {GameInfo} info @param {(change: Record<string, unknown>) => void} configure */
export function rulesEditor(table, info, configure) {
  const { game } = table;
  const [preset] = table.rules.split(" ");
  const clocks = [...new Set([0, ...CLOCKS, table.clock ?? 0])];
  const options = Object.entries(info.options).map(([name, values]) => {
    const ordered = /^\d+$/.test(values[0]) ? values.toSorted() : values;
    const choices = ordered.map(
      (value) => /** @type {[string, string]} */ ([value, valueText(game, name, value)]),
    );
    const field = select({ name }, choices, table.options[name], (value) =>
      configure({ options: { [name]: value } }),
    );
    return el("label.field", { key: name }, t(`option.${game}.${name}`), field);
  });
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
    el("details.options", null, el("summary", null, t("all_options")), options),
  ];
}
