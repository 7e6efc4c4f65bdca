import { deformable } from 'spall/vehicle';
import { createScene, RAPIER } from '../support/scene.js';
import { createBody, SHAPES, weighted } from './crashes.js';
import { solidsOf } from './rays.js';

export const NOSE = { position: [2.25, 0, 0.2], direction: [-1, 0, 0], deltaV: 7 };
export const TAIL = { position: [-1.8, 0, 0.9], direction: [0, 0, -1], deltaV: 5 };

/** A car afloat in an empty world. Builds are done at once unless the settings say otherwise. */
export function createCar(rapier = RAPIER, { settings, descs, desc, gravity = 0, id, profile } = {}) {
  const scene = createScene(rapier, { gravity, settings: { 'collision.deferFrames': 0, ...settings } });
  const body = createBody(rapier, scene.world, descs ?? weighted(SHAPES.box(rapier)), desc);
  const own = Array.from({ length: body.numColliders() }, (_, at) => body.collider(at));
  return {
    ...scene,
    body,
    own,
    car: deformable(scene.destruction, { body, id, profile }),
    blocks: () => solidsOf(body).filter((collider) => !own.includes(collider)),
    counters: () => scene.destruction.stats().counters.collision,
  };
}

export const bytesOf = (blocks) =>
  Buffer.concat(
    blocks.flatMap(({ shape }) =>
      [shape.vertices, shape.indices].map((one) => Buffer.from(one.buffer, one.byteOffset, one.byteLength)),
    ),
  );
