import { useEffect, useRef } from "../../../vendor/hooks.js";
import { cuesBetween } from "../../sound/cues.js";
import { cue, prepareSound } from "../../sound/output.js";

/** Sounds each step's hit, miss or win. The turn needs no sound, since the learner never waits. @param {Api.GuideAnswer} guide */
export function useGuideSounds(guide) {
  const last = useRef(guide);
  useEffect(() => {
    const cues = cuesBetween(last.current, guide, guide.seat === null ? [] : [guide.seat]);
    last.current = guide;
    prepareSound();
    cue(...cues.map((one) => one.cue).filter((name) => name !== "turn"));
  }, [guide]);
}
