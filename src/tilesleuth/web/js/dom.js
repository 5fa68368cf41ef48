import { h } from "../vendor/preact.js";
import { inPhrases } from "./line-breaks.js";

/** The tags and classes of headings, prompts and buttons, where a line that breaks inside a word stands out. */
const PHRASED = ["h1", "h2", "h3", "summary", "button", "prompt", "question"];

/**
 * An element from a selector such as "button.primary". Children are always text or nodes, never markup.
 * `props.is` maps further class names to whether they apply.
 * @param {string} selector
 * @param {({ is?: Record<string, unknown> } & Record<string, unknown>) | null} [props]
 * @param {...Child} children
 */
export function el(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { is = {}, ...rest } = props ?? {};
  classes.push(...Object.keys(is).filter((name) => is[name]));
  const type = tag === "button" ? { type: "button" } : {};
  const content = [tag, ...classes].some((name) => PHRASED.includes(name))
    ? children.map(inPhrases)
    : children;
  return h(tag || "div", { ...type, ...rest, class: classes.join(" ") || undefined }, ...content);
}

/**
 * A row of buttons of which one is chosen.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(label, choices, chosen, choose) {
  return el(
    ".segments",
    { role: "group", "aria-label": label },
    choices.map(([value, text]) =>
      el("button", { key: value, "aria-pressed": value === chosen, onClick: () => choose(value) }, text),
    ),
  );
}

/**
 * Such a row under its label.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export const setting = (label, choices, chosen, choose) =>
  el(".setting", null, el("span", null, label), segments(label, choices, chosen, choose));

/**
 * @param {Record<string, unknown>} props
 * @param {[string, string][]} choices values with their text
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function select(props, choices, chosen, choose) {
  return el(
    "select",
    { ...props, value: chosen, onChange: (/** @type {Event} */ event) => choose(fieldValue(event)) },
    choices.map(([value, text]) => el("option", { key: value, value }, text)),
  );
}

/**
 * A box with its label. It shows `isOn`, and not a tap, so it never claims a change that has not been made.
 * @param {string} name
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 */
export function checkbox(name, label, isOn, change) {
  const onClick = (/** @type {Event} */ event) => {
    event.preventDefault();
    change(!isOn);
  };
  return el("label.checkbox", null, el("input", { type: "checkbox", name, checked: isOn, onClick }), label);
}

/** @param {Event} event */
export const fieldValue = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

const ICONS = {
  leave: "M10 5H5v14h5M10 12h10M16 8l4 4-4 4",
  close: "M6 6l12 12M18 6L6 18",
  up: "M12 19V5M6 11l6-6 6 6",
  first: "M7 6v12M18 6l-7 6 7 6",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M17 6v12M6 6l7 6-7 6",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  sound: "M4 10v4h3l5 4V6l-5 4zM15.5 9.5a3.5 3.5 0 0 1 0 5M18.5 6.5a8 8 0 0 1 0 11",
  silent: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  emotes: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9 9.5v.5M15 9.5v.5M8.5 14a4 4 0 0 0 7 0",
  no_emotes: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M15 9.5v.5M8.5 14a4 4 0 0 0 6 1M3 3l18 18",
  hide: "M3 12s3-6 9-6 9 6 9 6-3 6-9 6-9-6-9-6zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM5 4l14 16",
  player: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20a7.5 6 0 0 1 15 0",
  theme: "M20 14.5A8 8 0 0 1 9.5 4 8 8 0 1 0 20 14.5z",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  el("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, el("path", { d: ICONS[name] }));

/** @param {keyof typeof ICONS} name @param {string} label @param {Record<string, unknown>} props */
export function iconButton(name, label, props) {
  return el("button.icon", { "aria-label": label, title: label, ...props }, icon(name));
}

/** Scrolls until the dock does not cover an element, and returns the distance in pixels. @param {Element} element */
export function uncover(element) {
  const [box, dock] = [element, document.querySelector(".dock")].map((part) => part?.getBoundingClientRect());
  const covered = box && dock && box.left < dock.right && box.right > dock.left ? box.bottom - dock.top : 0;
  const before = scrollY;
  if (covered > 0) scrollBy(0, covered + 8);
  return scrollY - before;
}
