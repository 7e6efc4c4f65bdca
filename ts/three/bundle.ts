import type { Patch } from './batch-geometry.js';
import { mergeMeshes } from './merge-meshes.js';

/** Patches of one material, joined ahead of a break, so that a batch takes them in with one copy of each array. */
export interface Bundle {
  readonly patch: Patch;
  /** Of each in turn: how many vertices, and how many indices. */
  readonly sizes: readonly number[];
}

export function bundle(patches: readonly Patch[]): Bundle {
  const meshes = patches.map((one) => ({ ...one, indices: one.indices.map((index) => index - one.base), groups: [] }));
  const { positions, indices, attributes } = mergeMeshes(meshes);
  return {
    patch: { positions, indices, attributes, materialIndex: patches[0].materialIndex, base: 0, isKept: true },
    sizes: patches.flatMap((one) => [(one.positions.length / 3) | 0, one.indices.length]),
  };
}
