// Where in a review the reader is. It is kept in the tab's history, so that a reload and the Back button find it.

import { useLayoutEffect, useRef, useState } from "../../../vendor/hooks.js";
import { historyValue, queryValue, useHistoryState, useQuery } from "../../router.js";

/**
 * What the page shows: the position after an event, and one of the decisions that were made there. `retry` counts the
 * slip that is being tried again from 1. A value that is not chosen is "".
 * @typedef {{ at: number | "", decision: number | "", retry: number | "" } & import("./retry.js").Attempt} Place
 */
/** @type {Place} */
export const NOWHERE = { at: "", decision: "", retry: "", tried: "", draft: "" };

/** @param {(name: string) => string} keptValue @returns {Place} */
function keptPlace(keptValue) {
  const number = (/** @type {string} */ name) =>
    /^\d+$/.test(keptValue(name)) ? Number(keptValue(name)) : "";
  return {
    at: number("at"),
    decision: number("decision"),
    retry: number("retry"),
    tried: keptValue("tried"),
    draft: keptValue("draft"),
  };
}

/**
 * The reviewed seat and the place. Trying slips again has an entry of its own in the history, so Back leads to the review.
 * @param {boolean} hasAddress false for an uploaded game, which keeps its place in `history.state`
 * @param {number} firstSeat
 */
export function usePlace(hasAddress, firstSeat) {
  const [keptValue, useKeeping] = hasAddress ? [queryValue, useQuery] : [historyValue, useHistoryState];
  const keptSeat = () => /^P[1-5]$/.exec(keptValue("seat"))?.[0] ?? `P${firstSeat + 1}`;
  const [seat, setSeat] = useState(keptSeat);
  const [place, setPlace] = useState(() => keptPlace(keptValue));
  const afterGoingBack = useRef(/** @type {Place | null} */ (null));
  useKeeping({ seat, ...place });
  useLayoutEffect(() => {
    const follow = () => {
      setSeat(keptSeat());
      setPlace(afterGoingBack.current ?? keptPlace(keptValue));
      afterGoingBack.current = null;
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const goTo = (/** @type {Place} */ wanted) => {
    if (place.retry && !wanted.retry && history.state?.followsReview) {
      if (!afterGoingBack.current) history.back();
      afterGoingBack.current = wanted;
      return;
    }
    if (wanted.retry && !place.retry) history.pushState({ ...history.state, followsReview: true }, "");
    setPlace(wanted);
  };
  return { seat, setSeat, place, setPlace: goTo };
}
