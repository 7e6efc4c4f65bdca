import { assemble, fracture } from 'spall';
import { toMeshData } from 'spall/three';
import { BoxGeometry, Mesh } from 'three';
import { onTestFinished } from 'vitest';

export const boxMesh = (size, center = [0, 0, 0]) =>
  toMeshData(new Mesh(new BoxGeometry(...size).translate(...center))).mesh;

export function kept(asset) {
  onTestFinished(() => asset.dispose());
  return asset;
}

/** A cube of one meter around the origin. */
export const crateAsset = (pieces = 8) => kept(fracture(boxMesh([1, 1, 1]), { pieces }));

/** The same cube, as slabs of 0.1, 0.3 and 0.6 m³. */
export const slabs = () =>
  kept(
    assemble([
      { id: 'thin', mesh: boxMesh([0.1, 1, 1], [-0.45, 0, 0]) },
      { id: 'middle', mesh: boxMesh([0.3, 1, 1], [-0.25, 0, 0]) },
      { id: 'thick', mesh: boxMesh([0.6, 1, 1], [0.2, 0, 0]) },
    ]),
  );

export const debrisOf = (destruction) => destruction.stats().counters.debris;

/** One of the game's bodies, with a collider as large as the cube. */
export function lend(world, rapier, type, { mass = 12, groups } = {}) {
  const body = world.createRigidBody(rapier.RigidBodyDesc[type]().setTranslation(0, 0.5, 0));
  const collider = world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(mass), body);
  if (groups) collider.setCollisionGroups(groups);
  return { body, collider };
}
