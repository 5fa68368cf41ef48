import { useLayoutEffect } from "../../vendor/hooks.js";

/**
 * Keeps the keyboard focus from being lost when a render removes or disables the focused button.
 * The focus then goes to the first button marked `data-takes-focus`, or else to the prompt.
 */
export function useFocusKeeper() {
  const before = document.activeElement;
  useLayoutEffect(() => {
    const wanted = document.querySelector("[data-takes-focus]:enabled");
    // A dialog that closes has already given the focus back to the button that opened it.
    const isElsewhere = document.activeElement !== before && document.activeElement !== document.body;
    const lost = before && !isElsewhere && (!before.isConnected || before.matches(":disabled"));
    if (lost || (wanted && before?.id === "prompt")) {
      /** @type {HTMLElement | null} */ (wanted ?? document.getElementById("prompt"))?.focus({
        preventScroll: true,
      });
    }
  });
}
