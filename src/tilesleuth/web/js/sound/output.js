// Sound and vibration for any page: call `cue("hit")`. It does nothing where the user or the browser does not allow it.

import { recall, remember } from "../storage.js";
import { playTune } from "./tones.js";

/** @typedef {import("./tones.js").Cue} Cue */

/** Milliseconds of vibration and of rest, in turn. @type {Record<Cue, number[]>} */
const VIBRATIONS = {
  turn: [60, 90, 60],
  hit: [35],
  miss: [140],
  won: [40, 70, 40, 70, 40, 70, 160],
  end: [240],
};
/** From the start of one cue to that of the next, when several come together. */
const SPACING_MS = 450;
/** Time for the audio thread to get ready, so that the start of a sound is not cut off. */
const LEAD_MS = 30;
/** A sound that the browser holds back for longer than this is dropped, so that it cannot play at some later tap. */
const LATEST_MS = 500;

/** @type {AudioContext | null} */
let audio = null;
let wasTouched = false;

/** Fires `change` when the switch is turned, here or in another tab, and `ready` when this tab may well be heard. */
export const soundEvents = new EventTarget();

export const isSoundOn = () => recall("sound", true);

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on);
  if (on) cue("turn");
  else audio?.suspend().catch(() => {});
  soundEvents.dispatchEvent(new Event("change"));
}

/** Whether the browser lets this tab sound or vibrate. Most allow that only after a tap or a key press. */
export const canBeHeard = () => wasTouched || audio?.state === "running";

/** Gets ready for cues that will come without a tap. @returns {Promise<void>} which may never settle */
export async function prepareSound() {
  if (!isSoundOn() || !globalThis.AudioContext) return;
  try {
    if (!audio) {
      audio = new AudioContext();
      audio.onstatechange = () => audio?.state === "running" && soundEvents.dispatchEvent(new Event("ready"));
    }
    if (audio.state !== "running") await audio.resume();
  } catch {
    // There is no audio device, or a phone call has it. The next tap tries again.
  }
}

/** Plays cues, one after the other. @param {Cue[]} cues */
export async function sound(cues) {
  if (!isSoundOn() || !cues.length) return;
  const asked = performance.now();
  if (audio?.state !== "running") await prepareSound();
  if (audio?.state !== "running" || performance.now() - asked > LATEST_MS) return;
  const now = audio.currentTime;
  for (const [index, name] of cues.entries())
    playTune(audio, name, now + (LEAD_MS + index * SPACING_MS) / 1000);
}

/** Vibrates in step with `sound`. A null stands for a cue that is only heard. @param {(Cue | null)[]} cues */
export function vibrate(cues) {
  if (!isSoundOn() || !wasTouched || document.hidden || !cues.some(Boolean)) return;
  const pattern = cues.flatMap((name) => {
    const pulses = name ? VIBRATIONS[name] : [0];
    return [...pulses, Math.max(0, SPACING_MS - pulses.reduce((sum, time) => sum + time))];
  });
  navigator.vibrate?.(pattern.slice(0, -1));
}

/** Sounds and vibrates, if the switch is on. @param {...Cue} cues */
export function cue(...cues) {
  sound(cues);
  vibrate(cues);
}

/** iOS starts audio only within a gesture, and needs another after each interruption. @param {Event} event */
function onGesture(event) {
  if (!event.isTrusted || navigator.userActivation?.hasBeenActive === false) return;
  wasTouched = true;
  if (audio) prepareSound();
  soundEvents.dispatchEvent(new Event("ready"));
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, onGesture, { capture: true });
document.addEventListener("visibilitychange", () => audio && !document.hidden && prepareSound());
addEventListener(
  "storage",
  ({ key }) => key === "tilesleuth.sound" && soundEvents.dispatchEvent(new Event("change")),
);
