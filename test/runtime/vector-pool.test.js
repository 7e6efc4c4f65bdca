import { fracture } from 'spall';
import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { createScene, RAPIERS } from '../support/scene.js';
import { fromGeometry } from '../support/shapes.js';

test.each(RAPIERS)("reusing Rapier %s's vectors changes no body, and leaves its module as it was", (_, rapier) => {
  const { intoRaw } = rapier.VectorOps;
  const asset = fracture(fromGeometry(new BoxGeometry()), { pieces: 8 });
  const [pooled, plain] = [rapier, { ...rapier, VectorOps: undefined }].map((given) => {
    const { world, destruction, run } = createScene(given, { settings: { 'debris.rehearse': false } });
    const crate = destruction.spawn(asset, { position: [1, 2, 3], prop: { burst: 2 } });
    run(10);
    crate.damage(10);
    run(60);
    return world.bodies.getAll().map((body) => [body.translation(), body.linvel(), body.angvel()]);
  });
  expect(pooled.length).toBeGreaterThanOrEqual(8);
  expect(pooled).toEqual(plain);
  expect(rapier.VectorOps.intoRaw).toBe(intoRaw);
});
