// The buttons by which a line is entered.

import { el } from "../dom.js";
import { STUDY } from "../games/study.js";
import { t } from "../i18n.js";

/** The key that leads to a tap's button: the number or the dash in which it ends. Seats count from 0, so they have none. @param {string} tap */
const typedKey = (tap) => (/^(seat|rack|caller):/.test(tap) ? null : /(\d+|-)$/.exec(tap)?.[0]);

/** What a tap's button shows, and its label if that is not text. @param {string} tap @param {Scene} scene @returns {[Child, string?]} */
function faceOf(tap, scene) {
  const [kind, value] = tap.split(":");
  return STUDY[scene.game].tap(kind, value, scene) ?? [t(`tap.${value}`)];
}

/** @param {string[]} taps @param {Scene} scene */
export const tapsText = (taps, scene) =>
  taps
    .map((tap) => faceOf(tap, scene))
    .map(([content, label]) => label ?? content)
    .join(" › ");

/** The number of the player in whose row a tap chooses a tile, or 0. @param {string} tap */
const rowOf = (tap) => Number(/^spot:P(\d)/.exec(tap)?.[1] ?? 0);

/** @param {Pick<Api.CompanionAnswer, "offered" | "events" | "taps">} answer @param {Scene} scene @param {(tap: string) => void} enter */
export function pad({ offered, events, taps }, scene, enter) {
  const button = (/** @type {string} */ tap) => {
    const [content, label] = faceOf(tap, scene);
    const props = { key: tap, "data-tap": tap, "data-key": typedKey(tap), "aria-label": label };
    return el(`button.tap-${tap.split(":")[0]}`, { ...props, onClick: () => enter(tap) }, content);
  };
  // A row's owner is named once. On each button, a long name would leave room for only one in a line.
  const groups = [...Map.groupBy(offered, rowOf)].flatMap(([player, group]) => {
    if (!player) return group.map(button);
    const name = scene.names.all[player - 1];
    const props = { key: player, role: "group", "aria-label": name };
    return [el(".tap-row", props, el("span", null, name), el("div", null, group.map(button)))];
  });
  // The keys for a call's numbers stay in place, so that 7 7 7 can be tapped as quickly as at a table.
  const isNumberPad = offered.every((tap) => tap.startsWith("number:"));
  const key = `${events.length} ${isNumberPad ? "numbers" : taps.length}`;
  return el(".taps", { key, "data-pad": true, "data-repeats": isNumberPad || null }, groups);
}
