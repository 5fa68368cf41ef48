// A review's findings in words.

import { STUDY } from "../../games/study.js";
import { t } from "../../i18n.js";
import { percent } from "../../parts/study.js";

/** @param {Api.ReviewDecision} decision */
export const isFault = ({ verdict }) => verdict !== "fine" && verdict !== "bluff";

/** A difference in winning chances, in whole percentage points. @param {number} share */
export const points = (share) => Math.round(100 * share);

/** The indices of the faults, the costliest first. @param {Api.Review} review */
export const faultsOf = ({ decisions }) =>
  [...decisions.keys()]
    .filter((index) => isFault(decisions[index]))
    .sort((a, b) => decisions[b].cost - decisions[a].cost);

/** Whether a decision is a stake after a pass. That leaves no line, so both are made at one event. @param {Api.Review} review @param {number} index */
export const followsPass = ({ decisions }, index) =>
  decisions[index].move.startsWith("stake") || decisions[index - 1]?.at === decisions[index].at;

/** @param {Api.ReviewAnswer} reviewed @param {number} index the decision's @param {Scene} shown any scene of the game */
export function comment({ review, positions }, index, shown) {
  const decision = review.decisions[index];
  // A move's name depends on the phase in which it was made.
  const position = { ...positions[decision.at], ...(followsPass(review, index) && { phase: "stake" }) };
  const scene = /** @type {Scene} */ ({ ...shown, position });
  const { verdict, hit, win, loss } = decision;
  const [move, best] = [decision.move, decision.best].map((text) => STUDY[scene.game].moveText(text, scene));
  const figures = { best, chance: percent(decision.chance) };
  const said = [t("review.played", { move })];
  if (verdict !== "fine") said.push(t(`verdict.${verdict}`, figures));
  else if (hit !== null) said.push(t(hit ? "review.hit" : "review.miss", figures));
  if (win === null || loss === null) return said.join(" ");
  const chances = { best, win: points(win), best_win: points(win + loss) };
  said.push(isFault(decision) ? t("review.lost", chances) : t("review.sound", chances));
  return said.join(" ");
}

/**
 * The way from the first winning chance to the last, split into the player's slips and all else.
 * If they left the game, it ends at their last decision, since the fall from there was nobody's luck.
 * @param {Api.ReviewAnswer} reviewed
 */
export function balance({ review: { decisions, final_win }, events, seat }) {
  const hasLeft = events.some((event) => event.kind === "resigns" && event.seat === seat);
  const judged = decisions.filter(({ win }) => win !== null);
  if (!judged.length || final_win === null) return null;
  const start = points((judged[0].win ?? 0) + judged[0].cost);
  const end = points(hasLeft ? (judged[judged.length - 1].win ?? 0) : final_win);
  const lost = points(judged.reduce((sum, { cost }) => sum + cost, 0));
  const rest = end - start + lost;
  return [
    hasLeft ? t("review.balance.left", { start, end }) : t("review.balance", { start, end }),
    lost ? t("review.skill", { count: lost }) : t("review.no_slip"),
    t(rest < 0 ? "review.luck_took" : "review.luck_gave", { count: Math.abs(rest) }),
  ].join(" ");
}
