import { el } from "../../dom.js";
import { t, timeText } from "../../i18n.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [300, 84, 34, 8];

/**
 * A small chart of a value from game to game, with its lowest and highest values and its first and last dates.
 * @param {string} title
 * @param {{ ended: number, value: number }[]} points oldest first, at least one
 * @param {(value: number) => string} write
 */
export function curve(title, points, write) {
  const values = points.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (/** @type {number} */ index) =>
    LEFT + (WIDTH - LEFT - EDGE) * (values.length > 1 ? index / (values.length - 1) : 0.5);
  const y = (/** @type {number} */ value) =>
    HEIGHT - EDGE - (HEIGHT - 2 * EDGE) * (high > low ? (value - low) / (high - low) : 0.5);
  const last = values.length - 1;
  const label = t("curve.label", { title, first: write(values[0]), last: write(values[last]) });
  const dates = [points[0], points[last]].map(({ ended }) => el("span", null, ended ? timeText(ended) : ""));
  return el(
    "figure.curve",
    null,
    el("figcaption", null, title),
    el(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      [...new Set([low, high])].map((value) => [
        el("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
        el("text", { x: LEFT - 5, y: y(value) + 3 }, write(value)),
      ]),
      el("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
      el("circle", { cx: x(last), cy: y(values[last]), r: 3 }),
    ),
    el(".dates", null, dates),
  );
}
