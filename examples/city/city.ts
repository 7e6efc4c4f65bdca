// The city block. It needs no DOM, so the page, the tests and the benchmark all build the same one.
import type RAPIER from '@dimforge/rapier3d-compat';
import type { Settings } from 'spall';
import type { Level } from '../stage/level.js';
import { Arsenal } from './arsenal.js';
import { erect, type Floor } from './buildings.js';
import { parkCars } from './cars.js';
import { Crane } from './crane.js';
import { raiseDust } from './effects.js';
import { furnish } from './furniture.js';
import { groundMesh } from './ground.js';
import { raiseMonuments } from './monuments.js';
import { planLots } from './plan.js';
import { Windows } from './windows.js';

export interface City {
  level: Level;
  /** Each one's floors, from the ground up. */
  buildings: Floor[][];
  /** The buildings' leaves. */
  chunks: number;
  cars: RAPIER.RigidBody[];
  crane: Crane;
  arsenal: Arsenal;
}

const SETTINGS = {
  // The cars dent, and keep their boxes.
  'collision.deform': false,
  // The ball keeps most of its speed at each wall, and so goes through several.
  'contacts.damageShare': 0.08,
  'contacts.minSpeed': 2,
  'contacts.rubblePairs': 8,
  // Frozen rubble costs next to nothing, so much may lie about while little moves.
  'debris.maxBodies': 600,
  'debris.maxLive': 32,
  'dents.pairsPerStep': 40,
  'glass.maxLiveShards': 200,
  'live.minSize': 0.3,
  'live.pieces': 16,
  'lod.baredPerFrame': 12,
  'lod.crowding': 0.5,
  'lod.distance': 30,
  'lod.freezeAfter': 0.25,
  'lod.maxMoving': 60,
  'lod.thawSpeed': 2,
  // From across a street, chips are too small to see.
  'particles.chipCount': 0,
  'particles.maxCrumbs': 400,
  'particles.raysPerStep': 4,
  'stress.contactsPerStep': 0,
  'structure.tileChunks': 50,
} satisfies Partial<Settings>;

const STRESS_BUDGET = 50_000;

/** `scale` multiplies the number of buildings. Nothing moves until the show starts or a weapon is used. */
export function buildCity(level: Level, { scale = 1 } = {}): City {
  for (const [name, value] of Object.entries(SETTINGS)) level.destruction.settings.set(name as keyof Settings, value);
  const lots = planLots(scale);
  level.add(groundMesh(lots));
  const buildings = erect(level, lots);
  raiseMonuments(level);
  furnish(level);
  const [cars, crane] = [parkCars(level), new Crane(level)];
  raiseDust(level);
  const arsenal = new Arsenal(level, new Windows(level, buildings.flat()), crane);
  settle(level);
  return {
    level,
    buildings,
    chunks: buildings.flat().reduce((sum, { story }) => sum + story.asset.leaves.length, 0),
    cars,
    crane,
    arsenal,
  };
}

/** While the page loads, the colliders are made, slivers that bear too much crack, and the loads at rest are found. */
function settle({ destruction }: Level): void {
  const { settings } = destruction;
  const wearRate = settings.get('stress.wearRate');
  settings.set('stress.budget', 1e9);
  settings.set('stress.wearRate', 1000);
  for (let [left, isBusy] = [200, true]; isBusy && left > 0; left--) {
    destruction.step();
    const { stress, structure } = destruction.stats().counters;
    isBusy = stress.busyIslands + structure.searching > 0;
  }
  settings.set('stress.wearRate', wearRate);
  settings.set('stress.budget', STRESS_BUDGET);
}
