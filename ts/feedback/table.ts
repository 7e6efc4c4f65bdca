import { readDepthSwitches } from '../assets/hit-points.js';
import { checkOptions, invalid, NOT_NEGATIVE, POSITIVE, readNumber, readOptionalNumber } from '../base/check.js';
import { type Effect, type ParticleEffect, readEffect } from '../debris/particles/emit.js';
import type { Cue } from '../runtime/cues.js';

/** What is heard and seen of one kind of event, on one substance, from some strength up. */
export interface FeedbackRow {
  /** `'hit'`, `'break'`, `'crumble'`, `'roll'`, `'scrape'`, or a name of your own. */
  event: string;
  /** A substance or a surface. Default: any that has no row of its own. */
  substance?: string;
  /** In joules, or in m/s for rolling and scraping. Default 0. */
  minStrength?: number;
  /** Below this strength, it is quieter and throws fewer particles. Default: always in full. */
  fullStrength?: number;
  /** Default: silence. */
  sound?: string;
  /** Default 1. */
  volume?: number;
  /** As a rate of playback. Default 1. */
  pitch?: number;
  /** How long the sound holds its voice. Default, and at most: the setting `feedback.maxVoiceSeconds`. */
  seconds?: number;
  /** How many of this row's sounds play at once. Default 4. */
  voices?: number;
  /** For rolling and scraping, `count` is for each second. */
  effect?: ParticleEffect | readonly ParticleEffect[];
  /** A switch for each depth of the chunk tree. Those left out are on. */
  depths?: readonly boolean[];
}

export interface Row extends Omit<FeedbackRow, 'effect'> {
  minStrength: number;
  volume: number;
  pitch: number;
  seconds: number;
  voices: number;
  effects: Effect[];
}

export function readName(name: string, value: unknown): string {
  if (typeof value !== 'string' || value === '') throw invalid(name, 'a name', value);
  return value;
}

export function readRows(rows: readonly FeedbackRow[]): Row[] {
  if (!Array.isArray(rows)) throw invalid('rows', 'an array', rows);
  return rows.map((row: FeedbackRow, index) => {
    const name = `rows[${index}]`;
    checkOptions(name, row, [
      'event',
      'substance',
      'minStrength',
      'fullStrength',
      'sound',
      'volume',
      'pitch',
      'seconds',
      'voices',
      'effect',
      'depths',
    ]);
    return {
      event: readName(`${name}.event`, row.event),
      substance: row.substance === undefined ? undefined : readName(`${name}.substance`, row.substance),
      sound: row.sound === undefined ? undefined : readName(`${name}.sound`, row.sound),
      minStrength: readNumber(`${name}.minStrength`, row.minStrength ?? 0, NOT_NEGATIVE),
      fullStrength: readOptionalNumber(`${name}.fullStrength`, row.fullStrength, POSITIVE),
      volume: readNumber(`${name}.volume`, row.volume ?? 1, { min: 0, max: 100 }),
      pitch: readNumber(`${name}.pitch`, row.pitch ?? 1, { above: 0, max: 100 }),
      seconds: readOptionalNumber(`${name}.seconds`, row.seconds, POSITIVE) ?? Infinity,
      voices: readNumber(`${name}.voices`, row.voices ?? 4, { min: 0, integer: true }),
      effects: [row.effect ?? []].flat().map((effect) => readEffect(`${name}.effect`, effect)),
      depths: row.depths === undefined ? undefined : readDepthSwitches(`${name}.depths`, row.depths),
    };
  });
}

/** Of the rows that fit, one for the substance itself comes first, and then the one with the highest least strength. */
export function findRow(rows: readonly Row[], { event, substance, strength }: Cue): Row | undefined {
  let best: Row | undefined;
  for (const row of rows) {
    if (row.event !== event || row.minStrength > strength || (row.substance ?? substance) !== substance) continue;
    const isAsExact = !best || !row.substance === !best.substance;
    if (isAsExact ? row.minStrength >= (best?.minStrength ?? 0) : row.substance) best = row;
  }
  return best;
}
