import { checkOptions, readNumber } from '../base/check.js';
import { KernelAsset } from '../kernel/asset.js';
import { reportJob } from '../kernel/job-spans.js';
import { packLevels } from '../kernel/levels.js';
import type { MeshData } from '../kernel/mesh-data.js';
import type { RepairOptions } from '../kernel/repair.js';
import { type Asset, SharedAsset } from './asset.js';
import { checkChunkCount, LEVEL_OPTIONS, type LevelOptions, readFractureLevels } from './levels.js';

export interface FractureOptions extends LevelOptions {
  /** Each cuts the last one's chunks again. With no other pattern given, the first cuts the whole mesh. */
  levels?: readonly LevelOptions[];
  /** Default 0. */
  seed?: number;
  repair?: RepairOptions;
}

export const FRACTURE_OPTIONS = [...LEVEL_OPTIONS, 'levels', 'seed', 'repair'] as const;

/** Cuts a mesh into closed chunks, with the bonds between them. */
export function fracture(mesh: MeshData, options: FractureOptions = {}): Asset {
  checkOptions('fracture()', options, FRACTURE_OPTIONS);
  const levels = readFractureLevels(options);
  const seed = readSeed(options.seed);
  checkChunkCount('fracture()', levels);
  const began = performance.now();
  const cut = KernelAsset.fracture(mesh, packLevels(levels), seed, options.repair);
  reportJob('fracture.asset', began, performance.now(), 0);
  return new SharedAsset(cut);
}

export function readSeed(seed: unknown): number {
  // Adding zero turns -0 into 0.
  return readNumber('seed', seed ?? 0) + 0;
}
