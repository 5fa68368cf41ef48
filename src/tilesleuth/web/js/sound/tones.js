// The sounds themselves: a few soft notes each, like those of a marimba.

/** @typedef {"turn" | "hit" | "miss" | "won" | "end"} Cue `end` is for a game that the listener has not won */

/** Pitches in hertz. A phone's speaker gives little of anything lower. */
const [Eb4, G4, A4, C5, E5, G5, A5, C6, E6] = [311.1, 392, 440, 523.3, 659.3, 784, 880, 1046.5, 1318.5];

/**
 * Each cue's pitches, the seconds between its notes, the seconds for which the last one rings, and its volume.
 * @type {Record<Cue, { pitches: number[], step: number, ring: number, volume: number }>}
 */
const TUNES = {
  turn: { pitches: [A5, A5], step: 0.15, ring: 0.4, volume: 0.2 },
  hit: { pitches: [G5, C6, E6], step: 0.055, ring: 0.28, volume: 0.13 },
  miss: { pitches: [G4, Eb4], step: 0.11, ring: 0.28, volume: 0.22 },
  won: { pitches: [C5, E5, G5, C6, E6], step: 0.11, ring: 0.8, volume: 0.17 },
  end: { pitches: [E5, C5, A4], step: 0.19, ring: 0.7, volume: 0.18 },
};

/** A note's partials. Each has a multiple of the pitch, and a share of the volume and of the length. */
const PARTIALS = [
  { multiple: 1, volume: 1, length: 1 },
  { multiple: 2, volume: 0.22, length: 0.6 },
  { multiple: 4, volume: 0.08, length: 0.25 },
];
const NOTE_LENGTH = 0.3;
/** A note rises from silence and returns to it in this time, since a sudden edge is heard as a click. */
const EDGE = 0.008;

/** @param {BaseAudioContext} audio @param {number} pitch @param {number} volume @param {number} start @param {number} length */
function tone(audio, pitch, volume, start, length) {
  const [oscillator, envelope] = [audio.createOscillator(), audio.createGain()];
  oscillator.frequency.value = pitch;
  envelope.gain.value = 0;
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + EDGE);
  envelope.gain.exponentialRampToValueAtTime(volume / 100, start + length - EDGE);
  envelope.gain.linearRampToValueAtTime(0, start + length);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.onended = () => envelope.disconnect();
  oscillator.start(start);
  oscillator.stop(start + length);
}

/** Schedules a cue's sound. @param {BaseAudioContext} audio @param {Cue} cue @param {number} start by the context's clock */
export function playTune(audio, cue, start) {
  const { pitches, step, ring, volume } = TUNES[cue];
  pitches.forEach((pitch, index) => {
    const length = index === pitches.length - 1 ? ring : NOTE_LENGTH;
    for (const part of PARTIALS)
      tone(audio, pitch * part.multiple, volume * part.volume, start + index * step, length * part.length);
  });
}
