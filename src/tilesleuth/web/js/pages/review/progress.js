import { useEffect, useState } from "../../../vendor/hooks.js";
import { t } from "../../i18n.js";
import { api } from "../../network/requests.js";
import { working } from "../../parts/study.js";

const ASK_EVERY_MS = 600;

/** A random word by which the server knows a review. */
export const newTicket = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36).padStart(7, "0")).join("");

/** How far the server has got with a review. Until it has started, the bar has no value. @param {{ ticket: string }} props */
export function ReviewProgress({ ticket }) {
  const [done, setDone] = useState(/** @type {number | null} */ (null));
  useEffect(() => {
    let timer = 0;
    let isWanted = true;
    const ask = async () => {
      // If this fails, the review's own request tells the user why.
      const answer = await api("/api/study/progress/{ticket}", { path: { ticket } }).catch(() => null);
      if (!isWanted) return;
      if (answer?.done) setDone(answer.done);
      timer = setTimeout(ask, ASK_EVERY_MS);
    };
    timer = setTimeout(ask, ASK_EVERY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [ticket]);
  return working(t("review.working"), done);
}
