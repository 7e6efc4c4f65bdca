import { readFileSync } from 'node:fs';
import { castVoxelRay, loadVox, spawnVoxScene } from 'spall/voxel';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { range } from '../support/random.js';
import { createScene, failure } from '../support/scene.js';
import { ASSETS } from '../support/shared-assets.js';
import { file, group, model, ROTATIONS, shape, transform, voxelsOf } from './write-vox.js';

const countOf = (shapes) => shapes.flatMap((one) => one.pieces()).reduce((sum, { count }) => sum + count, 0);

/** One model, placed by each of these transforms. */
function sceneOf(size, voxels, placings) {
  const nodes = placings.map((options, at) => transform(3 + at, 2, options));
  return loadVox(
    file([
      model(size, voxels),
      transform(0, 1),
      group(
        1,
        placings.map((_, at) => 3 + at),
      ),
      shape(2, 0),
      ...nodes,
    ]),
  );
}

test.each([false, true])('every voxel is where its transform says, with merge %s', (merge) => {
  const { destruction, run } = createScene();
  const voxels = [
    [1, 1, 1, 1],
    [2, 1, 1, 2],
    [1, 3, 1, 3],
    [1, 1, 4, 4],
  ];
  const scene = sceneOf(
    [4, 5, 7],
    voxels,
    ROTATIONS.map(({ _r }, at) => ({ frames: [{ _r, _t: `${10 * at} 3 -2` }] })),
  );
  const [position, rotation] = [new Vector3(1, 90, 3), new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 0.4)];
  const shapes = spawnVoxScene(destruction, scene, { position, rotation, voxelSize: 0.5, merge, support: false });
  run(1);
  expect([shapes.length, countOf(shapes)]).toEqual([merge ? 1 : 48, 4 * 48]);
  for (const instance of scene.instances) {
    const matrix = new Matrix4()
      .compose(position, rotation, new Vector3(0.5, 0.5, 0.5))
      .multiply(new Matrix4().fromArray(instance.transform));
    for (const voxel of voxelsOf(scene.models[0])) {
      const origin = new Vector3(...voxel).addScalar(0.5).applyMatrix4(matrix);
      expect(castVoxelRay(destruction, { origin, direction: [0, 1, 0], maxDistance: 0.1 })?.paletteIndex).toBe(
        voxel[3],
      );
    }
  }
});

test('a model stands on its lowest voxels, and merged ones hold each other up', () => {
  const column = range(8).flatMap((z) => range(9).map((at) => [at % 3, Math.floor(at / 3), z + 2, 1]));
  const scene = sceneOf(
    [3, 3, 12],
    column,
    [4, 12].map((z) => ({ frames: [{ _t: `0 0 ${z}` }] })),
  );
  const fallen = (merge) => {
    const { destruction, world, run } = createScene();
    const shapes = spawnVoxScene(destruction, scene, { voxelSize: 1, merge });
    shapes[0].carve({ position: [0, 2.5, 0], size: [9, 1, 9] });
    run(1);
    return shapes
      .flatMap((one) => one.pieces())
      .filter(({ body }) => world.getRigidBody(body).isDynamic())
      .map(({ count }) => count);
  };
  expect([fallen(false), fallen(true)]).toEqual([[5 * 9], [13 * 9]]);
});

test('hidden instances are left out, IDs follow the file, and a failure leaves nothing', () => {
  const { destruction } = createScene();
  const scene = sceneOf([1, 1, 1], undefined, [{}, { attributes: { _hidden: '1' } }, {}]);
  const shapes = spawnVoxScene(destruction, scene, { id: 'room' });
  expect(shapes.map(({ id }) => id)).toEqual(['room/0', 'room/2']);
  shapes[0].dispose();
  expect(failure(() => spawnVoxScene(destruction, scene, { id: 'room' }))).toMatch(/room\/2/);
  expect(destruction.get('room/0')).toBeUndefined();
  expect(failure(() => spawnVoxScene(destruction, scene, { merged: true }))).toMatch(/Did you mean "merge"/);
  scene.instances[0].transform[12] = 0.5;
  expect(failure(() => spawnVoxScene(destruction, scene))).toMatch(/instances\[0\].transform/);
});

test.skipIf(!ASSETS)('a real scene spawns all that it shows', () => {
  const known = JSON.parse(readFileSync(`${ASSETS}/facts.json`, 'utf8')).vox['study-room.vox'];
  const { destruction, run } = createScene();
  const shapes = spawnVoxScene(destruction, loadVox(readFileSync(`${ASSETS}/vox/study-room.vox`)));
  run(2);
  expect([shapes.length, countOf(shapes)]).toEqual([known.instances - known.hiddenByNode, known.visibleVoxelsPlaced]);
});
