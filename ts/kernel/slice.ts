import { Sliced } from '../../wasm/spall.js';
import type { Vec3 } from '../base/vector.js';
import type { MeshData, OutputMesh } from './mesh-data.js';
import { layoutOf, receiveMesh, sendMesh } from './mesh-transfer.js';
import { callKernel } from './module.js';
import type { RepairOptions } from './repair.js';

export interface Slices {
  front: OutputMesh[];
  back: OutputMesh[];
}

export function sliceMesh(mesh: MeshData, normal: Vec3, point: Vec3, repair?: RepairOptions): Slices {
  return callKernel(() => {
    const sliced = new Sliced(
      sendMesh(mesh, repair),
      Float64Array.of(normal.x, normal.y, normal.z, point.x, point.y, point.z),
    );
    try {
      const [spans, layout] = [sliced.meshSpans(), layoutOf(mesh)];
      const slices: Slices = { front: [], back: [] };
      for (const [index, side] of sliced.sides().entries()) {
        slices[side === 1 ? 'front' : 'back'].push(receiveMesh(spans, index, layout));
      }
      return slices;
    } finally {
      sliced.free();
    }
  });
}
