import { useEffect, useLayoutEffect } from "../../../vendor/hooks.js";
import { uncover } from "../../dom.js";

/**
 * Lights up parts of the page, and brings them out from under the dock.
 * @param {string[]} selectors
 * @param {string} occasion the page scrolls only when this changes
 */
export function useSpotlight(selectors, occasion) {
  const find = () => selectors.flatMap((selector) => [...document.querySelectorAll(`.guide ${selector}`)]);
  useLayoutEffect(() => {
    const lit = find();
    for (const element of lit) element.toggleAttribute("data-lit", true);
    return () => {
      for (const element of lit) element.removeAttribute("data-lit");
    };
  });
  useEffect(() => {
    scrollTo(0, 0);
    for (const element of find()) if (!element.closest(".dock")) uncover(element);
  }, [occasion]);
}
