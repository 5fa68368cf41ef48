// Keeps the server's answer in step with the place on the board.

import { useLayoutEffect, useRef } from "../../../vendor/hooks.js";
import { placeAt } from "../../analysis/place.js";
import { keepVariation } from "../../analysis/trees.js";
import { useApi } from "../../network/requests.js";

/** @typedef {import("../../analysis/place.js").Place} Place */
/** @typedef {ReturnType<typeof useFollowing> & { answer: Api.BoardAnswer }} Following */

/** @param {Place | Api.BoardAnswer} where */
const requestOf = ({ record, passed, move, taps }) => ({ record, passed, move, taps });

/** @param {Place} place @param {Api.BoardAnswer} answer */
const isAbout = (place, answer) => JSON.stringify(requestOf(place)) === JSON.stringify(requestOf(answer));

/** @param {Place} place @param {(place: Place) => void} goTo */
export function useFollowing(place, goTo) {
  const latest = useRef(/** @type {Api.BoardAnswer | null} */ (null));
  const isKnown = latest.current && isAbout(place, latest.current);
  const { data, error, retry } = useApi(isKnown ? null : "/api/study/board", { body: requestOf(place) });
  if (data) latest.current = data;
  const answer = latest.current;
  const isCurrent = Boolean(answer && isAbout(place, answer));

  useLayoutEffect(() => {
    if (!data) return;
    keepVariation(data);
    // The request has finished a line or a pass, or its record is written otherwise than the server writes it.
    if (!isCurrent) goTo({ ...placeAt(data.record), ...requestOf(data) });
  }, [data]);

  return {
    place,
    goTo,
    /** The latest answer, which may be about an earlier place. */
    answer,
    /** Whether it is about the present position. */
    knowsPosition: answer?.record === place.record && answer.passed === place.passed,
    /** Whether it is also about the move and the taps. */
    isCurrent,
    error,
    retry,
  };
}
