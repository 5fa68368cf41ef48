import { useCallback, useRef, useState } from "../vendor/hooks.js";

/** A function that renders the component again, for when something has changed that is neither its state nor stored. */
export function useRedraw() {
  const [, setRenders] = useState(0);
  return useCallback(() => setRenders((count) => count + 1), []);
}

/** A value, or while it is missing the last one that was there. @template T @param {T | null | undefined} value */
export function useLatest(value) {
  const latest = useRef(value);
  latest.current = value ?? latest.current;
  return latest.current;
}
