import { el } from "../dom.js";
import { t, timeText } from "../i18n.js";
import { link } from "../router.js";
import { knownTournaments, titleOf } from "./tournaments.js";

/** The tournaments that this browser knows. @param {{ most?: number, since?: number }} props */
export function KnownTournaments({ most = 50, since = 0 }) {
  const known = knownTournaments()
    .filter(({ at }) => at > since)
    .slice(0, most);
  const line = (/** @type {(typeof known)[0]} */ one) => {
    const facts = [timeText(one.at), one.token && t("club.organiser")].filter(Boolean).join(" · ");
    const text = el("span.text", null, el("strong", null, titleOf(one)), el("span.muted", null, facts));
    return el("li", { key: one.code }, link("a", `/c/${one.code}`, text));
  };
  if (!known.length) return null;
  return el(
    "section.panel.known-tournaments",
    null,
    el("h2", null, t("club.yours")),
    el("ul.game-list", null, known.map(line)),
  );
}
