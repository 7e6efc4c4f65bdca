import type { Asset, Chunk } from 'spall';
import { BufferAttribute, BufferGeometry, type Material, Mesh, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Each level of the tree spreads by this share of the one above, so that its groups can be seen. */
const SPREAD_BY_DEPTH = 0.35;

/** An asset's leaves as one mesh, whose morph target pulls them apart. */
export function explodedMesh(asset: Asset, surface: Material, interior: Material): Mesh {
  const byId = new Map(asset.chunks.map((chunk) => [chunk.id, chunk]));
  const center = new Vector3();
  for (const { centroid, volume } of asset.leaves) center.addScaledVector(new Vector3().copy(centroid), volume);
  center.divideScalar(asset.leaves.reduce((sum, { volume }) => sum + volume, 0));

  function shiftOf(chunk: Chunk): Vector3 {
    const parent = chunk.parent === null ? undefined : byId.get(chunk.parent);
    const shift = new Vector3().subVectors(chunk.centroid, parent?.centroid ?? center);
    shift.multiplyScalar(SPREAD_BY_DEPTH ** chunk.depth);
    return parent ? shift.add(shiftOf(parent)) : shift;
  }

  const facesOf = (areCut: boolean): BufferGeometry[] =>
    asset.leaves.flatMap((leaf) =>
      leaf.mesh.groups
        .filter((group) => (group.materialIndex === asset.interiorMaterialIndex) === areCut)
        .map(({ start, count }) => geometryOf(leaf, start, count, shiftOf(leaf))),
    );
  const halves = [facesOf(false), facesOf(true)].filter((faces) => faces.length > 0);
  const geometry = mergeGeometries(halves.map(merge), true);
  geometry.morphTargetsRelative = true;
  return new Mesh(geometry, [surface, interior]);
}

const merge = (geometries: BufferGeometry[]): BufferGeometry => mergeGeometries(geometries);

function geometryOf({ mesh }: Chunk, start: number, count: number, shift: Vector3): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(mesh.indices.slice(start, start + count), 1));
  geometry.setAttribute('position', new BufferAttribute(mesh.positions, 3));
  for (const [name, { array, itemSize }] of Object.entries(mesh.attributes)) {
    geometry.setAttribute(name, new BufferAttribute(array, itemSize));
  }
  const shifts = mesh.positions.map((_, at) => shift.getComponent(at % 3));
  geometry.morphAttributes.position = [new BufferAttribute(shifts, 3)];
  return geometry;
}
