// A scene with some of everything that a save holds. The stored files are of it, so it must never change.
import { brick, CALM, cubes, ON_GROUND, wall } from './yard.js';

/** Spawns it whole. */
export function buildScene(destruction) {
  const block = cubes({ block: [0, 0] });
  return [
    destruction.spawn(wall(6, 6, { staggered: true }), { ...ON_GROUND, id: 'wall' }),
    destruction.spawn(wall(2, 3), { ...CALM, id: 'crate "é"', position: [0, 3, 5] }),
    ...[0, 1, 2, 3].map((y) =>
      destruction.spawn(block, { ...CALM, id: `column ${y}`, body: 'fixed', position: [6, y, 0] }),
    ),
  ];
}

export function wreckScene(destruction, [bricks, crate, ...column]) {
  bricks.damagePart(brick(5, 0), 1);
  bricks.retireDebris();
  destruction.impact({ position: [-1, 0.3, 0], hitPoints: 50, target: bricks });
  destruction.step();
  destruction.impact({ position: [0.5, 0.9, 0.2], radius: 0.7, energy: 22_000, impulse: 900, direction: [0, 0.2, -1] });
  crate.damagePart(brick(0, 0), 1);
  destruction.impact({ position: [0.3, 3.1, 5], impulse: 300 });
  column[1].damagePart('block', 1);
  column[3].damagePart('block', 0.3);
  destruction.impact({ position: [6, 1.5, 0], impulse: 20_000, direction: [1, 0, 0.2], target: column[1] });
  for (let step = 0; step < 20; step++) destruction.step();
}
