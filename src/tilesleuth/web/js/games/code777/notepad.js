import { useLayoutEffect } from "../../../vendor/hooks.js";
import { el, uncover } from "../../dom.js";
import { t } from "../../i18n.js";
import { percent } from "../../parts/study.js";
import { recall, remember } from "../../storage.js";
import { dealtAt } from "./board.js";
import { picture, tileName } from "./tile.js";

const NEXT_MARK = /** @type {const} */ ({ none: "no", no: "yes", yes: "none" });

/** @typedef {keyof typeof NEXT_MARK} Mark */
/** @typedef {{ rack: string, marks: Record<string, Mark[]> }} Pad */

/**
 * The marks for one kind of tile, padded or cut to one for each unseen copy.
 * When a copy comes into sight, a cross is dropped first, then a blank, then a ring.
 * @param {Mark[]} marks
 * @param {number} unseen
 */
function fitMarks(marks, unseen) {
  const kept = [...marks];
  while (kept.length > unseen) {
    const spare = /** @type {Mark[]} */ (["no", "none", "yes"]).find((mark) => kept.includes(mark)) ?? "none";
    kept.splice(kept.indexOf(spare), 1);
  }
  return /** @type {Mark[]} */ ([...Array(unseen - kept.length).fill("none"), ...kept]);
}

/** The stored marks, if they are about the present rack. @param {Code777Scene} scene */
function loadPad(scene) {
  const storageKey = `notepad.${scene.notepad?.name}`;
  const rack = `${scene.notepad?.gameNumber} ${dealtAt(scene, scene.you)}`;
  const stored = /** @type {Pad} */ (recall(storageKey, { rack, marks: {} }));
  return { storageKey, rack, marks: stored.rack === rack ? stored.marks : {} };
}

/** One mark for all copies of a number or a tile: "yes" if any is ringed, "no" if all are crossed out. @param {Code777Scene} scene @param {string} part @returns {Mark} */
export function markOf(scene, part) {
  const { marks } = loadPad(scene);
  const all = scene.position.set.flatMap(({ tile, unseen }) =>
    tile.endsWith(part) ? fitMarks(marks[tile] ?? [], unseen) : [],
  );
  return all.includes("yes") ? "yes" : all.includes("none") ? "none" : "no";
}

/** @param {{ scene: Code777Scene }} props */
export function Notepad({ scene }) {
  const { position, interaction } = scene;
  const { storageKey, rack, marks } = loadPad(scene);
  const isCalling = Boolean(interaction?.draft) && !interaction?.entries;
  useLayoutEffect(() => {
    const grid = isCalling && document.querySelector(".notepad .grid");
    const distance = grid ? uncover(grid) : 0;
    return () => scrollBy(0, -distance);
  }, [isCalling]);
  const save = (/** @type {Pad["marks"]} */ changed) => {
    remember(storageKey, { rack, marks: changed });
    interaction?.setDraft(interaction.draft); // renders the page again, since the call keys show the marks too
  };
  const cells = position.set.flatMap(({ tile, count, unseen }) => {
    const chance = /** @type {Code777Odds | undefined} */ (scene.odds)?.held[tile];
    const own = fitMarks(marks[tile] ?? [], unseen);
    return Array.from({ length: count }, (_, copy) => {
      const index = copy - (count - unseen);
      const mark = index < 0 ? "seen" : own[index];
      const props = {
        key: `${tile} ${copy}`,
        "data-tile": tile,
        "aria-label": `${tileName(tile)}${t("comma")}${t(`c7.mark.${mark}`)}`,
        disabled: index < 0,
        onClick: () => save({ ...marks, [tile]: own.with(index, NEXT_MARK[own[index]]) }),
      };
      return el(
        `button.mark-${mark}`,
        props,
        picture(tile),
        Boolean(chance) && index === 0 && el("span.chance", { "data-chance": `${percent(chance ?? 0)}%` }),
      );
    });
  });
  return el(
    "section.panel.notepad",
    null,
    el(
      ".title",
      null,
      el("h2", null, t("c7.notepad")),
      el("button.plain", { onClick: () => save({}) }, t("c7.notepad.clear")),
    ),
    el(".grid", { "data-repeats": true }, cells),
    el("p.muted", null, t("c7.notepad.help")),
  );
}
