import { AssemblyHandle } from '../../wasm/spall.js';
import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { KernelAsset } from './asset.js';
import type { MeshData } from './mesh-data.js';
import { layoutOf, sendMesh } from './mesh-transfer.js';
import { callKernel } from './module.js';
import type { RepairOptions } from './repair.js';

export interface KernelPart {
  id: string;
  /** Every part's has the same attributes. */
  mesh: MeshData;
  density: number | undefined;
  /** Point sets. */
  collider: readonly Float32Array[];
}

/** Runs `work`, and names the part in what it throws. */
export function forPart<T>(id: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SpallError)) throw error;
    throw new SpallError(error.code, `Part ${describe(id)}: ${error.message}`, { cause: error.cause });
  }
}

export function assembleParts(
  parts: readonly KernelPart[],
  gap: number | undefined,
  levels: Float64Array,
  seed: number,
  repair?: RepairOptions,
): KernelAsset {
  let highestMaterial = 0;
  for (const group of parts.flatMap((part) => part.mesh.groups ?? [])) {
    highestMaterial = Math.max(highestMaterial, Number(group?.materialIndex) || 0);
  }
  const assembly = callKernel(() => new AssemblyHandle(highestMaterial + 1));
  try {
    for (const { id, mesh, density, collider } of parts) {
      const points = new Float32Array(collider.reduce((length, set) => length + set.length, 0));
      let filled = 0;
      const ends = Uint32Array.from(collider, (set) => {
        points.set(set, filled);
        filled += set.length;
        return filled / 3;
      });
      forPart(id, () => callKernel(() => assembly.add(id, sendMesh(mesh, repair), density, points, ends)));
    }
  } catch (error) {
    assembly.free();
    throw error;
  }
  return callKernel(() => new KernelAsset(assembly.finish(gap, levels, seed), layoutOf(parts[0].mesh)));
}
