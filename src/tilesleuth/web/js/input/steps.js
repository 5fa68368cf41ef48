import { useLayoutEffect } from "../../vendor/hooks.js";
import { PADS } from "./keys.js";

/**
 * Lets the left and right arrow keys step through a game. In a field, on a pad or in a dialog they keep their own work.
 * @param {() => void} back
 * @param {() => void} forward
 */
export function useArrowSteps(back, forward) {
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const step = { ArrowLeft: back, ArrowRight: forward }[event.key];
      const isTaken = /** @type {Element} */ (event.target).closest(`input, select, dialog, ${PADS}`);
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.stopPropagation(); // The key would also move the focus onto a pad.
      step();
    };
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  });
}
