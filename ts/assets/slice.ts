import { checkOptions, readVector } from '../base/check.js';
import type { Vec3Like } from '../base/vector.js';
import type { MeshData } from '../kernel/mesh-data.js';
import type { RepairOptions } from '../kernel/repair.js';
import { type Slices, sliceMesh } from '../kernel/slice.js';

/**
 * Cuts a mesh by a plane, into one closed mesh for each connected piece. `front` is where the normal points.
 * Cut faces get the material index after the mesh's highest.
 */
export function slice(
  mesh: MeshData,
  plane: { normal: Vec3Like; point: Vec3Like },
  options: { repair?: RepairOptions } = {},
): Slices {
  checkOptions('slice()', options, ['repair']);
  checkOptions("slice()'s plane", plane, ['normal', 'point']);
  return sliceMesh(
    mesh,
    readVector('plane.normal', plane.normal),
    readVector('plane.point', plane.point),
    options.repair,
  );
}
