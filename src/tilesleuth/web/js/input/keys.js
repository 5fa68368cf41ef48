// Digit and arrow keys on the pads: the board, the controls in the dock, and whatever is marked `data-pad`.
//
// Arrows move the focus. So does typing a button's `data-key`, and Enter then presses it: a slip of the finger makes no
// move, and 1 can be told from 10. A button that only builds up a move or goes back has `aria-keyshortcuts` instead,
// and is pressed at once.

import { uncover } from "../dom.js";

export const PADS = ".board, .controls, [data-pad]";
const BUTTONS = "button:enabled:not([tabindex='-1']), a[href]";

/** The button that the last key reached, if that was a digit, which the next digit may continue. @type {Element | null} */
let typedInto = null;

/** @param {Element} pad */
const buttonsOf = (pad) => /** @type {HTMLElement[]} */ ([...pad.querySelectorAll(BUTTONS)]);

/** The pads that have buttons: the one with the focus first, then the dock's, then the others. */
function pads() {
  const found = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(PADS)];
  const rank = (/** @type {Element} */ pad) =>
    pad.contains(document.activeElement) ? 0 : pad.closest(".dock") ? 1 : 2;
  return found.filter((pad) => buttonsOf(pad).length).sort((a, b) => rank(a) - rank(b));
}

/** The nearest button in a line above (-1) or below (1). @param {Element} from @param {HTMLElement[]} buttons @param {number} way */
function nearest(from, buttons, way) {
  const start = from.getBoundingClientRect();
  const distance = (/** @type {Element} */ button) => {
    const box = button.getBoundingClientRect();
    const ahead = (way * (box.top + box.bottom - start.top - start.bottom)) / 2;
    const aside = Math.abs(box.left + box.right - start.left - start.right) / 2;
    return ahead > Math.min(start.height, box.height) / 2 ? 4 * ahead + aside : Infinity;
  };
  return buttons.filter((button) => distance(button) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

/** Where an arrow key leads. Outside a pad, up and down are left to scroll the page. @param {string} key */
function arrowTarget(key) {
  const all = pads();
  const own = all.length ? buttonsOf(all[0]) : [];
  const at = own.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const way = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight")
    return own.at(at < 0 ? Math.min(0, way) : (at + way) % own.length);
  return at < 0 ? undefined : (nearest(own[at], own, way) ?? nearest(own[at], all.flatMap(buttonsOf), way));
}

/** Where a typed key leads. Of several buttons with one key it is the next, counting from the focused row. @param {string} key */
function typedTarget(key) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const wanted = typedInto === focused ? [`${focused.dataset.key}${key}`, key] : [key];
  const pad = pads().find((found) =>
    found.querySelector("[data-key]:not([tabindex='-1']), [aria-keyshortcuts]"),
  );
  const row = focused.closest("[role=group]");
  for (const text of wanted) {
    const matching = pad ? buttonsOf(pad).filter((button) => button.dataset.key === text) : [];
    if (matching.includes(focused)) return matching[(matching.indexOf(focused) + 1) % matching.length];
    if (matching.length) return matching.find((button) => row?.contains(button)) ?? matching[0];
  }
}

/** A key's name. An input method for Korean, Japanese or Chinese may hide a digit, or make it full-width. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  return key === "Process" ? (digit ?? key) : code === "KeyJ" ? "-" : (key ?? "").normalize("NFKC");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (/** @type {Element} */ (event.target).matches("input, select, textarea")) return;
  const key = keyOf(event);
  const shortcut = pads()
    .flatMap(buttonsOf)
    .find((button) => button.getAttribute("aria-keyshortcuts") === key);
  const isArrow = key.startsWith("Arrow");
  const target = shortcut ?? (isArrow ? arrowTarget(key) : typedTarget(key));
  typedInto = target && !isArrow ? target : null;
  if (!target) return;
  event.preventDefault();
  target.focus();
  if (shortcut) shortcut.click();
  else if (!target.closest(".dock")) uncover(target);
}

export const listenToKeys = () => addEventListener("keydown", onKey);
