// All that the user has entered, and the steps that change it. It is stored at every step, and all tabs share it.

import { recall, remember } from "../../storage.js";

const KEPT_VERSIONS = 60;
/** Browsers store a few million characters for a site, so fewer versions of very long notes are kept. */
const KEPT_CHARACTERS = 1_000_000;
const THIS_TAB = Math.random();

/**
 * What has been entered but is not in the notes yet.
 * @typedef {object} Draft
 * @property {string[]} taps the start of a line, which the server is asked about
 * @property {string[]} waiting later taps, which wait for the answer that says whether they fit
 * @property {string[]} refused the taps that were last found not to fit
 * @property {Api.NotesEdit | null} edit where the line goes, if not at the end
 * @property {string[]} parked during an edit, the taps of the half-entered last line
 * @property {string | null} typed the notes with a correction that is being typed
 * @property {number} tab the tab that last stored it. Only that one acts on the server's answers
 */
/** @typedef {Draft & { versions: string[] }} Notebook the versions are those of the notes, newest last */

/** @type {Draft} */
const NO_DRAFT = { taps: [], waiting: [], refused: [], edit: null, parked: [], typed: null, tab: 0 };

/** @param {{ versions: string[] }} notebook */
export const recordOf = ({ versions }) => versions.at(-1) ?? "";

/** @returns {Notebook} */
export function readNotebook() {
  const versions = recall("companion", [""]);
  const { record, draft } = recall("companion.draft", { record: "", draft: NO_DRAFT });
  return { ...NO_DRAFT, ...(record === recordOf({ versions }) && draft), versions };
}

/** @param {Notebook} notebook */
export function storeNotebook({ versions, ...draft }) {
  const kept = versions.slice(-KEPT_VERSIONS);
  while (kept.length > 2 && kept.join("").length > KEPT_CHARACTERS) kept.shift();
  remember("companion", kept);
  remember("companion.draft", { record: recordOf({ versions }), draft: { ...draft, tab: THIS_TAB } });
}

/** @param {Notebook} notebook */
export const isInThisTab = ({ tab }) => tab === THIS_TAB;

/** @param {Notebook} notebook @returns {Api.CompanionRequest} */
export const requestOf = (notebook) => ({
  record: recordOf(notebook),
  taps: notebook.taps,
  edit: notebook.edit,
});

/** The taps of the half-entered last line. @param {Notebook} notebook */
const lastTaps = ({ edit, parked, taps, waiting }) => (edit ? parked : [...taps, ...waiting]);

/** With other notes altogether. @param {Notebook} notebook @param {string} text @returns {Notebook} */
export function replaced(notebook, text) {
  const { versions } = notebook;
  return { ...NO_DRAFT, versions: text === recordOf(notebook) ? versions : [...versions, text] };
}

/** With corrected notes, against which a half-entered line is checked again. @param {Notebook} notebook @param {string} text @returns {Notebook} */
export const corrected = (notebook, text) => ({ ...replaced(notebook, text), waiting: lastTaps(notebook) });

/** With any typed correction in the notes. @param {Notebook} notebook */
export const settled = (notebook) =>
  notebook.typed === null ? notebook : corrected(notebook, notebook.typed);

/** @param {Notebook} notebook @param {string} tap @returns {Notebook} */
export const tapped = (notebook, tap) => ({ ...notebook, waiting: [...notebook.waiting, tap] });

/** @param {Notebook} notebook @param {Api.NotesEdit} edit @returns {Notebook} */
export const editing = (notebook, edit) => ({
  ...NO_DRAFT,
  versions: notebook.versions,
  edit,
  parked: lastTaps(notebook),
});

/** @param {Notebook} notebook */
export const withoutEdit = (notebook) => corrected(notebook, recordOf(notebook));

/** @param {Notebook} notebook */
export const canUndo = ({ versions, taps, waiting, edit, typed }) =>
  versions.length > 1 || taps.length + waiting.length > 0 || edit !== null || typed !== null;

/** One step back: a tap, or else the start of an edit, or else a version. @param {Notebook} notebook @returns {Notebook} */
export function undone(notebook) {
  const { versions, taps, waiting, edit } = notebook;
  if (waiting.length) return { ...notebook, waiting: waiting.slice(0, -1) };
  if (taps.length) return { ...notebook, taps: taps.slice(0, -1) };
  return edit ? withoutEdit(notebook) : { ...NO_DRAFT, versions: versions.slice(0, -1) };
}

/** @param {Notebook} notebook @param {Api.CompanionAnswer} answer */
export const finishesLine = (notebook, answer) => notebook.taps.length > 0 && answer.taps.length === 0;

/** @param {string} text */
const lineCount = (text) => text.trimEnd().split("\n").length;

/** @param {Notebook} notebook @param {Api.CompanionAnswer} answer @returns {Notebook} */
function withFinishedLine(notebook, answer) {
  const { edit, waiting, parked } = notebook;
  const written = replaced(notebook, answer.record);
  if (!edit) return { ...written, waiting };
  // What was forgotten often takes several lines, so inserting goes on until the next old line fits.
  const line = edit.line + lineCount(answer.record) - lineCount(recordOf(notebook));
  if (!edit.replaces && answer.fault?.line === line)
    return { ...written, edit: { ...edit, line }, waiting, parked };
  return { ...written, waiting: parked, refused: waiting };
}

/** The step that the answer to its request allows, if there is one. @param {Notebook} notebook @param {Api.CompanionAnswer} answer @returns {Notebook | null} */
export function advanced(notebook, answer) {
  if (finishesLine(notebook, answer)) return withFinishedLine(notebook, answer);
  const { taps, waiting } = notebook;
  if (!waiting.length) return null;
  if (!answer.offered.includes(waiting[0])) return { ...notebook, waiting: [], refused: waiting };
  return { ...notebook, taps: [...taps, waiting[0]], waiting: waiting.slice(1) };
}
