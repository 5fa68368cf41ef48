// Pencil marks: the values that the viewer notes on the other players' hidden tiles. They stay in the browser.

import { el, iconButton } from "../../dom.js";
import { t } from "../../i18n.js";
import { recall, remember } from "../../storage.js";
import { face, valueName } from "./tile.js";

/** How many values or runs of values fit on the back of a tile. */
const MOST_SHOWN = 3;

/** Names a tile in a way that does not change when others are placed beside it. @param {DaVinciScene} scene @param {number} seat @param {number} index */
export function tileId({ position }, seat, index) {
  const row = position.rows[seat];
  const { turn } = row[index];
  return `${seat} ${turn ? `turn ${turn}` : `opening ${row.slice(0, index).filter((slot) => !slot.turn).length}`}`;
}

/** @param {DaVinciScene} scene */
const storageKey = (scene) => `pencil.${scene.notepad?.name}`;

/** The marks of the present game, by tile. @param {DaVinciScene} scene @returns {Record<string, string[]>} */
function allMarks(scene) {
  const stored = scene.notepad && recall(storageKey(scene), { gameNumber: -1, marks: {} });
  return stored && stored.gameNumber === scene.notepad?.gameNumber ? stored.marks : {};
}

/** @param {DaVinciScene} scene @param {string} id */
export const marksOn = (scene, id) => allMarks(scene)[id] ?? [];

/** The marks as they fit on a tile's back, such as "2", "5–8" and "J". @param {string[]} values in order */
export function pencilNote(values) {
  /** @type {string[][]} */
  const runs = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run && Number(value) === Number(run.at(-1)) + 1) run.push(value);
    else runs.push([value === "-" ? t("dv.joker.short") : value]);
  }
  const lines = runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(" ")));
  const shown = lines.length > MOST_SHOWN ? [...lines.slice(0, MOST_SHOWN - 1), "…"] : lines;
  return el(
    "span.pencil-note",
    { is: { single: values.length === 1 } },
    shown.map((line) => el("span", null, line)),
  );
}

/** Every tile of the other players. @param {DaVinciScene} scene */
const othersTiles = (scene) =>
  scene.position.rows.flatMap((row, seat) =>
    seat === scene.you
      ? []
      : row.map((slot, index) => ({ slot, seat, index, id: tileId(scene, seat, index) })),
  );

/** Opens the pad at the tile that is chosen for a guess, or else at the first hidden one. @param {DaVinciScene} scene */
export function pencilButton(scene) {
  const { pencil, interaction } = scene;
  const hidden = othersTiles(scene).filter(({ slot }) => slot.value === null);
  if (!pencil || !hidden.length) return null;
  const chosen = hidden.find(({ seat, index }) => interaction?.draft === `guess P${seat + 1} ${index + 1}`);
  return iconButton("pencil", t("dv.pencil"), {
    "data-do": "pencil",
    "aria-pressed": pencil.tile !== null,
    onClick: () => pencil.open(pencil.tile === null ? (chosen ?? hidden[0]).id : null),
  });
}

/** The pad for the tile that is being marked, if there is one. @param {DaVinciScene} scene */
export function pencilControls(scene) {
  const { pencil, options, notepad } = scene;
  const tile = pencil?.tile && othersTiles(scene).find(({ id }) => id === pencil.tile);
  if (!pencil || !tile) return null;
  const [lowest, highest] = options.numbers.split("-").map(Number);
  const values = Array.from({ length: highest - lowest + 1 }, (_, step) => String(lowest + step));
  if (options.jokers === "yes") values.push("-");
  const marked = marksOn(scene, tile.id);
  const toggle = (/** @type {string} */ value) => {
    const changed = values.filter((other) => marked.includes(other) !== (other === value));
    remember(storageKey(scene), {
      gameNumber: notepad?.gameNumber,
      marks: { ...allMarks(scene), [tile.id]: changed },
    });
  };
  const keys = values.map((value) => {
    const props = {
      key: value,
      "data-mark": value,
      "data-key": value,
      "aria-label": valueName(value),
      "aria-pressed": marked.includes(value),
      // If the tile is turned up meanwhile, the pad stays, so that nothing else comes under the finger.
      disabled: tile.slot.face_up,
      is: { tried: tile.slot.misses.includes(value) },
      onClick: () => toggle(value),
    };
    return el("button", props, face(value));
  });
  const done = {
    "data-do": "pencil-done",
    "aria-label": t("dv.pencil.done"),
    "aria-keyshortcuts": "Escape",
    onClick: () => pencil.open(null),
  };
  const spot = t("dv.spot", { whose: scene.names.whose(tile.seat), position: tile.index + 1 });
  return {
    prompt: t("dv.pencil.prompt", { spot }),
    buttons: el(".values.pencil-pad", { key: "pencil" }, keys, el("button.cancel.primary", done, "✓")),
  };
}
