// Keeps the page and the server in step with the notebook.

import { useLayoutEffect, useRef, useState } from "../../../vendor/hooks.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { api, useApi } from "../../network/requests.js";
import {
  advanced,
  finishesLine,
  isInThisTab,
  readNotebook,
  replaced,
  requestOf,
  settled,
  storeNotebook,
} from "./notebook.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */
/** @typedef {ReturnType<typeof useFollowing>} Following */

const ROUTE = "/api/study/companion";

/** @param {unknown} one @param {unknown} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A file with this line is meant as a record, so it is taken even with a fault, which the user can then mend. */
const GAME_LINE = /^\W*game\s*:/im;

/** The notebook, the server's latest answer about it, and the ways to change it. */
export function useFollowing() {
  const notebook = readNotebook();
  const request = requestOf(notebook);
  const latest = useRef(
    /** @type {{ request: Api.CompanionRequest, answer: Api.CompanionAnswer } | null} */ (null),
  );
  if (!request.record) latest.current = null;
  const isWanted = request.record && !isSame(latest.current?.request, request);
  const { data, error, retry } = useApi(isWanted ? ROUTE : null, { body: request });
  if (data) latest.current = { request, answer: data };
  const { request: answered, answer } = latest.current ?? {};
  const isCurrent = isSame(answered, request);

  // A notice is about the notebook as it stood then, and goes with the next change.
  const [notice, setNotice] = useState({ text: "", about: notebook });
  const tell = (/** @type {string} */ text) => setNotice({ text, about: readNotebook() });
  const imports = useRef(0);
  const [isImporting, setImporting] = useState(false);

  // What was being entered when the page was last left goes on here.
  useLayoutEffect(() => {
    if (notebook.typed !== null || notebook.taps.length || notebook.waiting.length)
      storeNotebook(settled(notebook));
  }, []);
  useLayoutEffect(() => {
    const stored = readNotebook();
    // A correction that is being typed is a copy of the notes, so no line is added until it is in them.
    const mayAdvance = isSame(answered, requestOf(stored)) && isInThisTab(stored) && stored.typed === null;
    const next = mayAdvance && answer && advanced(stored, answer);
    if (!next) return;
    if (finishesLine(stored, answer) && !next.edit) latest.current = { request: requestOf(next), answer };
    storeNotebook(next);
  });

  /** Stores a change, unless the user chose it while looking at notes that another tab had changed. @param {(notebook: Notebook) => Notebook} change */
  const store = (change) => {
    if (!isSame(readNotebook(), notebook)) return tell(t("companion.other_tab"));
    storeNotebook(change({ ...notebook, refused: [] }));
    tell("");
  };

  /** The server reads the file first, so that one which is no record replaces nothing. @param {string} text */
  const importNotes = async (text) => {
    const number = ++imports.current;
    setImporting(true);
    const refusal = await api(ROUTE, { body: { record: text } }).then(
      () => null,
      (/** @type {Refusal} */ refused) => refused,
    );
    if (number !== imports.current) return;
    setImporting(false);
    const isUnreadable = refusal?.code === "record";
    if (refusal && !(isUnreadable && GAME_LINE.test(text.normalize("NFKC")))) {
      const cause = isUnreadable ? t("companion.no_record") : refusalText(refusal);
      return tell(t("companion.not_imported", { cause }));
    }
    storeNotebook(replaced(settled(readNotebook()), text));
    tell("");
  };

  return {
    notebook,
    /** The latest answer, which may be to an earlier request. */
    answer,
    /** Whether that answer is about the present version of the notes. */
    knowsNotes: answered?.record === request.record,
    /** Whether it is about the place in them where the next line goes. */
    knowsPlace: isSame(answered?.edit, request.edit),
    isBusy: !error && (!isCurrent || Boolean(answer && advanced(notebook, answer))),
    error,
    retry,
    notice: isSame(notice.about, notebook) ? notice.text : "",
    /** Makes a change, after any correction that was being typed. @param {(notebook: Notebook) => Notebook} change */
    act: (change) => store((before) => change(settled(before))),
    type: (/** @type {string} */ typed) => store((before) => ({ ...before, typed })),
    finishTyping: () => storeNotebook(settled(readNotebook())),
    importNotes,
    isImporting,
  };
}
