// Keeps a second tap or key press from acting on whatever has taken the first one's place.
//
// An input repeats the last one if both are taps on the same spot, or both press the focused control, and no other
// input came between them. A repeat is ignored if it comes right after the first input, or right after the control
// that it would reach has appeared or changed, or right after another ignored repeat. A control that is meant to be used
// again and again is exempt while it stays where it was. It is marked `data-repeats`, or stands inside an element that is.
// One that is only sometimes used twice in a row is marked `data-repeats="slowly"`, and ignores just a quick second tap.

/** How long after an input a repeat still counts as part of it. */
const DOUBLE_TAP_MS = 600;
/** The same for a control that repeats slowly. */
const QUICK_TAP_MS = 420;
/** How long after an ignored repeat the next one still belongs to the same run of taps. */
const RUN_OF_TAPS_MS = 450;
/** Nobody reads a control and decides to use it in less time than this. */
const REACTION_MS = 350;
/** How far apart, in pixels, the taps of a double tap can be. */
const REACH = 28;

const CONTROLS = "a, button, input, label, select, summary";
const REPEATABLE = "[data-repeats], input:not([type=checkbox])";
const PRESSING_KEYS = ["Enter", " "];

/** @typedef {{ x: number, y: number } | null} Spot where a tap was, or null for a press of the focused control */
/**
 * The last input, and the control that a repeat of it would reach now.
 * @type {{ spot: Spot, used: Element | null, reached: Element | null, appearance: string, at: number, until: number } | null}
 */
let last = null;
let timer = 0;

/** @param {Spot} spot */
function controlAt(spot) {
  if (!spot) return document.activeElement;
  // The shield is a part of the body, or of an open dialog.
  const top = document.elementsFromPoint(spot.x, spot.y).find((found) => !found.matches("body, dialog"));
  return top?.closest(CONTROLS) ?? null;
}

/** @param {Element | null} control */
const appearanceOf = (control) => (control ? `${control.matches(":disabled")} ${control.textContent}` : "");

/** The time until which a repeat is ignored. */
function guardedUntil() {
  if (!last) return 0;
  const control = controlAt(last.spot);
  const repeatable = control === last.used && control?.closest(REPEATABLE);
  if (!repeatable) return last.until;
  return repeatable.matches("[data-repeats=slowly]") ? last.at + QUICK_TAP_MS : 0;
}

/** Covers the spot of a tap while it is guarded, so that a repeat opens no menu and focuses no field either. */
function placeShield() {
  const { classList, style } = document.documentElement;
  const spot = last?.spot;
  const remaining = spot ? guardedUntil() - performance.now() : 0;
  classList.toggle("shielded", remaining > 0);
  clearTimeout(timer);
  if (!spot || remaining <= 0) return;
  style.setProperty("--shield-left", `${spot.x - REACH}px`);
  style.setProperty("--shield-top", `${spot.y - REACH}px`);
  style.setProperty("--shield-size", `${2 * REACH}px`);
  timer = setTimeout(placeShield, Math.ceil(remaining));
}

function noticeChange() {
  if (!last) return;
  const reached = controlAt(last.spot);
  const appearance = appearanceOf(reached);
  if (reached && (reached !== last.reached || appearance !== last.appearance))
    last.until = Math.max(last.until, performance.now() + REACTION_MS);
  Object.assign(last, { reached, appearance });
  placeShield();
}

function forget() {
  last = null;
  placeShield();
}

/** @param {MouseEvent} event @returns {Spot} */
const spotOf = (event) => (event.detail ? { x: event.clientX, y: event.clientY } : null);

/** @param {MouseEvent} event */
function isUnwanted(event) {
  if (!last) return false;
  const [now, before] = [spotOf(event), last.spot];
  const isRepeat =
    now && before ? Math.max(Math.abs(now.x - before.x), Math.abs(now.y - before.y)) < REACH : now === before;
  return isRepeat && event.timeStamp < guardedUntil();
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  // A script's click is no input, and neither is the one that a label passes on to its field.
  const isPassedOn = last?.used instanceof HTMLLabelElement && last.used.control === target;
  if (!event.isTrusted || isPassedOn) return;
  if (last && isUnwanted(event)) {
    last.until = Math.max(last.until, event.timeStamp + RUN_OF_TAPS_MS);
    return ignore(event);
  }
  const used = target.closest(CONTROLS);
  if (!used && !target.matches("dialog")) return forget(); // A tap on a dialog's backdrop closes it.
  const until = event.timeStamp + DOUBLE_TAP_MS;
  last = {
    spot: spotOf(event),
    used,
    reached: used,
    appearance: appearanceOf(used),
    at: event.timeStamp,
    until,
  };
  placeShield();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!PRESSING_KEYS.includes(event.key)) return forget();
  // A key that is held down presses once. The space bar does that by itself.
  if (event.repeat && event.key === "Enter" && !document.activeElement?.closest(REPEATABLE)) ignore(event);
}

export function guardAgainstRepeats() {
  const first = { capture: true };
  addEventListener("click", onClick, first);
  addEventListener("mousedown", (event) => isUnwanted(event) && ignore(event), first);
  addEventListener("keydown", onKey, first);
  addEventListener("focusin", noticeChange);
  for (const scrolling of ["wheel", "pointercancel"]) addEventListener(scrolling, forget, { passive: true });
  new MutationObserver(noticeChange).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["disabled"],
  });
}
