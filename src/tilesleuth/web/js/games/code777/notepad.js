import { useLayoutEffect } from "../../../vendor/hooks.js";
import { el, uncover } from "../../dom.js";
import { t } from "../../i18n.js";
import { percent } from "../../parts/study.js";
import { recall, remember } from "../../storage.js";
import { dealtAt, mostSeen } from "./sight.js";
import { picture, tileName } from "./tile.js";

const NEXT_MARK = /** @type {const} */ ({ none: "no", no: "yes", yes: "none" });

/** @typedef {keyof typeof NEXT_MARK} Mark */
/** @typedef {Record<string, Mark[]>} Marks */
/** @typedef {{ rack: string, marks: Marks, cleared?: Marks }} Pad `cleared` is what "Clear" has just removed. */

/**
 * The marks for one kind of tile, padded or cut to one for each copy that the rack may hold.
 * When a copy comes into sight, a cross is dropped first, then a blank, then a ring.
 * @param {Mark[]} marks
 * @param {number} copies
 */
function fitMarks(marks, copies) {
  const kept = [...marks];
  while (kept.length > copies) {
    const spare = /** @type {Mark[]} */ (["no", "none", "yes"]).find((mark) => kept.includes(mark)) ?? "none";
    kept.splice(kept.indexOf(spare), 1);
  }
  return /** @type {Mark[]} */ ([...Array(copies - kept.length).fill("none"), ...kept]);
}

/** The pad about the present rack, with a mark for each copy of a tile that may be on it. @param {Code777Scene} scene */
function loadPad(scene) {
  const storageKey = `notepad.${scene.notepad?.name}`;
  const rack = `${scene.notepad?.gameNumber} ${dealtAt(scene, scene.you)}`;
  const empty = /** @type {Pad} */ ({ rack, marks: {} });
  const stored = recall(storageKey, empty);
  const { marks, cleared } = stored.rack === rack ? stored : empty;
  const seen = mostSeen(scene);
  const fitted = scene.position.set.map(({ tile, count }) => [
    tile,
    fitMarks(marks[tile] ?? [], count - (seen.get(tile) ?? 0)),
  ]);
  return {
    marks: /** @type {Marks} */ (Object.fromEntries(fitted)),
    cleared,
    save(/** @type {Omit<Pad, "rack">} */ changed) {
      remember(storageKey, { rack, ...changed });
    },
  };
}

/** The viewer's marks on the present rack. @param {Code777Scene} scene */
export const notepadMarks = (scene) => loadPad(scene).marks;

/** One mark for all copies of a number or a tile: "yes" if any is ringed, "no" if all are crossed out. @param {Marks} marks @param {string} part @returns {Mark} */
export function markOf(marks, part) {
  const all = Object.entries(marks).flatMap(([tile, own]) => (tile.endsWith(part) ? own : []));
  return all.includes("yes") ? "yes" : all.includes("none") ? "none" : "no";
}

/** @param {{ scene: Code777Scene }} props */
export function Notepad({ scene }) {
  const { position, interaction } = scene;
  const { marks, cleared, save } = loadPad(scene);
  const isCalling = Boolean(interaction?.draft) && !interaction?.entries;
  useLayoutEffect(() => {
    const grid = isCalling && document.querySelector(".notepad .grid");
    const distance = grid ? uncover(grid) : 0;
    return () => scrollBy(0, -distance);
  }, [isCalling]);
  const cells = position.set.flatMap(({ tile, count, unseen }) => {
    const chance = /** @type {Code777Odds | undefined} */ (scene.odds)?.held[tile];
    const own = marks[tile];
    return Array.from({ length: count }, (_, copy) => {
      const index = copy - (count - own.length);
      const mark = index < 0 ? "seen" : own[index];
      const meaning = index < 0 && copy >= count - unseen ? "seen_earlier" : mark;
      const props = {
        key: `${tile} ${copy}`,
        "data-tile": tile,
        "data-key": tile.slice(-1),
        "aria-label": `${tileName(tile)}${t("comma")}${t(`c7.mark.${meaning}`)}`,
        disabled: index < 0,
        onClick: () => save({ marks: { ...marks, [tile]: own.with(index, NEXT_MARK[own[index]]) } }),
      };
      return el(
        `button.mark-${mark}`,
        props,
        picture(tile),
        Boolean(chance) && index === 0 && el("span.chance", { "data-chance": `${percent(chance ?? 0)}%` }),
      );
    });
  });
  const isBlank = Object.values(marks).every((own) => own.every((mark) => mark === "none"));
  const [label, action] = cleared
    ? [t("undo"), { "data-do": "unclear", onClick: () => save({ marks: cleared }) }]
    : [
        t("c7.notepad.clear"),
        { "data-do": "clear", disabled: isBlank, onClick: () => save({ marks: {}, cleared: marks }) },
      ];
  return el(
    "section.panel.notepad",
    null,
    el(".title", null, el("h2", null, t("c7.notepad")), el("button.plain", action, label)),
    el(".grid", { "data-pad": true, "data-repeats": true }, cells),
    el("p.muted", null, t("c7.notepad.help")),
  );
}
