import { el } from "../dom.js";
import { t } from "../i18n.js";

/** The game so far, newest first. @param {Child[]} entries oldest first, each a keyed `li` */
export function logPanel(entries) {
  const shown = entries.filter(Boolean).reverse();
  return el(
    "section.panel",
    { is: { "empty-log": !shown.length } },
    el("h2", null, t("log")),
    shown.length
      ? el("ol.log", { tabIndex: 0, "aria-label": t("log") }, shown)
      : el("p.muted", null, t("log.empty")),
  );
}
