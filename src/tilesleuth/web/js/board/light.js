// Lighting the tiles that some words name. The words stand outside the board, which therefore knows nothing of it.

import { useLayoutEffect } from "../../vendor/hooks.js";

/** The tiles of each light that is on. @type {Set<string[]>} */
const lights = new Set();

function mark() {
  const named = [...lights].flat();
  for (const slot of document.querySelectorAll(".board [data-spot]"))
    slot.toggleAttribute("data-named", named.includes(slot.getAttribute("data-spot") ?? ""));
}

/** Lights tiles on the board for as long as it is rendered. @param {{ spots: string[] }} props each such as "P2 3" */
export function Light({ spots }) {
  useLayoutEffect(() => {
    lights.add(spots);
    mark();
    return () => {
      lights.delete(spots);
      mark();
    };
  });
  return null;
}
