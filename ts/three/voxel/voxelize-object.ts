import { Color, type MeshStandardMaterial, type Object3D, Vector2 } from 'three';
import { checkOptions } from '../../base/check.js';
import { type Voxelized, type VoxelizeOptions, voxelize } from '../../voxel/voxelize/voxelize.js';
import { transformMesh } from '../mesh-transform.js';
import { TexelReader } from '../texels.js';
import { toMeshData } from '../to-mesh-data.js';

export type VoxelizeObjectOptions = Omit<VoxelizeOptions, 'color'>;

/** Textures are read at this many texels a side, or fewer. */
const TEXTURE_SIDE = 1024;

/** The visible meshes of an object as voxels, in world space, colored by their materials, textures and vertices. */
export function voxelizeObject(object: Object3D, options: VoxelizeObjectOptions = {}): Voxelized {
  checkOptions('voxelizeObject()', options, ['voxelSize', 'resolution', 'solid']);
  const { mesh, materials } = toMeshData(object);
  transformMesh(mesh, object.matrixWorld);
  const materialOf = new Uint32Array(mesh.indices.length / 3);
  for (const { start, count, materialIndex } of mesh.groups)
    materialOf.fill(materialIndex, start / 3, (start + count) / 3);
  const [texels, sample, tint, uv] = [new TexelReader(TEXTURE_SIDE), new Color(), new Color(), new Vector2()];

  const color: VoxelizeOptions['color'] = (triangle, weights) => {
    const read = (name: string, component: number): number => {
      const { array, itemSize } = mesh.attributes[name];
      return weights.reduce(
        (sum, weight, at) => sum + weight * array[itemSize * mesh.indices[3 * triangle + at] + component],
        0,
      );
    };
    const { color: base, map, vertexColors } = materials[materialOf[triangle]] as MeshStandardMaterial;
    if (!(map && mesh.attributes.uv && texels.read(map, uv.set(read('uv', 0), read('uv', 1)), sample)))
      sample.setScalar(1);
    if (vertexColors && mesh.attributes.color)
      sample.multiply(tint.setRGB(read('color', 0), read('color', 1), read('color', 2)));
    return (base?.isColor ? sample.multiply(base) : sample).getHex() || 0;
  };
  return voxelize(mesh, { ...options, color });
}
