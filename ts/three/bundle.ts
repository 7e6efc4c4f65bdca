import type { Patch } from './batch-geometry.js';

/** Patches of one material, joined ahead of a break, so that a batch takes them in with one copy of each array. */
export interface Bundle {
  readonly patch: Patch;
  /** Of each in turn: how many vertices, and how many indices. */
  readonly sizes: readonly number[];
}

export function bundle(patches: readonly Patch[]): Bundle {
  const join = (arrayOf: (patch: Patch) => Float32Array): Float32Array => {
    const all = new Float32Array(patches.reduce((count, patch) => count + arrayOf(patch).length, 0));
    let end = 0;
    for (const patch of patches) {
      all.set(arrayOf(patch), end);
      end += arrayOf(patch).length;
    }
    return all;
  };
  const attributes: Patch['attributes'] = {};
  for (const [name, { itemSize }] of Object.entries(patches[0].attributes))
    attributes[name] = { array: join((patch) => patch.attributes[name].array), itemSize };
  const [indices, sizes]: number[][] = [[], []];
  let vertices = 0;
  for (const patch of patches) {
    for (const index of patch.indices) indices.push(index + vertices - patch.base);
    sizes.push((patch.positions.length / 3) | 0, patch.indices.length);
    vertices += patch.positions.length / 3;
  }
  const positions = join((patch) => patch.positions);
  const { materialIndex } = patches[0];
  return {
    patch: { positions, indices: new Uint32Array(indices), attributes, materialIndex, base: 0, isKept: true },
    sizes,
  };
}
