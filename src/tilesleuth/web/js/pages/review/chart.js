import { el, fieldValue } from "../../dom.js";
import { t } from "../../i18n.js";
import { faultsOf } from "./comments.js";

const [WIDTH, HEIGHT, EDGE] = [300, 110, 9];
/** A tap this near to a slip means that slip. It is in the chart's units, which are about pixels on a phone. */
const REACH = 22;

/**
 * The winning chances through the game. A slip is a red drop, and all other changes are luck or the others' moves.
 * A tap opens the nearest decision, and a slider that lies over the chart serves the keyboard.
 * @param {{ review: Api.Review, first: number, last: number, at: number }} shown
 * @param {(at: number) => void} jump
 * @param {(decision: number) => void} open
 */
export function chart({ review, first, last, at }, jump, open) {
  const x = (/** @type {number} */ index) =>
    EDGE + ((WIDTH - 2 * EDGE) * Math.max(0, index - first)) / Math.max(1, last - first);
  const y = (/** @type {number} */ share) => HEIGHT - EDGE - (HEIGHT - 2 * EDGE) * share;
  const marks = review.decisions.flatMap(({ at, win, cost }, index) =>
    win === null ? [] : [{ index, x: x(at), before: y(win + cost), after: y(win) }],
  );
  const line = marks.map((mark) => `${mark.x},${mark.before} ${mark.x},${mark.after}`);
  if (review.final_win !== null) line.push(`${x(last)},${y(review.final_win)}`);
  const faults = faultsOf(review).flatMap((index) => marks.filter((mark) => mark.index === index));

  const onClick = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const [left, top] = [event.clientX - box.left, event.clientY - box.top].map(
      (px) => (px * WIDTH) / box.width,
    );
    const away = (/** @type {(typeof marks)[0]} */ mark) => Math.hypot(mark.x - left, mark.after - top);
    const [fault] = faults.filter((mark) => away(mark) < REACH).sort((a, b) => away(a) - away(b));
    const nearest = fault ?? marks.toSorted((a, b) => Math.abs(a.x - left) - Math.abs(b.x - left))[0];
    if (nearest) open(nearest.index);
  };
  const picture = el(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true, onClick },
    el("line.half", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    el("text", { x: 2, y: y(0.5) - 3 }, "50%"),
    el("line", { x1: x(at), x2: x(at), y1: 0, y2: HEIGHT }),
    el("polyline", { points: line.join(" ") }),
    faults.map((mark, rank) => [
      el("line.drop", { x1: mark.x, x2: mark.x, y1: mark.before, y2: mark.after }),
      el("circle.slip", { cx: mark.x, cy: mark.after, r: 3.5, "data-decision": mark.index }),
      !rank && el("circle.costliest", { cx: mark.x, cy: mark.after, r: 7 }),
    ]),
  );
  const slider = el("input", {
    type: "range",
    min: first,
    max: last,
    value: at,
    onInput: (/** @type {Event} */ event) => jump(Number(fieldValue(event))),
    "aria-label": t("replay.position"),
  });
  return [
    el(".chart", null, picture, slider),
    el(
      "p.legend",
      null,
      el("span.chances", null, t("review.chances")),
      faults.length > 0 && [
        el("span.fault", null, t("review.fault")),
        el("span.costliest", null, t("review.costliest")),
      ],
    ),
  ];
}
