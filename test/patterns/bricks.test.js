import { assemble, loadAsset, masonry } from 'spall';
import { DestructionView } from 'spall/three';
import { Box3, Color, Matrix4, MeshStandardMaterial, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene, vector } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { boxOf } from './checks.js';

const camera = new PerspectiveCamera();
const small = () => masonry({ rows: 6, columns: 5, size: [2.5, 1.5, 0.25], staggered: true });

function stand(asset, options = {}, settings = undefined) {
  const scene = createScene(undefined, { settings: { 'particles.chipCount': 0, ...settings } });
  const [view, material] = [new DestructionView(scene.destruction), new MeshStandardMaterial({ color: 0xaa5533 })];
  const wall = scene.destruction.spawn(asset, { anchor: { below: 0.01 }, ...options });
  view.bind(wall, material);
  scene.run(1);
  view.update(camera);
  const bricks = view.children.find((child) => child.isInstancedMesh);
  const matrixOf = (brick) => new Matrix4().fromArray(bricks.instanceMatrix.array, 16 * brick);
  const centerOf = (brick) => new Vector3().setFromMatrixPosition(matrixOf(brick));
  const shoot = (position) => {
    scene.destruction.impact({ position, radius: 0.5, energy: 1e7, impulse: 400, direction: [0, 0, -1] });
  };
  return { ...scene, view, material, wall, bricks, matrixOf, centerOf, shoot };
}

test.each([
  ['made', small],
  ['loaded', () => loadAsset(small().toBytes())],
])('a wall that was %s is one instanced mesh, with shadows and the given material', (_, make) => {
  const { view, bricks, material } = stand(make());
  expect(view.children).toEqual([bricks]);
  expect([bricks.count, bricks.castShadow, bricks.receiveShadow]).toEqual([33, true, true]);
  material.color.set(0x123456);
  expect(bricks.material.color.getHex()).toBe(0x123456);
  expect(material.vertexColors).toBe(false);
  const tints = Array.from({ length: 33 }, (_, brick) => new Color().fromArray(bricks.instanceColor.array, 3 * brick));
  expect(new Set(tints.map((tint) => tint.toArray().join())).size).toBe(33);
});

test.each([[[1, 1, 1]], [[-2, 1, 0.5]]])('each brick is drawn in its box, at a scale of %j', (scale) => {
  const asset = small();
  const { matrixOf, bricks } = stand(asset, { position: [3, 0, -1], scale });
  const placement = new Matrix4().makeScale(...scale).setPosition(3, 0, -1);
  for (const [brick, leaf] of asset.leaves.entries()) {
    const drawn = new Box3().setFromBufferAttribute(bricks.geometry.attributes.position).applyMatrix4(matrixOf(brick));
    const expected = boxOf(leaf).applyMatrix4(placement);
    expect(drawn.min.distanceTo(expected.min) + drawn.max.distanceTo(expected.max)).toBeLessThan(1e-5);
    expect(matrixOf(brick).determinant()).toBeGreaterThan(0);
  }
});

test('bricks among other parts are still instanced', () => {
  const lintel = { id: 'lintel', mesh: box(2.5, 0.2, 0.25, [0, 1.6, 0]) };
  const { view, bricks } = stand(assemble([...small().leaves.map(({ id, mesh }) => ({ id, mesh })), lintel]));
  expect([bricks.count, view.children.length]).toEqual([33, 2]);
});

test('a hit on 10,000 bricks rewrites only those that came loose', () => {
  const asset = masonry({ rows: 100, columns: 100, size: [50, 25, 0.25] });
  const { bricks, view, shoot, run, wall, world } = stand(asset);
  const { instanceMatrix } = bricks;
  instanceMatrix.clearUpdateRanges();
  const { version } = instanceMatrix;
  run(1);
  view.update(camera);
  expect(instanceMatrix.version).toBe(version);

  shoot([3, 10, 0]);
  run(1);
  view.update(camera);
  const { parts } = wall.state();
  const loose = [...asset.leaves.keys()].filter((leaf) => !world.getRigidBody(parts[asset.leaves[leaf].id]).isFixed());
  expect(loose.length).toBeGreaterThan(0);
  expect(instanceMatrix.updateRanges.toSorted((a, b) => a.start - b.start)).toEqual(
    loose.map((leaf) => ({ start: 16 * leaf, count: 16 })),
  );
});

test('loose bricks follow their bodies, between steps too, and rays meet them there', () => {
  const asset = small();
  const { view, shoot, run, wall, world, centerOf, bricks } = stand(asset);
  shoot([0, 1.3, 0]);
  run(25);
  const { parts } = wall.state();
  const brick = asset.leaves.findIndex(({ id }) => id === 'brick-5-2');
  const body = world.getRigidBody(parts['brick-5-2']);
  const before = vector(body.worldCom());
  run(1);
  const after = vector(body.worldCom());
  expect(after.z).toBeLessThan(-0.5);
  view.update(camera, 0.25);
  expect(centerOf(brick).distanceTo(before.clone().lerp(after, 0.25))).toBeLessThan(1e-4);
  view.update(camera);
  expect(centerOf(brick).distanceTo(after)).toBeLessThan(1e-4);

  const hitsAlong = (origin, direction) => new Raycaster(origin, direction).intersectObject(view);
  const hits = hitsAlong(after.clone().setY(9), new Vector3(0, -1, 0));
  expect(hits.some((hit) => hit.object === bricks && hit.instanceId === brick)).toBe(true);
  expect(hitsAlong(new Vector3(0.1, 0.1, 5), new Vector3(0, 0, -1))[0].distance).toBeCloseTo(5 - 0.125, 5);
});

test('bricks that crumble are no longer drawn, and a disposed wall leaves nothing', () => {
  const asset = small();
  const { view, shoot, run, wall, matrixOf } = stand(asset, {}, { 'debris.maxBodies': 0, 'debris.fadeTime': 0 });
  shoot([0, 1, 0]);
  run(3);
  view.update(camera);
  const { parts } = wall.state();
  expect(Object.keys(parts).length).toBeLessThan(33);
  expect(asset.leaves.map((_, brick) => matrixOf(brick).determinant() > 0)).toEqual(
    asset.leaves.map(({ id }) => id in parts),
  );
  wall.dispose();
  view.update(camera);
  expect(view.children).toEqual([]);
});
