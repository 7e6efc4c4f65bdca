import { DEFINITIONS, type SettingName, type Settings } from './definitions.js';

export const PROFILE_NAMES = ['low', 'medium', 'high'] as const;
/** How much the device can take. */
export type DeviceProfile = (typeof PROFILE_NAMES)[number];

/** The budgets that a profile sets: for a low and a high device. A medium one has the defaults. */
export const BUDGETS: { readonly [Name in SettingName]?: readonly [low: Settings[Name], high: Settings[Name]] } = {
  'collision.buildsPerStep': [1, 4],
  'collision.maxBlocks': [48, 128],
  'contacts.rubblePairs': [96, 512],
  'debris.maxBodies': [128, 1024],
  'debris.maxLive': [32, 256],
  'debris.maxPersistent': [16, 128],
  'debris.maxFading': [32, 256],
  'debris.maxSpawnDistance': [50, 150],
  'feedback.maxEffectDistance': [40, 120],
  'feedback.maxSoundsPerFrame': [1, 4],
  'fence.checkInterval': [0.2, 0.05],
  'glass.burstsPerFrame': [1, 2],
  'glass.maxLiveShards': [128, 2048],
  'glass.shardScale': [0.5, 1],
  'particles.chipCount': [8, 24],
  'particles.maxChips': [512, 4096],
  'particles.maxCrumbs': [2000, 30_000],
  'particles.maxDust': [64, 512],
  'particles.raysPerStep': [16, 96],
  'parts.maxHinges': [8, 48],
  'stress.budget': [240_000, 820_000],
  'tires.maxWheels': [8, 64],
  'tires.radius': [20, 60],
  'voxels.chunksPerHit': [6, 24],
  'voxels.collisionsPerStep': [2, 8],
  'voxels.minPieceVoxels': [16, 4],
  'voxels.tilesPerFrame': [16, 128],
};

export function budgetOf(name: SettingName, profile: DeviceProfile): unknown {
  return profile === 'medium' ? DEFINITIONS[name].default : BUDGETS[name]?.[profile === 'low' ? 0 : 1];
}
