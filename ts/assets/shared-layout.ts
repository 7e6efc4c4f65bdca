// All chunks of an asset have the same attributes. These give a mesh the ones that only other meshes have.
import { SpallError } from '../base/error.js';
import { cross, normalize, subtract, vecAt } from '../base/vector.js';
import type { MeshAttribute, MeshData } from '../kernel/mesh-data.js';

/** Each attribute that any of the meshes has, with its largest item size. */
export function sharedLayout(meshes: readonly MeshData[]): Map<string, number> {
  const layout = new Map<string, number>();
  for (const [name, { itemSize }] of meshes.flatMap((mesh) => Object.entries(mesh.attributes ?? {}))) {
    layout.set(name, Math.max(itemSize, layout.get(name) ?? 0));
  }
  return layout;
}

/** New values change nothing on screen: flat normals, white, and otherwise zeros. */
export function withLayout(source: MeshData, layout: ReadonlyMap<string, number>): MeshData {
  const own = new Map(Object.entries(source.attributes ?? {}));
  if ([...layout].every(([name, itemSize]) => own.get(name)?.itemSize === itemSize)) return source;
  const count = source.positions.length / 3;
  for (const [name, { array, itemSize }] of own) {
    if (array.length === count * itemSize) continue;
    const message = `The attribute "${name}" has ${array.length} numbers, but the mesh's vertices need ${count * itemSize}.`;
    throw new SpallError('mesh/attribute-length', message);
  }

  // Flat normals need each triangle to have vertices of its own. A bad index is left for the module to report.
  const needsNormals = layout.get('normal') === 3 && !own.has('normal');
  const picks = needsNormals && source.indices?.every((index) => index < count) ? source.indices : undefined;
  const gather = (attribute: MeshAttribute | undefined, itemSize: number, filler: readonly number[]): Float32Array => {
    const array = new Float32Array((picks?.length ?? count) * itemSize);
    for (let at = 0; at < array.length; at++) {
      const [vertex, slot] = [Math.floor(at / itemSize), at % itemSize];
      const isOwn = attribute && slot < attribute.itemSize;
      array[at] = isOwn
        ? attribute.array[(picks?.[vertex] ?? vertex) * attribute.itemSize + slot]
        : (filler[slot] ?? 0);
    }
    return array;
  };
  const positions = gather({ array: source.positions, itemSize: 3 }, 3, []);
  const attributes = [...layout].map(([name, itemSize]) => {
    const filler = name === 'color' ? [1, 1, 1, 1] : name === 'tangent' ? [1, 0, 0, 1] : [];
    const array = name === 'normal' && needsNormals ? flatNormals(positions) : gather(own.get(name), itemSize, filler);
    return [name, { array, itemSize }] as const;
  });
  return {
    ...source,
    positions,
    indices: picks ? undefined : source.indices,
    attributes: Object.fromEntries(attributes),
  };
}

function flatNormals(positions: Float32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let at = 0; at + 9 <= positions.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((corner) => vecAt(positions, at + corner));
    const { x, y, z } = normalize(cross(subtract(b, a), subtract(c, a)));
    normals.set([x, y, z, x, y, z, x, y, z], at);
  }
  return normals;
}
