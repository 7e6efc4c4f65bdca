import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { deformable } from 'spall/vehicle';
import { createBody, SHAPES, weighted } from '../crashes.js';
import { solidsOf } from '../rays.js';

/** Dents a new car, with `pause` milliseconds between the step that starts the build and the next. */
async function dent(pause) {
  await Promise.all([init(), RAPIER.init()]);
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world });
  const body = createBody(RAPIER, world, weighted(SHAPES.hull(RAPIER)));
  deformable(destruction, { body }).hit({ position: [2.25, -0.3, 0], direction: [-1, 0, 0], deltaV: 12 });
  destruction.step();
  if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
  destruction.step();
  const result = {
    waits: destruction.stats().counters.collision.waits,
    blocks: solidsOf(body).map(({ shape }) => [...shape.vertices, ...shape.indices]),
  };
  destruction.dispose();
  world.free();
  return result;
}

export async function dentBothWays() {
  const late = await dent(0);
  // The worker may take a while to start.
  let inTime = late;
  for (let tries = 0; tries < 300 && inTime.waits > 0; tries++) inTime = await dent(100);
  return { late, inTime, isIsolated: crossOriginIsolated };
}
