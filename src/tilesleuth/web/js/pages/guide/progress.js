import { useLayoutEffect, useRef } from "../../../vendor/hooks.js";
import { useApi } from "../../network/requests.js";
import { recall, remember } from "../../storage.js";

/**
 * The learner's place in a guided game. The browser keeps their taps, and the server says where those lead.
 * Until it has answered, `guide` is still the step before, and further taps are ignored.
 * @param {GameName} game
 */
export function useProgress(game) {
  const storageKey = `guide.${game}`;
  const { attempt, taps } = recall(storageKey, { attempt: 0, taps: /** @type {string[]} */ ([]) });
  const { data, error, latest } = useApi("/api/study/guide", { body: { game, taps } });
  const store = (/** @type {{ attempt: number, taps: string[] }} */ place) => remember(storageKey, place);
  const restart = () => store({ attempt: attempt + 1, taps: [] });
  // Someone who finishes, goes elsewhere and comes back wants to play again. A reload still shows the end.
  const onLeaving = useRef(() => {});
  onLeaving.current = () => data?.accepted.length === 0 && restart();
  useLayoutEffect(() => () => onLeaving.current(), []);
  return {
    guide: latest,
    error,
    isWaiting: !data,
    /** Counts the restarts, so that each begins with a clean notepad. */
    attempt,
    advance(/** @type {string} */ tap) {
      if (data) store({ attempt, taps: [...data.taps, tap] });
    },
    restart,
  };
}
