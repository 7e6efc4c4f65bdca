import { fracture } from 'spall';
import { Quaternion } from 'three';
import { expect, test } from 'vitest';
import { createScene, failure, RAPIER, vector } from '../support/scene.js';
import { box } from '../support/shapes.js';

test("poseOf leads each part's centroid to where Rapier has its center of mass, until the part is gone", () => {
  const { destruction, world, run } = createScene(RAPIER);
  const asset = fracture(box(), { pieces: 6 });
  const [position, rotation] = [{ x: 3, y: 4, z: 5 }, new Quaternion(1, 2, 3, 4).normalize()];
  const block = destruction.spawn(asset, { position, rotation, scale: 2 });
  expect(vector(block.poseOf('0').position).distanceTo(position)).toBeLessThan(1e-6);

  destruction.impact({ position, radius: 5, energy: 1e9, impulse: 50_000 });
  run(20);
  const { parts, bodies } = block.state();
  expect(bodies).toBe(6);
  for (const { id, centroid } of asset.leaves) {
    const pose = block.poseOf(id);
    const drawn = vector(centroid).multiplyScalar(2).applyQuaternion(pose.rotation).add(pose.position);
    expect(drawn.distanceTo(world.getRigidBody(parts[id]).worldCom())).toBeLessThan(1e-4);
  }

  block.retireDebris();
  run(1);
  expect(block.poseOf('0')).toBeUndefined();
  expect(failure(() => block.poseOf('lid'))).toMatch(/^entity\/unknown-part/);
});
