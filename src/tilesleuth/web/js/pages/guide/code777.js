import { markOf, notepadMarks } from "../../games/code777/notepad.js";
import { tileName } from "../../games/code777/tile.js";
import { t } from "../../i18n.js";

const [CARD, NOTEPAD, OWN_RACK] = [".card", ".notepad .grid", ".own .rack"];
/** An opponent's rack, by the number on their badge. @param {number} player */
const rackOf = (player) => `.racks > :nth-child(${player - 1}) .rack`;

/** @type {Record<string, Lesson>} */
const LESSONS = {
  racks: { lit: [OWN_RACK] },
  notepad: { lit: [NOTEPAD] },
  answer: { lit: [CARD, rackOf(3), rackOf(4), OWN_RACK] },
  first: { lit: [rackOf(3), rackOf(4), NOTEPAD], hintLit: [`${rackOf(4)} .black`, CARD, NOTEPAD] },
  pass: { lit: ["[data-move=pass]"] },
  second: { lit: [rackOf(2), rackOf(4), NOTEPAD], hintLit: [".racks .yellow", NOTEPAD] },
  choose: { lit: [".notepad .mark-yes"] },
  wrong_call: { lit: [rackOf(2), ".out-of-play .rack"] },
  third: { lit: [rackOf(2), rackOf(3), NOTEPAD], hintLit: [rackOf(2), rackOf(3), NOTEPAD] },
  call: { lit: [".notepad .mark-yes"], hintLit: [".notepad .mark-yes"] },
  won: { lit: [OWN_RACK] },
};

/** The tiles that some taps ring on the notepad. @param {string[]} taps */
const ringed = (taps) => taps.filter((tap) => tap.startsWith("ring ")).map((tap) => tap.slice(5));

/** The notepad's button that was tapped. A disabled one gets no clicks, so it is found by its place. @param {MouseEvent} event */
function tappedButton({ target, clientX: x, clientY: y }) {
  const buttons = [...document.querySelectorAll(`${NOTEPAD} [data-tile]`)];
  const isAtSpot = (/** @type {Element} */ button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  };
  return buttons.find((button) => button.contains(/** @type {Node} */ (target))) ?? buttons.find(isAtSpot);
}

/** @type {Tutor<Code777Scene>} */
export const code777 = {
  lesson({ step, accepted }, scene) {
    const [tile] = ringed(accepted);
    return { ...LESSONS[step], isMarked: Boolean(tile) && markOf(notepadMarks(scene), tile) === "yes" };
  },
  whyNot(move, { taps }) {
    if (move === "pass") return t("guide.code777.no.pass");
    const tile = ringed(taps).find((held) => !move.includes(held.slice(-1))) ?? "";
    return t("guide.code777.no.code", { tile: tileName(tile), number: tile.slice(-1) });
  },
  whyNotDraft(_, { accepted, odds }) {
    if (!accepted.includes("pass")) return null;
    return t("guide.code777.no.call", { count: Object.keys(/** @type {Code777Odds} */ (odds).codes).length });
  },
  whyNotTap(event, { step, accepted, taps }) {
    const [wanted] = ringed(accepted);
    if (!wanted) return { objection: t("guide.code777.no.tap.buttons") };
    const button = tappedButton(event);
    const tile = button?.getAttribute("data-tile");
    if (!button || !tile) return { objection: t("guide.code777.no.tap.notepad") };
    if (button.matches(":disabled")) return { objection: t("guide.code777.no.seen"), isTry: tile !== wanted };
    if (tile === wanted) return null;
    const reason = ringed(taps).includes(tile)
      ? "known"
      : step === "second" && tile === "yellow7"
        ? "yellow7"
        : step;
    return { objection: t(`guide.code777.no.${reason}`, { tile: tileName(tile) }), isTry: true };
  },
  retry: (draft) => draft && "call",
};
