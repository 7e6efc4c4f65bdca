import { deformable } from 'spall/vehicle';
import { createScene } from '../support/scene.js';

/** Half the length, height and width of the test car, which weighs `MASS`. Its front is +X. */
export const HALF = [2.2, 0.7, 0.9];
export const MASS = 1200;
export const [FRONT, BACK, ROOF, LEFT] = [
  [2.2, 0, 0],
  [-2.2, 0, 0],
  [0, 0.7, 0],
  [0, 0, 0.9],
];

export const size = ({ x, y, z }) => Math.hypot(x, y, z);

/** A box whose nose and tail are tapered to a short edge, as a real car's hull is. */
export function taperedHull(rapier) {
  const ring = (x, y, z) => [x, y, z, x, y, -z, x, -y, z, x, -y, -z];
  const rings = [ring(2.2, 0.1, 0.1), ring(2.1, 0.7, 0.9), ring(-2.1, 0.7, 0.9), ring(-2.2, 0.1, 0.1)];
  return rapier.ColliderDesc.convexHull(Float32Array.from(rings.flat()));
}

/** A scene with no gravity unless it is asked for, and ways to fill it. */
export function createGarage(rapier, options = {}) {
  const scene = createScene(rapier, { gravity: 0, ...options });
  const { world, destruction } = scene;
  const body = (type, shape, position, velocity = [0, 0, 0]) => {
    const desc = rapier.RigidBodyDesc[type]()
      .setTranslation(...position)
      .setLinvel(...velocity);
    const made = world.createRigidBody(desc);
    world.createCollider(shape, made);
    return made;
  };
  return {
    ...scene,
    body,
    car({
      position = [0, 0, 0],
      velocity,
      shape = rapier.ColliderDesc.cuboid(...HALF),
      type = 'dynamic',
      ...rest
    } = {}) {
      const chassis = body(type, shape.setMass(MASS), position, velocity);
      return { chassis, car: deformable(destruction, { body: chassis, ...rest }) };
    },
    /** Its face is at `x`, and looks toward -X. */
    wall: (x = 3) => body('fixed', rapier.ColliderDesc.cuboid(1, 5, 10), [x + 1, 0, 0]),
    /** A hit on the front of a car that stands at the origin, committed. */
    punch(car, deltaV, rest) {
      const outcome = car.hit({ position: FRONT, direction: [-1, 0, 0], deltaV, ...rest });
      destruction.step();
      return outcome;
    },
  };
}

/** The largest of `measure` at points all through the test car. */
export function most(measure) {
  let largest = 0;
  for (let x = -1; x <= 1; x += 0.125) {
    for (let y = -1; y <= 1; y += 0.25) {
      for (let z = -1; z <= 1; z += 0.25) largest = Math.max(largest, measure([x * HALF[0], y * HALF[1], z * HALF[2]]));
    }
  }
  return largest;
}

export const deepest = (car) => most((point) => size(car.displacementAt(point)));
export const worstScratch = (car) => most((point) => car.scratchAt(point));
export const frontDent = (car, z = 0) => 0 - car.displacementAt([HALF[0], 0, z]).x;
