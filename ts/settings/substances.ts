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
  /** With `stress: true`, the pascals that a bond takes in each way. */
  compression: number;
  tension: number;
  shear: number;
  /** Young's modulus, in pascals. Where substances share a load, the stiffer takes more. */
  stiffness: number;
}

type Strengths = Pick<Substance, 'compression' | 'tension' | 'shear' | 'stiffness'>;

/** From megapascals, and gigapascals for the stiffness. */
function strong(compression: number, tension: number, shear: number, stiffness: number): Strengths {
  return { compression: compression * 1e6, tension: tension * 1e6, shear: shear * 1e6, stiffness: stiffness * 1e9 };
}

export const SUBSTANCES = {
  glass: { density: 2500, toughness: 120, safeSpeed: 2, friction: 0.45, restitution: 0.15, ...strong(500, 30, 25, 70) },
  ceramic: {
    density: 2400,
    toughness: 350,
    safeSpeed: 2.2,
    friction: 0.6,
    restitution: 0.12,
    ...strong(200, 20, 20, 70),
  },
  wood: { density: 600, toughness: 2500, safeSpeed: 5, friction: 0.6, restitution: 0.2, ...strong(40, 40, 7, 11) },
  brick: {
    density: 1900,
    toughness: 1500,
    safeSpeed: 2.5,
    friction: 0.8,
    restitution: 0.05,
    ...strong(10, 0.5, 0.5, 8),
  },
  concrete: { density: 2400, toughness: 4000, safeSpeed: 3, friction: 0.8, restitution: 0.05, ...strong(30, 3, 4, 30) },
  stone: { density: 2700, toughness: 6000, safeSpeed: 3.5, friction: 0.7, restitution: 0.08, ...strong(80, 5, 8, 50) },
  ice: { density: 917, toughness: 150, safeSpeed: 1.8, friction: 0.05, restitution: 0.1, ...strong(5, 1, 0.8, 9) },
  metal: {
    density: 7850,
    toughness: 300_000,
    safeSpeed: 15,
    friction: 0.5,
    restitution: 0.2,
    ...strong(250, 250, 150, 200),
  },
} satisfies Record<string, Substance>;

export type SubstanceName = keyof typeof SUBSTANCES;

const DEFAULT_SUBSTANCE: SubstanceName = 'concrete';

const LIMIT: Range = { min: 0, max: 1e30 };
const RANGES: Record<keyof Substance, Range> = {
  density: { above: 0, max: 1e9 },
  toughness: { above: 0, max: 1e30 },
  safeSpeed: NOT_NEGATIVE,
  friction: NOT_NEGATIVE,
  restitution: { min: 0, max: 1 },
  compression: LIMIT,
  tension: LIMIT,
  shear: LIMIT,
  stiffness: { min: 1e3, max: 1e15 },
};

/** A substance by its name, or some values over those of `base`, which is concrete unless given. */
export type SubstanceOption = SubstanceName | (Partial<Substance> & { base?: SubstanceName });

export function readSubstance(option: SubstanceOption = DEFAULT_SUBSTANCE): Substance & { name: SubstanceName } {
  const names = Object.keys(SUBSTANCES) as SubstanceName[];
  const keys = Object.keys(RANGES) as (keyof Substance)[];
  if (!isObject(option)) return readSubstance({ base: readChoice('substance', option, names) });
  checkOptions('substance', option, ['base', ...keys]);
  const name = readChoice('substance.base', option.base ?? DEFAULT_SUBSTANCE, names);
  // In this order, since V8 gives each object that begins with a spread and then grows a shape of its own.
  const substance = { name, ...SUBSTANCES[name] };
  for (const key of keys) substance[key] = readNumber(`substance.${key}`, option[key] ?? substance[key], RANGES[key]);
  return substance;
}
