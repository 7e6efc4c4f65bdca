import { checkOptions, NOT_NEGATIVE, type Range, readNumber, readOptionalNumber } from '../../base/check.js';
import type { ChipOptions } from '../../runtime/cues.js';

export interface CrumbleOptions {
  /** Between the particles that fill a chunk. Default 0.06. */
  spacing?: number;
  /** Seconds until they are gone. Default 3. */
  lifetime?: number;
  /** The last seconds of that, in which they shrink away. Default 1. */
  fadeTime?: number;
  /** As in `0xff8800`. Default: the substance's. */
  color?: number;
}

export const COLORS: Range = { min: 0, max: 0xffffff, integer: true };
export const COUNTS: Range = { min: 0, max: 1e6, integer: true };

/** The part that chips, crumbs and any other particles share. */
export function readLook(name: string, options: Omit<ChipOptions, 'count'>): Omit<ChipOptions, 'count'> {
  return {
    lifetime: readOptionalNumber(`${name}.lifetime`, options.lifetime, { min: 0, max: 1e4 }),
    fadeTime: readOptionalNumber(`${name}.fadeTime`, options.fadeTime, NOT_NEGATIVE),
    color: readOptionalNumber(`${name}.color`, options.color, COLORS),
  };
}

export function readChips(options: boolean | ChipOptions = true): ChipOptions {
  if (typeof options === 'boolean') return options ? {} : { count: 0 };
  checkOptions('chips', options, ['count', 'lifetime', 'fadeTime', 'color']);
  return { count: readOptionalNumber('chips.count', options.count, COUNTS), ...readLook('chips', options) };
}

export function readCrumbleParticles(
  given: boolean | CrumbleOptions = false,
): (CrumbleOptions & { spacing: number }) | undefined {
  if (given === false) return undefined;
  const options = given === true ? {} : given;
  checkOptions('crumbleParticles', options, ['spacing', 'lifetime', 'fadeTime', 'color']);
  const spacing = readNumber('crumbleParticles.spacing', options.spacing ?? 0.06, { min: 0.001 });
  return { spacing, ...readLook('crumbleParticles', options) };
}
