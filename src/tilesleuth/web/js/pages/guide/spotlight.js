import { useLayoutEffect } from "../../../vendor/hooks.js";

/** Lights up parts of the page. The board knows nothing of it, so they are marked after each render. @param {string[]} selectors */
export function useSpotlight(selectors) {
  useLayoutEffect(() => {
    const lit = selectors.flatMap((selector) => [...document.querySelectorAll(`.guide ${selector}`)]);
    for (const element of lit) element.toggleAttribute("data-lit", true);
    return () => {
      for (const element of lit) element.removeAttribute("data-lit");
    };
  });
}
