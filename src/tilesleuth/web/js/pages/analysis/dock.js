// The analysis board's dock: the chance of winning, the way to enter what comes next, and the steps back and forth.

import { placeAt } from "../../analysis/place.js";
import { el, iconButton } from "../../dom.js";
import { GAMES } from "../../games/index.js";
import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";
import { lineText, ownerName } from "../../parts/line-text.js";
import { pad, tapsText } from "../../parts/pad.js";
import { estimate, failure, percent } from "../../parts/study.js";
import { endingText } from "./play-on.js";

/** @typedef {import("./following.js").Following} Following */
/** @typedef {import("./chances.js").Figures} Figures */

/** The chance of the position, or of the chosen move. @param {Following} following @param {Figures} figures */
function chanceText({ answer, place: { move }, knowsPosition }, { chances, chosen, error }) {
  if (!answer.playable && knowsPosition) return "";
  const value = move ? chosen : chances;
  const shown = value ? estimate(value) : error ? t("analysis.no_figure") : "…";
  const text = t(move ? "analysis.with_move" : "analysis.chance", { chance: shown });
  return move && chosen && chosen.hit !== null
    ? `${text} · ${t("analysis.hits")} ${percent(chosen.hit)}%`
    : text;
}

/** What to enter now, and the buttons for it. @param {Following} following @param {Scene} scene @returns {{ prompt: string, buttons?: Child }} */
function entering({ place, goTo, answer, knowsPosition }, scene) {
  const { asking, offered, move } = answer;
  // The buttons of another position or another move would enter what the user did not mean.
  if (!knowsPosition || move !== place.move) return { prompt: "…" };
  if (!asking) return { prompt: endingText(scene) };
  if (scene.interaction) {
    const { prompt, buttons } = GAMES[scene.game].controls({ ...scene, interaction: scene.interaction });
    const onClick = () => goTo({ ...placeAt(place.record, place.passed), others: true });
    const others =
      !place.draft &&
      offered.some((tap) => tap.startsWith("caller:")) &&
      el("button.plain", { "data-do": "others", onClick }, t("analysis.others"));
    return { prompt, buttons: el(".controls", null, buttons, others) };
  }
  const buttons = pad(answer, scene, (tap) => goTo({ ...place, taps: [...place.taps, tap] }));
  if (move)
    return { prompt: t("analysis.outcome", { move: STUDY[scene.game].moveText(move, scene) }), buttons };
  if (!offered.length) return { prompt: t("analysis.stuck") };
  return { prompt: t(`ask.${asking[0]}`, { name: ownerName(asking[1], scene) }), buttons };
}

/** @param {Api.BoardAnswer} answer @param {Scene} scene */
function lastStep({ passed, legal, events }, scene) {
  if (passed) return legal.length ? t("analysis.all_passed") : t(`analysis.passed.${passed}`);
  return lineText({ text: "", event: events.at(-1) ?? null }, scene);
}

/** @param {Following} following @param {Figures} figures @param {import("./variations.js").Variation} variation @param {Scene} scene */
export function dock(following, figures, { previous, next }, scene) {
  const { place, goTo, answer, knowsPosition, isCurrent, error, retry } = following;
  const { prompt, buttons } = entering(following, scene);
  // Only taps that the server has found to fit are named, since an address can hold any.
  const tapped = place.taps.map((tap, index) => (tap === answer.taps[index] ? tapsText([tap], scene) : "…"));
  /** @param {"previous" | "next"} name @param {typeof next} to */
  const stepButton = (name, to) =>
    iconButton(name, t(`replay.${name}`), {
      "data-do": name,
      "data-repeats": true,
      disabled: !to,
      onClick: () => to && goTo(to),
    });
  return el(
    "section.dock.analysis",
    { "aria-label": t("controls"), "aria-busy": !error && !isCurrent },
    error && failure(error, retry),
    isCurrent && answer.refused && el("p.warning", { role: "alert" }, t("analysis.refused")),
    el("ul.recent", { "aria-live": "polite" }, el("li", null, lastStep(answer, scene))),
    el("p.prompt", { id: "prompt", tabIndex: -1 }, prompt),
    knowsPosition && tapped.length > 0 && el("p.tapped", null, tapped.join(" › ")),
    buttons,
    el(
      ".inline.transport",
      null,
      stepButton("previous", previous),
      el("p.chance", { role: "status" }, chanceText(following, figures)),
      stepButton("next", next),
    ),
  );
}
