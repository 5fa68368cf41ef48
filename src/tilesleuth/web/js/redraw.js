import { useCallback, useState } from "../vendor/hooks.js";

/** A function that renders the component again, for when something has changed that is neither its state nor stored. */
export function useRedraw() {
  const [, setRenders] = useState(0);
  return useCallback(() => setRenders((count) => count + 1), []);
}
