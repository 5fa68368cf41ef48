// Shrinks a game's board until all of it is in sight beside or above the dock. The sizes are in styles/fit.css.

import { useEffect, useLayoutEffect, useRef } from "../../vendor/hooks.js";
import { useRedraw } from "../redraw.js";

/** A phone on its side. The style sheets use the same query. */
const SIDEWAYS = matchMedia("(min-width: 540px) and (max-height: 480px)");

/**
 * The board's sizes, largest first: the arrangement, and the factor for the tiles.
 * @type {[string, number][]}
 */
const SIZES = [
  ["", 1],
  ["", 0.9],
  ["compact", 0.9],
  ["compact", 0.8],
  ["compact tight", 1],
  ["compact tight", 0.9],
  ["compact tight", 0.8],
  ["compact tight", 0.7],
  ["compact tight", 0.62],
];

/** The board grows again only with this many pixels to spare, so that a line more or less in the dock moves no tile. */
const SPARE_TO_GROW = 32;

/** Room for the label that stands on the dock's upper edge. */
const DOCK_LABEL = 6;

/**
 * The pixels left under the last thing that a decision needs, with the page at its top. Negative if that is hidden.
 * @param {HTMLElement} table
 * @param {HTMLElement} stage
 */
function spareRoom(table, stage) {
  const bottomOf = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom;
  const inColumn = [...table.querySelectorAll(".board, .notepad .grid, .clues:not(:empty)")].filter(
    (part) => part.getBoundingClientRect().left < stage.getBoundingClientRect().right,
  );
  const bottom = Math.max(...inColumn.map(bottomOf));
  if (SIDEWAYS.matches) return bottomOf(stage) - bottom - stage.scrollTop;
  const dock = table.querySelector(".dock")?.getBoundingClientRect().height ?? 0;
  // Unlike innerHeight, clientHeight stays the same when a phone's address bar slides away.
  return document.documentElement.clientHeight - dock - DOCK_LABEL - bottom - scrollY;
}

/**
 * Gives the board the largest size that fits. Returns its index in `SIZES`, and by how many pixels the header should be
 * scrolled away if even the smallest does not fit.
 * @param {HTMLElement} table
 * @param {number} present the index of the size that it has now
 */
function fit(table, present) {
  const stage = /** @type {HTMLElement} */ (table.querySelector(".stage"));
  const tryOn = (/** @type {number} */ index) => {
    table.dataset.fit = SIZES[index][0];
    table.style.setProperty("--zoom", String(SIZES[index][1]));
    return spareRoom(table, stage);
  };
  const width = `${stage.offsetWidth}px`;
  // A new width, as after turning the phone, has moved every tile anyway, so the search starts afresh.
  let index = table.style.getPropertyValue("--board-width") === width ? present : 0;
  table.style.setProperty("--board-width", width);
  let spare = tryOn(index);
  if (spare >= SPARE_TO_GROW && index > 0) {
    const larger = SIZES.findIndex((_, other) => other === present || tryOn(other) >= SPARE_TO_GROW / 2);
    [index, spare] = [larger, tryOn(larger)];
  }
  while (spare < 0 && index < SIZES.length - 1) spare = tryOn(++index);
  // If even the smallest board is too tall, a keyboard must be able to scroll it.
  if (spare < 0 && SIDEWAYS.matches) stage.tabIndex = 0;
  else stage.removeAttribute("tabindex");
  const header = SIDEWAYS.matches ? 0 : stage.getBoundingClientRect().top + scrollY;
  return { index, lift: Math.round(Math.max(0, Math.min(-spare, header))) };
}

/** A ref for the `.table`, whose board is then fitted after each render and whenever the room changes. */
export function useFit() {
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  const size = useRef({ index: 0, lift: 0 });
  const refit = () => {
    if (!table.current) return;
    const before = size.current;
    size.current = fit(table.current, before.index);
    const { lift } = size.current;
    // This waits for a page that scrolls to its top on opening. One that the player has scrolled down stays where it is.
    if (lift !== before.lift) requestAnimationFrame(() => scrollY <= before.lift + 1 && scrollTo(0, lift));
  };
  useLayoutEffect(() => {
    document.documentElement.classList.add("at-table");
    // An observer must not resize what it observes, so the work waits for the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(refit));
    for (const part of document.querySelectorAll(".dock, .board, .reminder")) observer.observe(part);
    addEventListener("resize", refit);
    return () => {
      document.documentElement.classList.remove("at-table");
      observer.disconnect();
      removeEventListener("resize", refit);
    };
  }, []);
  useLayoutEffect(refit);
  return table;
}

/** Whether the screen is that of a phone on its side. */
export function useSideways() {
  const redraw = useRedraw();
  useEffect(() => {
    SIDEWAYS.addEventListener("change", redraw);
    return () => SIDEWAYS.removeEventListener("change", redraw);
  }, []);
  return SIDEWAYS.matches;
}
