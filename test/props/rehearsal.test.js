import { fracture } from 'spall';
import { DestructionView } from 'spall/three';
import { BoxGeometry, Mesh } from 'three';
import { expect, test } from 'vitest';
import { createScene, RAPIER } from '../support/scene.js';

// It happens once in a process, so this is one story.
test('the first prop that is spawned before a step rehearses in worlds of its own, and leaves no trace', () => {
  const scratch = { made: 0, freed: 0 };
  class World extends RAPIER.World {
    constructor(...args) {
      super(...args);
      scratch.made++;
    }
    free() {
      super.free();
      scratch.freed++;
    }
  }
  const box = new BoxGeometry();
  const asset = fracture({ positions: box.attributes.position.array, indices: box.index.array }, { pieces: 6 });

  function play({ settings, stepsFirst = 0, hasView = false }) {
    const { world, destruction, run, record } = createScene({ ...RAPIER, World }, { settings });
    const breaks = record('break');
    scratch.made = scratch.freed = 0;
    run(stepsFirst);
    const options = { id: 'crate', position: [0, 2, 0], prop: { burst: 1 } };
    const crate = hasView
      ? new DestructionView(destruction).breakable(new Mesh(box), { ...options, fracture: asset })
      : destruction.spawn(asset, options);
    expect(scratch.freed).toBe(scratch.made);
    run(1);
    crate.damage(10);
    run(30);
    const outcome = [breaks.length, destruction.hash(), world.bodies.getAll().map((body) => body.translation())];
    return { worlds: scratch.made, outcome };
  }

  const without = play({ settings: { 'debris.rehearse': false } });
  const games = [
    without,
    play({ stepsFirst: 1 }),
    play({}),
    play({}),
    play({ hasView: true }),
    play({ hasView: true }),
  ];
  expect(games.map(({ worlds }) => worlds)).toEqual([0, 0, 4, 0, 4, 0]);
  expect(without.outcome[0]).toBe(1);
  expect(games[2].outcome).toEqual(without.outcome);
});
