import { Color, type Material, type MeshStandardMaterial, Vector2 } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { TexelReader } from './texels.js';

const SAMPLES_PER_GROUP = 6;

const thumbnails = /* @__PURE__ */ new TexelReader(64);
const [sample, shade, uv] = [new Color(), new Color(), new Vector2()];

/** About the average color of the faces that have one of the materials, or undefined if there are none. */
export function surfaceColor(
  meshes: readonly OutputMesh[],
  materials: readonly (Material | undefined)[],
): Color | undefined {
  const sum = new Color(0, 0, 0);
  let samples = 0;
  for (const { attributes, indices, groups } of meshes) {
    const { color: colors, uv: uvs } = attributes;
    for (const { start, count, materialIndex } of groups) {
      if (!materials[materialIndex]) continue;
      const { color, map, vertexColors } = materials[materialIndex] as MeshStandardMaterial;
      const stride = Math.ceil(count / SAMPLES_PER_GROUP);
      // Where all are alike, one sample counts for all.
      const weight = map || (vertexColors && colors) ? 1 : Math.ceil(count / stride);
      for (let at = start; at < start + count; at += weight * stride) {
        const vertex = indices[at];
        if (!(map && uvs && thumbnails.read(map, uv.fromArray(uvs.array, 2 * vertex), sample)))
          sample.setScalar(map ? 0.4 : 1);
        if (vertexColors && colors) sample.multiply(shade.fromArray(colors.array, colors.itemSize * vertex));
        sum.add((color?.isColor ? sample.multiply(color) : sample).multiplyScalar(weight));
        samples += weight;
      }
    }
  }
  return samples > 0 ? sum.multiplyScalar(1 / samples) : undefined;
}
