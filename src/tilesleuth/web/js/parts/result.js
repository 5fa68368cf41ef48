// How a finished game of a table came out.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { endingSentence } from "./endings.js";
import { ratingChange } from "./rating.js";

/** Who won, in a sentence. @param {Api.GameResult} result @param {Scene["names"]} names */
export function headline({ outcome: { winner, reason }, players }, names) {
  if (winner === null) return reason === "aborted" ? t("result.aborted") : t("result.draw");
  const { assisted, credited } = players[winner];
  return t("result.won", { who: names.actor({ seat: winner, stand_in: Boolean(assisted) && !credited }) });
}

/**
 * What else there is to say about the ending.
 * @param {Api.GameResult} result
 * @param {Scene} [end] the game's last moment, which can say who gave up
 * @returns {string[]}
 */
export function remarks({ outcome: { winner, reason }, players }, end) {
  const last = end?.events.at(-1);
  const cause = () =>
    end && last?.kind === "resigns" ? endingSentence(last, end.names) : t(`reason.${reason}`);
  return [
    ...(reason === "played" ? [] : [cause()]),
    ...(winner === null || players[winner].credited ? [] : [t("result.uncounted")]),
  ];
}

/** How a game went for one seat, in a word or two. @param {Api.GameResult} result @param {number} seat */
export function verdict({ outcome: { winner, places }, players }, seat) {
  if (!places) return t("verdict_of_game.aborted");
  if (winner === seat) return t("verdict_of_game.won");
  if (players.length > 2) return t(`place.${places[seat]}`);
  return places[0] === places[1]
    ? t("verdict_of_game.drawn")
    : places[seat] === 1
      ? t("place.1")
      : t("verdict_of_game.lost");
}

/** Whether the places say more than the headline does. @param {Api.GameResult} result */
export const placesMatter = ({ outcome, players }) =>
  (players.length > 2 && outcome.places !== null) ||
  players.some((one) => one.assisted || one.coached || one.rating);

/** The players in the order of their places, with the help that each had. @param {Api.GameResult} result @param {Scene["names"]} names */
export function places({ players }, names) {
  const lines = [...players.entries()]
    .sort(([, a], [, b]) => (a.place ?? 0) - (b.place ?? 0))
    .map(([seat, { place, assisted, coached, rating }]) =>
      el(
        "li",
        { key: seat },
        place !== null && el("b", null, t(`place.${place}`)),
        el("span.name", null, names.all[seat]),
        rating && ratingChange(rating),
        assisted && el("span.tag.away", null, t("result.assisted")),
        coached && el("span.tag", null, t("result.coached")),
      ),
    );
  return el("ul.places", { "aria-label": t("result") }, lines);
}

/** @param {Api.GameResult} result @param {Scene["names"]} names */
export const resultPanel = (result, names) =>
  el(
    "section.panel.result",
    null,
    el("h2", null, t("titled", { title: t("game_number", { number: result.number }), name: t("result") })),
    el("p", null, [headline(result, names), ...remarks(result)].join(" ")),
    places(result, names),
  );
