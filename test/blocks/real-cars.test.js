import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { loadMesh, MODELS } from '../support/models.js';
import { RAPIER } from '../support/scene.js';
import { weighted } from './crashes.js';
import { castAt, shareWithin, surfaceOf } from './rays.js';
import { createCar } from './scene.js';

/** Centered, 4.5 m long, and along the axis that it was modeled on. */
async function loadCar(name) {
  const { positions } = await loadMesh(name);
  const box = new Box3().setFromArray(positions);
  const [center, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const scale = 4.5 / Math.max(size.x, size.z);
  const points = positions.map((value, at) => scale * (value - center.getComponent(at % 3)));
  return { points, ahead: size.x > size.z ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1) };
}

const CARS = MODELS.filter((name) => name.startsWith('vehicles/'));

test.skipIf(CARS.length === 0).each(CARS.length > 0 ? CARS : ['each real car'])(
  'the hull of %s follows 15 m/s into a wall',
  async (name) => {
    const { points, ahead } = await loadCar(name);
    const descs = () => [RAPIER.ColliderDesc.convexHull(points)];
    const desc = RAPIER.RigidBodyDesc.dynamic().setLinvel(...ahead.clone().multiplyScalar(15));
    const { world, body, car, run } = createCar(RAPIER, { descs: weighted(descs()), desc });
    world.createCollider(RAPIER.ColliderDesc.cuboid(5, 5, 5).setTranslation(...ahead.clone().multiplyScalar(8)));
    run(90);
    const rays = castAt(RAPIER, body, car, surfaceOf(RAPIER, descs(), 2500));
    const atDent = rays.filter(({ normal, depth }) => depth > 0.02 && normal.dot(ahead) > 0.7);
    expect(atDent.length).toBeGreaterThan(50);
    expect(Math.min(shareWithin(rays), shareWithin(atDent))).toBeGreaterThanOrEqual(0.95);
  },
);
