// The companion's dock: what is asked for, what has been tapped, and what is wrong.

import { sentences } from "../../board/sentences.js";
import { el } from "../../dom.js";
import { faultText, refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { lineText, ownerName } from "../../parts/line-text.js";
import { pad, tapsText } from "../../parts/pad.js";
import { canUndo, tapped, undone, withoutEdit } from "./notebook.js";

/** @typedef {import("./following.js").Following} Following */

/** @param {string} text @param {Child} [button] */
const warning = (text, button) => el("p.warning", { role: "alert" }, el("span", null, text), button);

/** @param {Following} following */
export const undoButton = ({ notebook, act }) =>
  el("button", { "data-do": "undo", disabled: !canUndo(notebook), onClick: () => act(undone) }, t("undo"));

/** Why the last request or action came to nothing. @param {Following} following */
export const failures = ({ error, retry, notice }) => [
  error &&
    warning(
      refusalText(error),
      error.code !== "record" && el("button", { "data-do": "retry", onClick: retry }, t("retry")),
    ),
  notice && warning(notice),
];

/** The line that is being corrected or inserted before, or else the last event. @param {Following} following @param {Api.CompanionAnswer} answer @param {Scene} scene */
function context({ notebook: { edit }, act }, answer, scene) {
  if (!edit) {
    const told = sentences(scene, answer.events.slice(-1)).map((text) => el("li", null, text));
    return el("ul.recent", { "aria-live": "polite" }, told);
  }
  const line = answer.lines.find(({ number }) => number === edit.line);
  const values = { line: edit.line, text: line ? lineText(line, scene) : "" };
  return el(
    ".title.editing",
    null,
    el("p", { role: "status" }, t(edit.replaces ? "companion.correcting" : "companion.inserting", values)),
    el("button", { "data-do": "cancel", onClick: () => act(withoutEdit) }, t("cancel")),
  );
}

/** @param {Api.CompanionAnswer} answer @param {Scene} scene */
function promptText({ asking, offered }, scene) {
  if (!asking) return t("status.over");
  return offered.length ? t(`ask.${asking[0]}`, { name: ownerName(asking[1], scene) }) : t("companion.stuck");
}

/** @param {Following} following @param {Api.CompanionAnswer} answer @param {Scene} scene @param {(number: number) => void} chooseLine */
export function dock(following, answer, scene, chooseLine) {
  const { notebook, knowsPlace, isBusy, act } = following;
  const fault = knowsPlace ? answer.fault : null;
  const mend =
    fault && el("button", { "data-do": "mend", onClick: () => chooseLine(fault.line) }, t("companion.mend"));
  const prompt = fault ? t("companion.fault") : knowsPlace && promptText(answer, scene);
  const taps = [...notebook.taps, ...notebook.waiting];
  return el(
    "section.dock",
    { "aria-label": t("controls"), "aria-busy": isBusy, "data-events": answer.events.length },
    failures(following),
    notebook.refused.length > 0 &&
      warning(t("companion.refused", { taps: tapsText(notebook.refused, scene) })),
    fault && warning(faultText({ ...fault, names: answer.names, bots: answer.bots }), mend),
    (!fault || notebook.edit) && context(following, answer, scene),
    el(".title", null, el("p.prompt", { id: "prompt", tabIndex: -1 }, prompt), undoButton(following)),
    taps.length > 0 && el("p.tapped", null, tapsText(taps, scene)),
    pad(knowsPlace ? answer : { ...answer, offered: [] }, scene, (tap) =>
      act((before) => tapped(before, tap)),
    ),
  );
}
