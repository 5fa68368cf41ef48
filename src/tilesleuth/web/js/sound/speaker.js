// Of the tabs that show one table, only one sounds: the one that was used last.
//
// They agree on it through the storage, ahead of any sound. Web Locks would be simpler, but are missing on plain http.

import { recall, remember } from "../storage.js";
import { canBeHeard, soundEvents } from "./output.js";

const THIS_TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
/** A tab that is killed leaves its entry behind, so the list is cut to this length. */
const MOST_TABLES = 20;

/** @returns {{ code: string, tab: string }[]} */
const speakers = () => recall("speakers", []);

/** @param {string} code */
const speakerOf = (code) => speakers().find((speaker) => speaker.code === code)?.tab;

/** @param {string} code */
export const isSpeaker = (code) => speakerOf(code) === THIS_TAB;

/** Has this tab sound for a table whenever it is the best one to, until the signal aborts. @param {string} code @param {AbortSignal} signal */
export function offerToSpeak(code, signal) {
  const others = () => speakers().filter((speaker) => speaker.code !== code);
  const take = () => {
    if (canBeHeard() && !isSpeaker(code))
      remember("speakers", [{ code, tab: THIS_TAB }, ...others()].slice(0, MOST_TABLES));
  };
  const takeIfFree = () => speakerOf(code) || take();
  const takeIfShown = () => (document.hidden ? takeIfFree() : take());
  const giveUp = () => isSpeaker(code) && remember("speakers", others());
  soundEvents.addEventListener("ready", takeIfShown, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || take(), { signal });
  addEventListener("pageshow", takeIfShown, { signal });
  addEventListener("storage", takeIfFree, { signal });
  addEventListener("pagehide", giveUp, { signal });
  signal.addEventListener("abort", giveUp);
  takeIfShown();
}
