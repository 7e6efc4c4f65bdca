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
  // The ball keeps most of its speed at each wall, and so goes through several.
  'contacts.damageShare': 0.08,
  'debris.maxBodies': 360,
  'live.minSize': 0.3,
  'live.pieces': 16,
  'lod.crowding': 0.5,
  'lod.freezeAfter': 0.5,
  'particles.maxCrumbs': 1500,
  'stress.budget': 120_000,
  'structure.tileChunks': 100,
} satisfies Partial<Settings>;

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
  return {
    level,
    buildings,
    chunks: buildings.flat().reduce((sum, { story }) => sum + story.asset.leaves.length, 0),
    cars,
    crane,
    arsenal,
  };
}
