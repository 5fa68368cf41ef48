// Ratings, and the names of players outside a game.

import { el } from "../dom.js";
import { t } from "../i18n.js";
import { visibleName } from "../names.js";

/** A question mark says that a rating is provisional. @param {{ rating: number, provisional: boolean }} value */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** The rating after a game, and by how much it has changed. @param {Api.RatingChange} change */
export const ratingChange = ({ before, after, provisional }) =>
  el(
    "span.rating",
    null,
    ratingText({ rating: after, provisional }),
    after !== before &&
      el("b", { is: { gain: after > before } }, ` ${after > before ? "+" : "−"}${Math.abs(after - before)}`),
  );

/** One who has given no name is told apart by the start of their id. @param {{ id: string | null, name: string }} player */
export const plainPlayerName = ({ id, name }) =>
  visibleName(name) || t("player.unnamed", { tag: (id ?? "").slice(0, 4).toUpperCase() });

/** The same, isolated from the direction of the text around it. @param {{ id: string | null, name: string }} player */
export const playerName = (player) => `\u2068${plainPlayerName(player)}\u2069`;
