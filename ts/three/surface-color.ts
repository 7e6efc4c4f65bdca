import { Color, type Material, type MeshStandardMaterial, Vector2 } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { TexelReader } from './texels.js';

const SAMPLES_PER_GROUP = 6;

const thumbnails = /* @__PURE__ */ new TexelReader(64);

/** About the average color of a chunk's outer faces, or undefined if it has none. */
export function surfaceColor(meshes: readonly { mesh: OutputMesh; material: Material }[]): Color | undefined {
  const [sum, sample, uv] = [new Color(0, 0, 0), new Color(), new Vector2()];
  let count = 0;
  for (const { mesh, material } of meshes) {
    const { color, map, vertexColors } = material as MeshStandardMaterial;
    const { color: colors, uv: uvs } = mesh.attributes;
    for (let at = 0; at < mesh.indices.length; at += Math.ceil(mesh.indices.length / SAMPLES_PER_GROUP)) {
      const vertex = mesh.indices[at];
      if (!(map && uvs && thumbnails.read(map, uv.fromArray(uvs.array, 2 * vertex), sample)))
        sample.setScalar(map ? 0.4 : 1);
      if (vertexColors && colors) sample.multiply(new Color().fromArray(colors.array, colors.itemSize * vertex));
      sum.add(color?.isColor ? sample.multiply(color) : sample);
      count++;
    }
  }
  return count > 0 ? sum.multiplyScalar(1 / count) : undefined;
}
