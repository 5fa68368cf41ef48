import { useEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { el, icon, iconButton, select } from "../dom.js";
import { LANGUAGES, language, setLanguage, t } from "../i18n.js";
import { checkServer } from "../network/reachability.js";
import { useInbox, waitingTables } from "../player/inbox.js";
import { link } from "../router.js";
import { SoundSwitch } from "../sound/switch.js";
import { recall, remember } from "../storage.js";
import { useToast } from "./notice.js";

const ICON = new URL("../../icon.svg", import.meta.url).href;

export function applyTheme() {
  const theme = recall("theme", "system");
  document.documentElement.dataset.theme = theme;
  // The browser's own bars take the page's colour.
  for (const colour of document.querySelectorAll("meta[name=theme-color]")) {
    const own = colour.getAttribute("data-for");
    const chosen = own === theme ? "all" : "not all";
    colour.setAttribute("media", theme === "system" ? `(prefers-color-scheme: ${own})` : chosen);
  }
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  remember("theme", document.documentElement.dataset.theme === other ? "system" : other);
  applyTheme();
}

/** The page's own title, and how many other games wait for the player. */
export const tab = { title: "", waiting: 0 };

/** @param {Partial<typeof tab>} change */
export function setTab(change) {
  const { title, waiting } = Object.assign(tab, change);
  document.title = `${waiting ? `(${waiting}) ` : ""}${title ? `${title} · ` : ""}tilesleuth`;
}

/** @param {string} title */
export function useTitle(title) {
  useEffect(() => setTab({ title }), [title]);
}

/** How many games wait for the player, apart from one that is on this page. It goes into the tab's title too. */
function useWaitingElsewhere() {
  const waiting = waitingTables(useInbox());
  const elsewhere = waiting.filter(({ code }) => location.pathname !== `/t/${code}`).length;
  useEffect(() => setTab({ waiting: elsewhere }), [elsewhere]);
  return elsewhere;
}

/** @param {{ redraw: () => void }} props */
export function Header({ redraw }) {
  const [toast, warn] = useToast();
  const waiting = useWaitingElsewhere();
  const count =
    waiting > 0 &&
    el("span.count", { role: "img", "aria-label": t("waiting_games", { count: waiting }) }, waiting);
  return el(
    "header.top",
    null,
    link(
      "a.brand",
      "/",
      el("img", { src: ICON, alt: "", width: 28, height: 28 }),
      count,
      el("span", null, "tilesleuth"),
    ),
    select({ "aria-label": t("language"), id: "language" }, Object.entries(LANGUAGES), language, (code) =>
      setLanguage(code, true).then(redraw, () => {
        warn(t("language.failed"));
        checkServer();
      }),
    ),
    h(SoundSwitch, null),
    iconButton("theme", t("theme"), { id: "theme", onClick: switchTheme }),
    link("a.button.icon.to-profile", "/me", icon("player"), el("span.unseen", null, t("profile.own"))),
    toast,
  );
}
