import { SAMPLE_RATE, soundNames, synthesize } from './synthesis.js';

/** Hits are heard so often that one take would tire the ear. */
const TAKES_OF_A_HIT = 3;

// A buffer belongs to no context, so all players share them.
const made = new Map<string, AudioBuffer[]>();

/** The takes of a default sound, or none if there is no such sound. */
export function defaultTakes(name: string): AudioBuffer[] {
  if (!made.has(name) && soundNames().includes(name)) {
    const takes = Array.from({ length: name.endsWith('-hit') ? TAKES_OF_A_HIT : 1 }, (_, take) => {
      const samples = synthesize(name, take + 1);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(samples, 0);
      return buffer;
    });
    made.set(name, takes);
  }
  return made.get(name) ?? [];
}

/** Makes the default sounds one at a time, between frames, so that none is made at a hit. Returns how to stop. */
export function prepareDefaults(): () => void {
  const left = soundNames().filter((name) => !made.has(name));
  const timer = setInterval(() => {
    const name = left.shift();
    if (name) defaultTakes(name);
    else clearInterval(timer);
  }, 40);
  return () => clearInterval(timer);
}
