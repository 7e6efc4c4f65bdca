import { checkOptions, isObject, NOT_NEGATIVE, type Range, readChoice, readNumber } from '../base/check.js';

/** What an object is made of. */
export interface Substance {
  /** In kg/m³. */
  density: number;
  /** Joules to open one square meter of crack. Above laboratory values, since a real hit also grinds and heats. */
  toughness: number;
  /** The speed, in m/s, at which an object can hit solid ground unharmed. */
  safeSpeed: number;
  friction: number;
  restitution: number;
}

export const SUBSTANCES = {
  glass: { density: 2500, toughness: 120, safeSpeed: 2, friction: 0.45, restitution: 0.15 },
  ceramic: { density: 2400, toughness: 350, safeSpeed: 2.2, friction: 0.6, restitution: 0.12 },
  wood: { density: 600, toughness: 2500, safeSpeed: 5, friction: 0.6, restitution: 0.2 },
  brick: { density: 1900, toughness: 1500, safeSpeed: 2.5, friction: 0.8, restitution: 0.05 },
  concrete: { density: 2400, toughness: 4000, safeSpeed: 3, friction: 0.8, restitution: 0.05 },
  stone: { density: 2700, toughness: 6000, safeSpeed: 3.5, friction: 0.7, restitution: 0.08 },
  ice: { density: 917, toughness: 150, safeSpeed: 1.8, friction: 0.05, restitution: 0.1 },
  metal: { density: 7850, toughness: 300_000, safeSpeed: 15, friction: 0.5, restitution: 0.2 },
} satisfies Record<string, Substance>;

export type SubstanceName = keyof typeof SUBSTANCES;

export const DEFAULT_SUBSTANCE: SubstanceName = 'concrete';

const RANGES: Record<keyof Substance, Range> = {
  density: { above: 0, max: 1e9 },
  toughness: { above: 0, max: 1e30 },
  safeSpeed: NOT_NEGATIVE,
  friction: NOT_NEGATIVE,
  restitution: { min: 0, max: 1 },
};

/** A substance by its name, or some values over those of `base`, which is concrete unless given. */
export type SubstanceOption = SubstanceName | (Partial<Substance> & { base?: SubstanceName });

export function readSubstance(option: SubstanceOption = DEFAULT_SUBSTANCE): Substance & { name: SubstanceName } {
  const names = Object.keys(SUBSTANCES) as SubstanceName[];
  const keys = Object.keys(RANGES) as (keyof Substance)[];
  if (!isObject(option)) return readSubstance({ base: readChoice('substance', option, names) });
  checkOptions('substance', option, ['base', ...keys]);
  const name = readChoice('substance.base', option.base ?? DEFAULT_SUBSTANCE, names);
  const substance = { ...SUBSTANCES[name], name };
  for (const key of keys) substance[key] = readNumber(`substance.${key}`, option[key] ?? substance[key], RANGES[key]);
  return substance;
}
