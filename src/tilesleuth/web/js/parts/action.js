import { useRef, useState } from "../../vendor/hooks.js";
import { refusalText } from "../faults.js";
import { useToast } from "./notice.js";

/**
 * Runs requests that a tap asks for, one at a time, and tells the user of any refusal.
 * `run` resolves to whether the work was done. `busy` is the name of the work that is under way.
 */
export function useAction() {
  const [toast, warn] = useToast();
  const [busy, setBusy] = useState(/** @type {string | null} */ (null));
  const isRunning = useRef(false);
  const run = async (/** @type {string} */ name, /** @type {() => Promise<unknown>} */ work) => {
    if (isRunning.current) return false;
    isRunning.current = true;
    setBusy(name);
    try {
      await work();
      return true;
    } catch (error) {
      if (error instanceof Error) throw error;
      warn(refusalText(/** @type {Refusal} */ (error)));
      return false;
    } finally {
      isRunning.current = false;
      setBusy(null);
    }
  };
  /** The properties of a button that runs some work. */
  const button = (/** @type {string} */ name, /** @type {() => Promise<unknown>} */ work) => ({
    "data-do": name,
    "aria-busy": busy === name,
    onClick: () => run(name, work),
  });
  return { toast, warn, busy, run, button };
}
