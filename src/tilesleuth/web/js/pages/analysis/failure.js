// Saying why a request came to nothing.

import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { failure } from "../../parts/study.js";
import { link } from "../../router.js";

/** In place of a board that cannot be shown. @param {Refusal} error @param {() => void} retry */
export const failurePage = (error, retry) =>
  el(
    ".page.learn",
    null,
    el("h1", null, t("analysis")),
    failure(error, retry),
    link("a.button", "/analysis", t("analysis.new")),
  );
