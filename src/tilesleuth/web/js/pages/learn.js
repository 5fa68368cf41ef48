import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { GAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { useTitle } from "../parts/header.js";
import { StartButtons } from "../parts/start.js";
import { link } from "../router.js";

/** @param {{ game: GameName }} props */
export function Learn({ game }) {
  const title = t("titled", { title: t("how_to_play"), name: t(`game.${game}`) });
  useTitle(title);
  const steps = GAMES[game]
    .lessons()
    .map((picture, index) =>
      el(
        "li.panel",
        { key: index },
        el(".felt.art", { "aria-hidden": true }, picture),
        el(
          "div",
          null,
          el("h2", null, `${index + 1}. ${t(`learn.${game}.${index + 1}.title`)}`),
          el("p", null, t(`learn.${game}.${index + 1}`)),
        ),
      ),
    );
  const guide = link("a.button.primary.guide-link", `/guide/${game}`, t("guide.invite"));
  return el(
    ".page.learn",
    null,
    el("h1", null, title),
    guide,
    el("ol", null, steps),
    h(StartButtons, { game }),
  );
}
