// Finding room for a bubble: as near to its sender's name as it can be without covering a control.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

/** What it costs to cover something, in pixels of detour. */
const COSTS = [
  { selector: "a, button, input, select, summary", cost: 1e6 },
  { selector: ".clock, .prompt, .warning, .toast, .dv, .c7", cost: 150 },
  { selector: ".badge, .dock", cost: 100 },
];
const BUBBLE_COST = 1e4;
const MARGIN = 4;
/** Pixels that are kept between a bubble and what it avoids. */
const GAP = 1;
/** Pixels from the wanted place, within which a bubble still plainly belongs to its badge. */
const CLOSE_ENOUGH = 6;

/** Whether some of an element can be seen, and is not scrolled away or behind the dock. @param {Element} element @param {Box} box */
function isInSight(element, { left, top, right, bottom }) {
  if (right <= left || bottom < 0 || top > innerHeight) return false;
  const dock = document.querySelector(".dock");
  if (!dock || dock.contains(element) || element.closest(".toasts")) return true;
  const cover = dock.getBoundingClientRect();
  return left < cover.left || right > cover.right || top < cover.top || bottom > cover.bottom;
}

/** @returns {{ box: Box, cost: number }[]} */
function obstacles() {
  return COSTS.flatMap(({ selector, cost }) =>
    Array.from(document.querySelectorAll(selector)).flatMap((element) => {
      const box = element.getBoundingClientRect();
      return !element.closest("dialog") && isInSight(element, box) ? [{ box, cost }] : [];
    }),
  );
}

/**
 * The cheapest place on the screen for a box. It is either the wanted one, or touches an obstacle or an edge.
 * @param {{ x: number, y: number }} wanted its top left corner
 * @param {{ width: number, height: number }} size
 * @param {{ box: Box, cost: number }[]} avoided
 * @returns {Box}
 */
function cheapestPlace(wanted, { width, height }, avoided) {
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (/** @type {number[]} */ values, /** @type {number} */ most) =>
    new Set(values.map((value) => Math.max(MARGIN, Math.min(value, most - MARGIN))));
  const lefts = avoided.flatMap(({ box }) => [box.right + GAP, box.left - width - GAP]);
  const tops = avoided.flatMap(({ box }) => [box.bottom + GAP, box.top - height - GAP]);
  const columns = within([wanted.x, ...lefts], clientWidth - width);
  let best = { left: 0, top: 0, cost: Infinity };
  for (const top of within([wanted.y, ...tops], clientHeight - height)) {
    const level = avoided.filter(({ box }) => box.top < top + height && box.bottom > top);
    for (const left of columns) {
      // A name is easier to tell from the same line than from the one above or below.
      let cost = Math.hypot(left - wanted.x, 3 * (top - wanted.y));
      for (const { box, cost: more } of level) if (box.left < left + width && box.right > left) cost += more;
      if (cost < best.cost) best = { left, top, cost };
    }
  }
  return { left: best.left, top: best.top, right: best.left + width, bottom: best.top + height };
}

/** Where an element's visible text ends, which can be well before the element does. @param {Element} element */
function endOfText(element) {
  const text = document.createRange();
  text.selectNodeContents(element);
  return Math.min(text.getBoundingClientRect().right, element.getBoundingClientRect().right);
}

/**
 * The place for a bubble: beside the badge of the seat in its `data-seat`, over the name. If that is out of sight, it
 * is at the nearest edge of the screen, and if there is none, at the top. The bubble repeats the name, unless it fits
 * beside the badge only without it.
 * @param {HTMLElement} bubble
 * @param {{ box: Box, cost: number }[]} avoided
 */
function placeFor(bubble, avoided) {
  const badge = document.querySelector(`:is(.nameplate, .seats) .badge.seat-${bubble.dataset.seat}`);
  const anchor = badge?.getBoundingClientRect();
  const name = badge?.parentElement?.querySelector(".name");
  bubble.style.minWidth = anchor && name ? `${endOfText(name) - anchor.right}px` : "";
  const attempt = (/** @type {boolean} */ isNameless) => {
    bubble.classList.toggle("nameless", isNameless);
    const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
    const wanted = anchor
      ? { x: anchor.right + 2 * GAP, y: (anchor.top + anchor.bottom - size.height) / 2 }
      : { x: (innerWidth - size.width) / 2, y: 0 };
    const box = cheapestPlace(wanted, size, avoided);
    return { box, fits: Math.hypot(box.left - wanted.x, box.top - wanted.y) <= CLOSE_ENOUGH };
  };
  const named = attempt(false);
  if (named.fits || !anchor) return named.box;
  const nameless = attempt(true);
  bubble.classList.toggle("nameless", nameless.fits);
  return nameless.fits ? nameless.box : named.box;
}

/** @param {Iterable<HTMLElement>} bubbles */
export function placeBubbles(bubbles) {
  const avoided = obstacles();
  for (const bubble of bubbles) {
    const box = placeFor(bubble, avoided);
    Object.assign(bubble.style, { left: `${box.left}px`, top: `${box.top}px` });
    avoided.push({ box, cost: BUBBLE_COST });
  }
}
