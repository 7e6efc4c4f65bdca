import type { Range } from '../base/check.js';

export interface Definition<T> extends Range {
  default: T;
  unit?: string;
  help: string;
}

const number = (definition: Definition<number>): Definition<number> => definition;
const flag = (definition: Definition<boolean>): Definition<boolean> => definition;

/** Every tunable. docs/settings.md is checked against this table. */
export const DEFINITIONS = {
  'contacts.minSpeed': number({
    default: 0.3,
    above: 0,
    unit: 'm/s',
    help: 'Slower collisions send no contact event and do no damage.',
  }),
  'contacts.damageShare': number({
    default: 0.5,
    min: 0,
    max: 1,
    help: "Share of a collision's energy that may go into cracks. The rest carries on if something breaks.",
  }),
  'debris.maxBodies': number({
    default: 512,
    min: 0,
    integer: true,
    help: 'Loose bodies in the world, of every kind. The oldest crumble first.',
  }),
  'structure.tileChunks': number({
    default: 64,
    min: 1,
    max: 100_000,
    integer: true,
    help: 'Chunks whose colliders are rebuilt together, for objects spawned from now on.',
  }),
  'profile.enabled': flag({ default: true, help: 'Whether scopes are timed.' }),
};

export type Settings = { [Name in keyof typeof DEFINITIONS]: (typeof DEFINITIONS)[Name]['default'] };
export type SettingName = keyof Settings;

export const SETTING_NAMES = Object.keys(DEFINITIONS) as SettingName[];
