import type { SettingName, Settings } from '../settings/definitions.js';
import type { Counters } from './profiler.js';

/** The settings that cap a count, each with the group and the name of that count. */
const CAPS: { readonly [Name in SettingName]?: readonly [group: string, counter: string] } = {
  'debris.maxBodies': ['debris', 'bodies'],
  'debris.maxLive': ['debris', 'live'],
  'debris.maxPersistent': ['debris', 'persistent'],
  'debris.maxFading': ['debris', 'fading'],
  'particles.maxChips': ['debris', 'chips'],
  'particles.maxCrumbs': ['debris', 'crumbs'],
  'particles.maxDust': ['debris', 'dust'],
  'glass.maxLiveShards': ['glass', 'shards'],
  'dents.maxSlots': ['dents', 'slots'],
  'parts.maxHinges': ['collision', 'hinges'],
  'tires.maxWheels': ['tires', 'flexing'],
};

export interface BudgetUse {
  name: string;
  used: number;
  limit: number;
}

/** Of the features that the game has used. */
export function budgetsInUse(counters: Record<string, Counters>, settings: Readonly<Settings>): BudgetUse[] {
  return Object.entries(CAPS).flatMap(([name, [group, counter]]) => {
    const used = counters[group]?.[counter];
    return used === undefined ? [] : { name, used, limit: settings[name as SettingName] as number };
  });
}
