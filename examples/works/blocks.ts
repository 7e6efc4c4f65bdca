// Structures of plain blocks.
import { assemble, type Destructible, type SpawnOptions } from 'spall';
import { toMeshData } from 'spall/three';
import { BoxGeometry, type BufferGeometry, type Material, Mesh, type Vector3Tuple } from 'three';
import type { Level } from '../stage/level.js';

export type Blocks = Record<string, BufferGeometry>;

/** `at` is the center of its base. Each face shows its own patch of the texture, at the texture's size. */
export function block([x, y, z]: Vector3Tuple, at: Vector3Tuple): BufferGeometry {
  const geometry = new BoxGeometry(x, y, z).translate(at[0], at[1] + y / 2, at[2]);
  const [uv, shift] = [geometry.getAttribute('uv'), 7.31 * at[0] + 3.77 * at[1] + 5.13 * at[2]];
  const faces = [
    [z, y],
    [x, z],
    [x, y],
  ];
  for (let corner = 0; corner < uv.count; corner++) {
    const [width, height] = faces[corner >> 3];
    uv.setXY(corner, 0.6 * uv.getX(corner) * width + shift, 0.6 * uv.getY(corner) * height + 1.7 * shift);
  }
  return geometry;
}

export function erect(level: Level, blocks: Blocks, material: Material, options: SpawnOptions): Destructible {
  const asset = assemble(
    Object.entries(blocks).map(([id, geometry]) => ({ id, mesh: toMeshData(new Mesh(geometry)).mesh })),
  );
  const structure = level.destruction.spawn(asset, { stress: true, anchor: { below: 0.01 }, ...options });
  level.view.bind(structure, material);
  asset.dispose();
  return structure;
}
