import RAPIER_21 from '@dimforge/rapier3d-compat';
import RAPIER_19 from 'rapier-0.19';
import { createDestruction, init } from 'spall';
import { Vector3 } from 'three';
import { expect, onTestFinished, vi } from 'vitest';

// Rapier 0.19.2 warns about its own way of loading itself.
const quiet = vi.spyOn(console, 'warn').mockImplementation(() => {});
await Promise.all([init(), RAPIER_21.init(), RAPIER_19.init()]);
quiet.mockRestore();

// An entity is equal only to itself. `toMatchObject` would walk every path through the runtime behind it, for minutes.
const isEntity = (value) => typeof value?.kind === 'string' && typeof value.dispose === 'function';
expect.addEqualityTesters([(a, b) => (isEntity(a) && isEntity(b) ? a === b : undefined)]);

export const RAPIER = RAPIER_21;
export const RAPIERS = [
  ['0.21', RAPIER_21],
  ['0.19.2', RAPIER_19],
];

/** A world and its destruction, freed when the test ends. With gravity, it has a floor whose top is at 0. */
export function createScene(rapier = RAPIER, { gravity = -9.81, floor = gravity !== 0, settings } = {}) {
  const world = new rapier.World({ x: 0, y: gravity, z: 0 });
  const ground = floor
    ? world.createCollider(rapier.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0))
    : undefined;
  const destruction = createDestruction({ rapier, world, settings });
  onTestFinished(() => {
    destruction.dispose();
    if (world.bodies) world.free();
  });
  const bodiesOf = (entity) =>
    [...new Set(Object.values(entity.state().parts))].map((handle) => world.getRigidBody(handle));
  return {
    world,
    ground,
    destruction,
    bodiesOf,
    massOf: (entity) => bodiesOf(entity).reduce((total, body) => total + body.mass(), 0),
    run(steps) {
      for (let step = 0; step < steps; step++) destruction.step();
    },
    /** The events of a type, as they come. */
    record(type) {
      const events = [];
      destruction.on(type, (event) => events.push(event));
      return events;
    },
    ball({ position, velocity = [0, 0, 0], radius = 0.1, mass = 5 }) {
      const desc = rapier.RigidBodyDesc.dynamic()
        .setTranslation(...position)
        .setLinvel(...velocity)
        .setCcdEnabled(true);
      const body = world.createRigidBody(desc);
      world.createCollider(rapier.ColliderDesc.ball(radius).setMass(mass), body);
      return body;
    },
  };
}

export const vector = ({ x, y, z }) => new Vector3(x, y, z);

export const momentumOf = (bodies) =>
  bodies.reduce((total, body) => total.addScaledVector(vector(body.linvel()), body.mass()), new Vector3());

/** The code of the SpallError that `call` throws, and its message. */
export function failure(call) {
  try {
    call();
  } catch (error) {
    return error.name === 'SpallError' ? `${error.code}: ${error.message}` : `not a SpallError: ${error.stack}`;
  }
  return 'no error';
}
