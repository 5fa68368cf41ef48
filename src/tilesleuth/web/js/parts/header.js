import { useEffect } from "../../vendor/hooks.js";
import { el, iconButton, select } from "../dom.js";
import { LANGUAGES, language, setLanguage, t } from "../i18n.js";
import { link } from "../router.js";
import { recall, remember } from "../storage.js";

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme", "system");
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  remember("theme", document.documentElement.dataset.theme === other ? "system" : other);
  applyTheme();
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = `${title} · tilesleuth`;
  }, [title]);
}

/** @param {{ redraw: () => void }} props */
export function Header({ redraw }) {
  return el(
    "header.top",
    null,
    link(
      "a.brand",
      "/",
      el("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 }),
      "tilesleuth",
    ),
    select({ "aria-label": t("language"), id: "language" }, Object.entries(LANGUAGES), language, (code) =>
      setLanguage(code, true).then(redraw, redraw),
    ),
    iconButton("theme", t("theme"), { id: "theme", onClick: switchTheme }),
  );
}
