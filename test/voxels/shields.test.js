import { spawnVoxels } from 'spall/voxel';
import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createNetwork } from '../support/network.js';
import { createScene } from '../support/scene.js';
import { blockOf, countsOf } from './support.js';

const settings = { 'voxels.chunksPerHit': 0, 'voxels.minPieceVoxels': 0 };
const BOMB = { position: [0, 0, 0], radius: 3, energy: 60_000 };

/** A wooden wall 1 m from the bomb, and a plate halfway that hides its half with x < 0. All is turned by `rotation`. */
function furnish({ destruction }, substance, rotation = new Quaternion()) {
  const spawn = (id, size, corner, options) => {
    const position = new Vector3(...corner).applyQuaternion(rotation);
    return spawnVoxels(destruction, blockOf(size), { id, position, rotation, support: false, ...options });
  };
  const across = rotation.clone().multiply(new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), -Math.PI / 2));
  return {
    wall: spawn('wall', [40, 40, 1], [-2, -2, 1], { substance: 'wood' }),
    plate: substance && spawn('plate', [1, 40, 30], [0, -1, 0.5], { substance, voxelSize: 0.05, rotation: across }),
  };
}

/** The wall's holes, behind the plate and beside it. */
function holesIn(wall) {
  const holes = [0, 0];
  for (let x = 0; x < 40; x++) for (let y = 0; y < 40; y++) holes[Number(x >= 20)] += Number(wall.get(x, y, 0) === 0);
  return holes;
}

function blasted(substance, rotation) {
  const scene = createScene(undefined, { gravity: 0, settings });
  const { wall } = furnish(scene, substance, rotation);
  scene.destruction.impact(BOMB);
  scene.run(1);
  return holesIn(wall);
}

test.each([
  ['upright', new Quaternion()],
  ['turned', new Quaternion(1, 2, 3, 4).normalize()],
])('a steel plate shields just what is behind it in another shape, and glass nothing: %s', (_, rotation) => {
  const [behind, beside] = blasted(undefined, rotation);
  expect(Math.min(behind, beside)).toBeGreaterThan(300);
  expect(blasted('metal', rotation)).toEqual([0, beside]);
  expect(blasted('glass', rotation)).toEqual([behind, beside]);
});

test('a client gets the same shadow', () => {
  const net = createNetwork({ setup: (scene) => furnish(scene, 'metal'), clients: 1, scene: { gravity: 0, settings } });
  net.run(30);
  net.server.destruction.impact(BOMB);
  net.settle();
  net.expectAgreement();
  expect(holesIn(net.clients[0].made.wall)).toEqual(blasted('metal'));
});

test('a steel barrel that goes off does not shield its neighbors from itself', () => {
  const scene = createScene(undefined, { gravity: 0, settings });
  const { wall } = furnish(scene);
  spawnVoxels(scene.destruction, blockOf([6, 8, 6]), { substance: 'metal', position: [-0.3, -0.4, -0.3] });
  scene.destruction.impact(BOMB);
  scene.run(1);
  expect(Math.min(...holesIn(wall))).toBeGreaterThan(300);
});

test.each([
  ['concrete', 0],
  ['concrete', 0.2],
  ['metal', 0],
])('a bomb on a street of %s, %f m up, opens the wall beside it', (substance, height) => {
  const { destruction, run } = createScene(undefined, { floor: false });
  const street = spawnVoxels(destruction, blockOf([80, 20, 80]), { substance, position: [-4, -2, -4] });
  const wall = spawnVoxels(destruction, blockOf([60, 30, 3]), { substance: 'brick', position: [-3, 0, 0.5] });
  destruction.impact({ position: [0, height, 0], radius: 2, energy: 60_000 });
  run(1);
  expect(street.get(40, 19, 40)).toBe(0);
  // Half a disc of 1.5 m, right through.
  expect(5400 - countsOf(wall)[0]).toBeGreaterThan((3 * Math.PI * 15 ** 2) / 2);
});
