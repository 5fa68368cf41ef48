// The variations that have been entered on the analysis board. There is a tree for each deal, and all tabs share them.

import { recall, remember } from "../storage.js";
import { partsOf, upTo } from "./place.js";

/** Beyond this, the trees that have gone unchanged for longest are dropped. */
const KEPT_CHARACTERS = 1_000_000;

/**
 * One line of a variation.
 * @typedef {object} Step
 * @property {number} id from 1
 * @property {number} after the id of the step before it, or 0 after the deal
 * @property {string} text
 * @property {GameEvent} event
 * @property {boolean} [played] whether the game really went so
 */
/** @typedef {{ deal: string, steps: Step[] }} Tree `deal` is the record up to the end of the deal. A step stands after the one that it follows */

const readTrees = () => recall("analysis.trees", /** @type {Tree[]} */ ([]));

/** @param {Tree} tree */
function storeTree(tree) {
  const trees = [...readTrees().filter(({ deal }) => deal !== tree.deal), tree];
  while (trees.length > 1 && JSON.stringify(trees).length > KEPT_CHARACTERS) trees.shift();
  remember("analysis.trees", trees);
}

/** The tree that a position belongs to. @param {string} record */
export const treeOf = (record) => readTrees().find(({ deal }) => record.startsWith(deal));

/** The steps that can follow one, the main line first. @param {Tree} tree @param {number} id */
export const stepsAfter = ({ steps }, id) =>
  steps.filter(({ after }) => after === id).sort((a, b) => Number(b.played ?? 0) - Number(a.played ?? 0));

/** The steps that lead to a position, as far as the tree has them. @param {Tree} tree @param {string} record */
export function stepsTo(tree, record) {
  const lines = record.slice(tree.deal.length).split("\n");
  /** @type {Step[]} */
  const path = [];
  for (const step of tree.steps)
    if (step.after === (path.at(-1)?.id ?? 0) && step.text === lines[path.length]) path.push(step);
  return path;
}

/** The steps that lead to a position, and then those of its main line. @param {Tree} tree @param {string} record */
export function variationThrough(tree, record) {
  const path = stepsTo(tree, record);
  for (;;) {
    const [next] = stepsAfter(tree, path.at(-1)?.id ?? 0);
    if (!next) return path;
    path.push(next);
  }
}

/** The position after some steps. @param {Tree} tree @param {Step[]} path */
export const recordAfter = ({ deal }, path) => [deal, ...path.map(({ text }) => `${text}\n`)].join("");

/** Adds the steps that lead to a position. @param {Api.BoardMoment} moment @param {boolean} [isGame] whether they become the main line */
export function keepVariation({ record, events, opening }, isGame = false) {
  if (opening === null) return;
  const deal = upTo(record, opening);
  const tree = readTrees().find((stored) => stored.deal === deal) ?? { deal, steps: [] };
  const path = stepsTo(tree, record);
  const missing = partsOf(record).lines.slice(opening + path.length);
  if (!missing.length && !isGame && treeOf(record)) return;
  const steps = [...tree.steps];
  for (const text of missing) {
    const id = (steps.at(-1)?.id ?? 0) + 1;
    const step = { id, after: path.at(-1)?.id ?? 0, text, event: events[opening + path.length] };
    steps.push(step);
    path.push(step);
  }
  storeTree({
    deal,
    steps: isGame ? steps.map((step) => ({ ...step, played: path.includes(step) })) : steps,
  });
}

/** Removes a step with all that follows it. @param {Tree} tree @param {number} id */
export function deleteStep({ deal, steps }, id) {
  const gone = new Set([id]);
  for (const step of steps) if (gone.has(step.after)) gone.add(step.id);
  storeTree({ deal, steps: steps.filter((step) => !gone.has(step.id)) });
}
