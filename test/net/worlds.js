import { masonry } from 'spall';
import { deformable } from 'spall/vehicle';
import { RAPIER } from '../support/scene.js';

const walls = new Map();

/** Bricks of 0.4 × 0.2 × 0.2. */
export function wallAsset(rows, columns) {
  const name = `${rows} ${columns}`;
  if (!walls.has(name)) walls.set(name, masonry({ rows, columns, size: [0.4 * columns, 0.2 * rows, 0.2] }));
  return walls.get(name);
}

export const smallWall = ({ destruction }, options) =>
  destruction.spawn(wallAsset(8, 8), {
    id: 'wall',
    anchor: { below: 0.01 },
    energyPerHealth: 60,
    ...(typeof options === 'object' && options),
  });

/** Settings for long runs that look at no chips. */
export const NO_CHIPS = { 'particles.maxChips': 0 };

export const blast = (position, energy = 3000) => ({
  position,
  radius: 0.8,
  energy,
  impulse: 150,
  direction: [0, 0, -1],
});

export function addCar({ world, destruction }, { id = 'car', position = [0, 0.7, 0], profile, rapier = RAPIER } = {}) {
  const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(...position));
  world.createCollider(rapier.ColliderDesc.cuboid(2.2, 0.7, 0.9).setMass(1200), body);
  return Object.assign(deformable(destruction, { id, body, profile }), { userData: body });
}

export const frontHit = (deltaV = 8) => ({ position: [2.2, 0.7, 0], direction: [-1, 0, 0], deltaV });
export const frontDent = (car) => -car.displacementAt([2.2, 0, 0]).x;
export const carCounters = ({ destruction }, id = 'car') => destruction.stats().counters[`body ${id}`];
