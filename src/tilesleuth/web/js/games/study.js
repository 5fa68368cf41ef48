import { h } from "../../vendor/preact.js";
import { el } from "../dom.js";
import { t } from "../i18n.js";
import { study as code777 } from "./code777/study.js";
import { study as davinci } from "./davinci/study.js";

/** Each game's study module. The cast is safe, since pages give a module only scenes of its own game. */
export const STUDY = /** @type {Record<GameName, StudyModule<Scene, unknown>>} */ (
  /** @type {unknown} */ ({ davinci, code777 })
);

/** @param {Scene} scene */
export const oddsPanel = (scene) =>
  Boolean(scene.odds) &&
  el(
    "section.panel.odds",
    null,
    el("h2", null, t("odds")),
    el("p.muted", null, t("odds.help")),
    h(STUDY[scene.game].Odds, { scene }),
  );
