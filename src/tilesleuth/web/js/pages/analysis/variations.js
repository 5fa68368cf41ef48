// Moving about in the tree of variations.

import { useLayoutEffect, useRef, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { partsOf, placeAt, upTo } from "../../analysis/place.js";
import {
  deleteStep,
  recordAfter,
  stepsAfter,
  stepsTo,
  treeOf,
  variationThrough,
} from "../../analysis/trees.js";
import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { Dialog } from "../../parts/dialog.js";
import { lineText } from "../../parts/line-text.js";

/** @typedef {import("../../analysis/place.js").Place} Place */
/** @typedef {import("../../analysis/trees.js").Step} Step */
/** @typedef {ReturnType<typeof useVariation>} Variation */

/** The place without the last thing that is half entered there, if there is one. @param {Place} place @returns {Place | null} */
function undone(place) {
  const { record, passed, draft, move, others, taps } = place;
  if (taps.length) return { ...place, taps: taps.slice(0, -1) };
  if (move || draft || others) return placeAt(record, passed);
  return passed && placeAt(record, passed === "stake" ? "call" : null);
}

/** The variation that a place lies on, and the places before and after it. @param {Place} place */
export function useVariation(place) {
  const { record } = place;
  const tree = treeOf(record);
  // Going back and then forward again stays in the same variation.
  const deepest = useRef(record);
  if (!deepest.current.startsWith(record)) deepest.current = record;
  const steps = tree ? variationThrough(tree, deepest.current) : [];
  const depth = tree ? stepsTo(tree, record).length : 0;
  // The deal can be taken back only while that leaves no variation behind.
  const isFirst = tree?.steps.length ? record === tree.deal : !partsOf(record).lines.length;
  const placeAfter = (/** @type {Step[]} */ path) => placeAt(tree ? recordAfter(tree, path) : record);
  const isInTree = placeAfter(steps.slice(0, depth)).record === record;
  return {
    tree,
    steps,
    depth,
    /** It is not if another tab has deleted one of its steps. */
    isInTree,
    placeAfter,
    previous: undone(place) ?? (isFirst ? null : placeAt(upTo(record, -1))),
    next: isInTree && depth < steps.length ? placeAfter(steps.slice(0, depth + 1)) : null,
  };
}

/** The present variation step by step, with the other steps that were tried at each. @param {{ variation: Variation, scene: Scene, goTo: (place: Place) => void }} props */
export function VariationsPanel({ variation: { tree, steps, depth, isInTree, placeAfter }, scene, goTo }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const [doomed, setDoomed] = useState(/** @type {Step | null} */ (null));
  useLayoutEffect(() => {
    const current = /** @type {HTMLElement | null} */ (list.current?.querySelector("[aria-current=true]"));
    if (list.current && current) list.current.scrollTop = current.offsetTop - list.current.clientHeight / 3;
  }, [depth, steps[depth - 1]?.id]);
  if (!tree || !steps.length) return null;

  /** @param {Step | null} step @param {number} index how many steps come before it */
  const entry = (step, index) => {
    const isOther = step && step !== steps[index];
    const props = {
      "data-step": step?.text ?? "deal",
      "aria-current": isInTree && !isOther && index + 1 === depth,
      is: { other: isOther },
      onClick: () => goTo(placeAfter(step ? [...steps.slice(0, index), step] : [])),
    };
    const isFork = step && stepsAfter(tree, step.after).length > 1;
    const text = step ? lineText(step, scene) : t("replay.start");
    const tag = isFork && step.played && el("span.tag", null, t("analysis.played"));
    return el(
      "li",
      { key: step?.id ?? 0 },
      el("button.entry", props, el("span", null, isOther ? t("analysis.instead", { text }) : text), tag),
    );
  };
  const entries = steps.flatMap((step, index) =>
    [step, ...stepsAfter(tree, step.after).filter((other) => other !== step)].map((each) =>
      entry(each, index),
    ),
  );
  const current = isInTree ? steps[depth - 1] : undefined;
  const remove = (/** @type {Step} */ step) => {
    setDoomed(null);
    deleteStep(tree, step.id);
    goTo(placeAfter(steps.slice(0, depth - 1)));
  };
  return el(
    "section.panel",
    null,
    el("h2", null, t("analysis.variations")),
    el("ol.variations", { ref: list }, entry(null, -1), entries),
    current &&
      !current.played &&
      el("button.plain", { "data-do": "delete", onClick: () => setDoomed(current) }, t("analysis.delete")),
    current &&
      doomed?.id === current.id &&
      h(
        Dialog,
        { title: t("analysis.delete"), close: () => setDoomed(null) },
        el("p.line-text", null, t("analysis.delete.what", { text: lineText(current, scene) })),
        el(
          "button.primary",
          { "data-do": "really-delete", onClick: () => remove(current) },
          t("analysis.delete"),
        ),
      ),
  );
}
