import { useLayoutEffect } from "../../vendor/hooks.js";

/** Lets the left and right arrow keys step through a finished game. @param {() => void} back @param {() => void} forward */
export function useArrowSteps(back, forward) {
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const isInField = /** @type {Element} */ (event.target).matches("input, select");
      if (isInField || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === "ArrowLeft") back();
      if (event.key === "ArrowRight") forward();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
