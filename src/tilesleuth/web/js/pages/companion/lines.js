// The notes line by line: as sentences that can be tapped, and as text.

import { h } from "../../../vendor/preact.js";
import { el, fieldValue } from "../../dom.js";
import { t } from "../../i18n.js";
import { Dialog } from "../../parts/dialog.js";
import { lineText } from "../../parts/line-text.js";
import { corrected, editing, recordOf } from "./notebook.js";

/** @typedef {import("./following.js").Following} Following */

/** @param {string} text */
const linesOf = (text) => text.replace(/\n$/, "").split("\n");

/** The notes with a text field for each line, header included. @param {Following} following @param {number | undefined} faultyLine */
export function textFields({ notebook, answer, knowsNotes, type, finishTyping }, faultyLine) {
  const lines = linesOf(notebook.typed ?? (answer && knowsNotes ? answer.record : recordOf(notebook)));
  const fields = lines.map((line, index) =>
    el(
      "li",
      { key: index },
      el("span", { "aria-hidden": true }, index + 1),
      el("input", {
        value: line,
        onInput: (/** @type {Event} */ event) => type(`${lines.with(index, fieldValue(event)).join("\n")}\n`),
        onChange: finishTyping,
        onBlur: finishTyping,
        "aria-label": t("companion.line", { line: index + 1 }),
        "aria-invalid": faultyLine === index + 1,
        spellcheck: false,
      }),
    ),
  );
  return el("ol.notes-list", null, fields);
}

/** @param {Following} following @param {Api.CompanionAnswer} answer @param {Scene} scene @param {(number: number) => void} choose */
export function notesPanel(following, answer, scene, choose) {
  const faultyLine = following.knowsNotes ? answer.fault?.line : undefined;
  const buttons = answer.lines.map((line) =>
    el(
      "li",
      { key: line.number },
      el("span", null, line.number),
      el(
        "button.entry",
        {
          "data-line": line.number,
          is: { "at-fault": line.number === faultyLine },
          onClick: () => choose(line.number),
        },
        lineText(line, scene),
      ),
    ),
  );
  return el(
    "details.panel",
    null,
    el("summary", { "data-do": "notes" }, t("companion.notes")),
    buttons.length > 0 && [el("p.muted", null, t("companion.notes.help")), el("ol.lines", null, buttons)],
    el(
      "details",
      null,
      el("summary", { "data-do": "as-text" }, t("companion.as_text")),
      textFields(following, faultyLine),
    ),
  );
}

/** What can be done with a line. @param {Following} following @param {Api.CompanionAnswer} answer @param {Scene} scene @param {Api.NotesLine} line @param {() => void} close */
export function lineDialog({ act, knowsNotes, notebook }, answer, scene, line, close) {
  const { number } = line;
  const earlierFault = answer.fault && answer.fault.line < number ? answer.fault : null;
  // Until the server has answered a change, the line's number may be out of date.
  const isSettled = knowsNotes && notebook.typed === null;
  /** @param {string} action @param {boolean} isPossible @param {Parameters<Following["act"]>[0]} change */
  const button = (action, isPossible, change) => {
    const onClick = () => {
      act(change);
      close();
      if (action !== "delete") scrollTo(0, 0);
    };
    return el(
      "button",
      { "data-do": action, disabled: !(isSettled && isPossible), onClick },
      t(`companion.${action}`),
    );
  };
  const rest = linesOf(answer.record).filter((_, index) => index + 1 !== number);
  return h(
    Dialog,
    { title: t("companion.line", { line: number }), close },
    el("p.line-text", null, lineText(line, scene)),
    earlierFault && el("p.muted", null, t("companion.fault_first", { line: earlierFault.line })),
    button("correct", !earlierFault, (before) => editing(before, { line: number, replaces: true })),
    button("insert", !earlierFault, (before) => editing(before, { line: number, replaces: false })),
    button("delete", true, (before) => corrected(before, `${rest.join("\n")}\n`)),
  );
}
