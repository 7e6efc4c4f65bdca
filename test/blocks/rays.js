// Measures a body's colliders against its dented shape. The benchmark uses it too.
import { Vector3 } from 'three';
import { seeded } from '../support/random.js';

const STANDOFF = 0.3;
const CLEARANCE = 0.1;

/** The colliders that can touch anything. */
export const solidsOf = (body) =>
  Array.from({ length: body.numColliders() }, (_, at) => body.collider(at)).filter(
    (collider) => collider.isEnabled() && !collider.isSensor(),
  );

/** Points on undented shapes, from seeded rays along the six axes, each with the surface's normal. */
export function surfaceOf(rapier, descs, count) {
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  for (const desc of descs) world.createCollider(desc);
  world.step();
  const random = seeded(7);
  const points = [];
  while (points.length < count) {
    const [axis, side] = [Math.floor(3 * random()), random() < 0.5 ? -1 : 1];
    const origin = new Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(5);
    const direction = new Vector3().setComponent(axis, -side);
    const hit = world.castRayAndGetNormal(new rapier.Ray(origin.setComponent(axis, 4 * side), direction), 8, true);
    if (!hit) continue;
    const [rest, normal] = [origin.addScaledVector(direction, hit.timeOfImpact), new Vector3().copy(hit.normal)];
    // A ray that skims another shape, as one at the cabin's foot skims the hood, is blocked when that shape buckles.
    const start = rest.clone().addScaledVector(normal, STANDOFF);
    if (start.distanceTo(world.projectPoint(start, true).point) > CLEARANCE) points.push({ rest, normal });
  }
  world.free();
  return points;
}

/**
 * Aims a ray at each point's dented place, against the undented normal, and tells how far from that place it lands.
 * That is never less than its distance from the dented shape.
 */
export function castAt(rapier, body, car, surface) {
  const solids = solidsOf(body);
  const { x, y, z, w } = body.rotation();
  return surface.map(({ rest, normal }) => {
    const displacement = new Vector3().copy(car.displacementAt(rest));
    const origin = rest.clone().add(displacement).addScaledVector(normal, STANDOFF);
    const ray = new rapier.Ray(
      origin.applyQuaternion({ x, y, z, w }).add(body.translation()),
      normal.clone().negate().applyQuaternion({ x, y, z, w }),
    );
    const times = solids.map((solid) => solid.castRay(ray, 5, true)).filter((time) => time !== null && time >= 0);
    return { rest, normal, depth: displacement.length(), error: Math.abs(Math.min(...times) - STANDOFF) };
  });
}

export const shareWithin = (rays, tolerance = 0.015) =>
  rays.filter(({ error }) => error <= tolerance).length / rays.length;
