import { createHash } from 'node:crypto';

const digest = (array) =>
  createHash('sha1')
    .update(new Uint8Array(array.buffer, array.byteOffset, array.byteLength))
    .digest('hex');

/** All that a user can read of an asset, with each array as a hash, which is quicker to compare. */
export function contentsOf(asset) {
  const chunks = asset.chunks.map(({ id, parent, depth, volume, centroid, inertia, mesh, hulls }) => ({
    facts: { id, parent, depth, volume, centroid, inertia },
    arrays: [mesh.positions, mesh.indices, ...hulls].map(digest),
    attributes: Object.entries(mesh.attributes).map(([name, { array, itemSize }]) => [name, itemSize, digest(array)]),
    groups: mesh.groups,
  }));
  const { hash, bonds, interiorMaterialIndex, repairs, hitPoints } = asset;
  return { hash, chunks, leaves: asset.leaves.map(({ id }) => id), bonds, interiorMaterialIndex, repairs, hitPoints };
}
