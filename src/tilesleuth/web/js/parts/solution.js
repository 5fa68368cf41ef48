// A puzzle's worked solution, as far as it has been asked for. Each step takes two hints: where to look, and why.

import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { Light } from "../board/light.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";

/** Scrolls to the start of a step, once it is on the page. @param {number} index */
export const scrollToStep = (index) =>
  requestAnimationFrame(() => {
    const step = document.querySelectorAll(".solution .look")[index];
    if (!step) return;
    step.scrollIntoView();
    // On a phone, Code 777's racks stay at the top of the screen.
    const [box, board] = [step, document.querySelector(".board") ?? step].map((part) =>
      part.getBoundingClientRect(),
    );
    const covered = board.left < box.right && box.left < board.right ? Math.max(0, board.bottom) : 0;
    scrollBy(0, Math.min(0, box.top - covered - 8));
  });

/**
 * A tap on a line lights the tiles that it names. Until then, those of the last reason of the `current` step are lit.
 * @param {{ steps: SolutionStep[], hints: number, current: number | null }} props
 */
export function Solution({ steps, hints, current }) {
  const [tapped, setTapped] = useState(/** @type {{ hints: number, at: number[] } | null} */ (null));
  const lastNaming = (/** @type {number} */ step) => steps[step].lines.findLastIndex((line) => line.spots);
  const untapped = current === null ? [] : [current, lastNaming(current)];
  const [litStep, litLine] = tapped?.hints === hints ? tapped.at : untapped;
  const lineAt = (/** @type {number} */ step, /** @type {number} */ index) => {
    const { content, spots, isSupposed, isResult } = steps[step].lines[index];
    const is = { supposed: isSupposed, result: isResult };
    if (!spots) return el("p", { is }, content);
    const isLit = step === litStep && index === litLine;
    const onClick = () => setTapped({ hints, at: [step, index] });
    return el("button.line", { is, "aria-pressed": isLit, onClick }, content);
  };
  const items = steps.flatMap(({ hint, lines }, step) => [
    el("li.look", null, t("puzzle.step", { number: step + 1, hint })),
    el(
      "li.reason",
      null,
      lines.map((_, index) => lineAt(step, index)),
    ),
  ]);
  return [
    el("ol.solution", { "aria-live": "polite" }, items.slice(0, hints)),
    h(Light, { spots: steps[litStep]?.lines[litLine]?.spots ?? [] }),
  ];
}
