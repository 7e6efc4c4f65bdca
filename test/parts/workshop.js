// The test car of `garage.js`, with parts. Its front is +X, and its doors are at +Z and -Z.
import { addParts } from 'spall/vehicle';
import { createGarage } from '../dents/garage.js';

export const box = (min, max) => ({ min, max });
export const PARTS = [
  { name: 'left', kind: 'door', box: box([-0.3, -0.4, 0.78], [0.8, 0.3, 0.9]) },
  { name: 'right', kind: 'door', box: box([-0.3, -0.4, -0.9], [0.8, 0.3, -0.78]) },
  { name: 'hood', kind: 'hood', box: box([1, 0.64, -0.7], [2.1, 0.7, 0.7]) },
  { name: 'trunk', kind: 'trunk', box: box([-2.1, 0.64, -0.7], [-1.3, 0.7, 0.7]) },
  { name: 'bumper', kind: 'bumper', box: box([2.05, -0.4, -0.85], [2.2, -0.25, 0.85]) },
  { name: 'mirror', kind: 'mirror', box: box([0.6, 0.2, 0.9], [0.7, 0.3, 1.05]), parent: 'left' },
  { name: 'wheel', kind: 'wheel', box: box([-1.8, -0.7, 0.65], [-1.1, 0, 0.9]) },
];

export function createWorkshop(rapier, { settings, ...options } = {}) {
  const garage = createGarage(rapier, { ...options, settings: { 'collision.deferFrames': 0, ...settings } });
  return {
    ...garage,
    /** With each part by its name. */
    build({ parts = PARTS, ...rest } = {}) {
      const built = garage.car(rest);
      return { ...built, ...Object.fromEntries(addParts(built.car, parts).map((part) => [part.name, part])) };
    },
    bodyOf: (part) => (part.body === undefined ? undefined : garage.world.getRigidBody(part.body)),
    stats: (car) => garage.destruction.stats().counters[`body ${car.id}`],
  };
}

export const hitDoor = (car, deltaV) => car.hit({ position: [0.25, 0, 0.9], direction: [0, 0, -1], deltaV });

export const collidersOf = (body) =>
  Array.from({ length: body.numColliders() }, (_, at) => body.collider(at)).filter((one) => one.isEnabled());

export const isSolidAt = (body, [x, y, z]) => collidersOf(body).some((one) => one.containsPoint({ x, y, z }));

/** Whether any collider of one body is inside any of the other's, by Rapier's own measure. */
export const areOverlapping = (a, b) =>
  collidersOf(a).some((one) => collidersOf(b).some((other) => one.contactCollider(other, 0)?.distance < 0));

const quad = (...corners) => ({ positions: corners.flat(), indices: [0, 1, 2, 0, 2, 3] });
export const WINDOWS = [
  {
    name: 'side',
    part: 'left',
    mesh: quad([-0.3, 0.32, 0.88], [0.8, 0.32, 0.88], [0.6, 0.66, 0.88], [-0.3, 0.66, 0.88]),
  },
  {
    name: 'screen',
    type: 'laminated',
    mesh: quad([1.2, 0.3, 0.6], [1.2, 0.3, -0.6], [0.9, 0.68, -0.6], [0.9, 0.68, 0.6]),
  },
];
