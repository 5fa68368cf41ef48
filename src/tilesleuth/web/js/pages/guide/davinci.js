import { oddsAt, study } from "../../games/davinci/study.js";
import { valueName } from "../../games/davinci/tile.js";
import { t } from "../../i18n.js";

const [OWN_ROW, THEIR_ROW] = [".own .row", ".player:not(.own) .row"];
/** The opponent's tiles. @param {...number} positions */
const theirs = (...positions) => positions.map((position) => `${THEIR_ROW} > :nth-child(${position}) .dv`);

/** @type {Record<string, Lesson>} */
const LESSONS = {
  row: { lit: [OWN_ROW] },
  goal: { lit: [THEIR_ROW] },
  draw: { lit: theirs(3) },
  place: { lit: [".gap span"] },
  guess: { lit: theirs(4), hintLit: [...theirs(3, 4), `${OWN_ROW} > :last-child .dv`] },
  risk: { lit: theirs(5), hintLit: theirs(4, 5) },
  miss: { lit: [OWN_ROW] },
  draw_white: { lit: [...theirs(2), '[data-move="draw W"]'] },
  joker: { lit: [".gap span"] },
  other: { lit: theirs(6), hintLit: [...theirs(6), `${THEIR_ROW} s`] },
  tie: { lit: theirs(1), hintLit: theirs(1, 2) },
  last: { lit: theirs(4), hintLit: theirs(3, 4, 5) },
  won: { lit: [] },
};

/** The position of the tile that a guess, or the start of one, is about. @param {string} guess */
const positionOf = (guess) => Number(guess.split(" ")[2]);

/** @type {Tutor<DaVinciScene>} */
export const davinci = {
  lesson: ({ step }) => LESSONS[step],
  whyNot(move, { step, odds }, scene) {
    if (move.startsWith("draw")) return t("guide.davinci.no.colour");
    if (move === "stop") return t(step === "risk" ? "guide.davinci.no.stop" : "guide.davinci.no.stop_sure");
    const reason = study.objection(move, { ...scene, odds }) ?? "";
    return t("guide.davinci.no.value", { value: valueName(move.split(" ")[3]), reason });
  },
  whyNotDraft(draft, { accepted, odds }, scene) {
    const position = positionOf(accepted[0]);
    if (positionOf(draft) === position) return null;
    const count = Object.keys(oddsAt({ ...scene, odds }, "P2", positionOf(draft))?.odds ?? {}).length;
    return t(count > 1 ? "guide.davinci.no.tile" : "guide.davinci.no.tile_later", { count, position });
  },
  whyNotTap(event, _, { position: { phase } }) {
    const target = /** @type {Element} */ (event.target);
    if (phase !== "guess") return { objection: t(`guide.davinci.no.tap.${phase}`) };
    if (target.closest(".own")) return { objection: t("guide.davinci.no.tap.own") };
    return { objection: t("guide.davinci.no.tap.guess") };
  },
  retry: (draft) => draft,
};
