import { el } from "../../dom.js";
import { t } from "../../i18n.js";
import { isEnding } from "../../parts/endings.js";
import { logPanel } from "../../parts/log.js";
import { badge } from "../../parts/seat.js";
import { speechBubble } from "../../parts/speech-bubble.js";
import { Board } from "./board.js";
import { controls } from "./controls.js";
import { pencilButton, pencilControls } from "./pencil.js";
import { sentence } from "./sentences.js";
import { strip } from "./tile.js";

/** A guess names its tile by position, so it follows the tile past later placements. @param {DaVinciEvent} event @param {DaVinciScene} scene */
function retell(event, scene) {
  if (event.kind !== "guesses") return sentence(event, scene);
  let { index } = event;
  for (const later of scene.events.slice(scene.events.indexOf(event)))
    if (later.kind === "places" && later.seat === event.target && later.index <= index) index++;
  return sentence({ ...event, index }, scene);
}

/** @param {{ scene: DaVinciScene }} props */
function Aside({ scene }) {
  const entries = scene.events.map(
    (event, index) =>
      event.kind !== "holds" &&
      el(
        "li",
        { key: index, is: { strong: event.kind === "guesses" || isEnding(event) } },
        "seat" in event && badge(event.seat),
        sentence(event, scene),
      ),
  );
  const jokerTried = scene.position.rows.flat().some((slot) => !slot.face_up && slot.misses.includes("-"));
  const legend = el(
    "p.legend",
    null,
    t("dv.key"),
    el("span", null, el("span.turn", null, t("dv.turn", { turn: 3 })), t("dv.key.turn")),
    el("span", null, el("span.turn.is-newest", null, t("dv.turn", { turn: 5 })), t("dv.newest")),
    el("span", null, el("s", null, "7"), t("dv.key.tried")),
    jokerTried && el("span", null, el("s", null, t("dv.joker.short")), t("dv.joker")),
    scene.pencil && el("span", null, t("dv.key.pencil")),
  );
  return [legend, logPanel(entries)];
}

/**
 * The last event, preceded by a guess among the four events before it, or else by the event before it. A guess is left
 * out once a placement has moved its tile, since it names the tile by its position.
 * @param {DaVinciScene} scene
 */
function recent(scene) {
  const latest = scene.events.slice(-5);
  const guess = latest.slice(0, -1).findLast((event) => event.kind === "guesses");
  const stands =
    guess &&
    !latest
      .slice(latest.indexOf(guess))
      .some((event) => event.kind === "places" && event.seat === guess.target && event.index <= guess.index);
  const told = stands ? [guess, ...latest.slice(-1)] : latest.slice(-2);
  return told.flatMap((event) => sentence(event, scene) ?? []);
}

/** @type {GameModule<Api.DaVinciPosition, DaVinciEvent>} */
export const davinci = {
  Board,
  Aside,
  controls,
  pencil: { button: pencilButton, controls: pencilControls },
  sentence,
  retell,
  recent,
  isOut: (position, seat) => position.out[seat],
  isAttempt: (event) => event.kind === "guesses",
  art: () => strip("B? W2* W? B6* W? B-* W9* B?"),
  lessons: () => [
    [strip("W? B? B? W?"), strip("B1 B4 W4 W9")],
    [strip("B1 B4 W4 B6! W9")],
    [speechBubble("3? ✓"), strip("W? B3*! B? W?")],
    [speechBubble("8? ✗"), strip("B1*! B4 W4 B6 W9")],
    [strip("B1* W-! B4 W4 B6 W9")],
    [strip("W0* B3* B7* W8* W11*")],
  ],
};
