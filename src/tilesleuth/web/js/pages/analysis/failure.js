// Saying why a request came to nothing.

import { el } from "../../dom.js";
import { refusalText } from "../../faults.js";
import { t } from "../../i18n.js";
import { link } from "../../router.js";

/** Asking again would get these refusals again. */
const FINAL = ["record", "malformed", "too_large"];

/** @param {Refusal} error @param {() => void} retry */
export const failure = (error, retry) =>
  el(
    "p.warning",
    { role: "alert" },
    el("span", null, refusalText(error)),
    !FINAL.includes(error.code) && el("button", { "data-do": "retry", onClick: retry }, t("retry")),
  );

/** In place of a board that cannot be shown. @param {Refusal} error @param {() => void} retry */
export const failurePage = (error, retry) =>
  el(
    ".page.learn",
    null,
    el("h1", null, t("analysis")),
    failure(error, retry),
    link("a.button", "/analysis", t("analysis.new")),
  );
