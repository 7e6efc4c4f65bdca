import { assemble, loadAsset, masonry } from 'spall';
import { DestructionView } from 'spall/three';
import { Box3, Color, Matrix4, MeshStandardMaterial, PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { range } from '../support/random.js';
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
  const meshes = () => view.children.filter((child) => child.isInstancedMesh);
  const matrices = () =>
    meshes().flatMap((mesh) => range(mesh.count).map((brick) => mesh.getMatrixAt(brick, new Matrix4())));
  const distanceTo = (point) =>
    Math.min(...matrices().map((matrix) => new Vector3().setFromMatrixPosition(matrix).distanceTo(point)));
  const shoot = (position) => {
    scene.destruction.impact({ position, radius: 0.5, energy: 1e7, impulse: 400, direction: [0, 0, -1] });
  };
  return { ...scene, view, material, wall, meshes, matrices, distanceTo, shoot };
}

test.each([
  ['made', small],
  ['loaded', () => loadAsset(small().toBytes())],
])('a wall that was %s is instanced, with shadows and the given material', (_, make) => {
  const { view, meshes, material } = stand(make());
  expect(view.children).toEqual(meshes());
  material.color.set(0x123456);
  // The 14 bricks with neighbors all around have no sides.
  expect(meshes().map(({ count, geometry }) => [count, geometry.index.count / 3])).toEqual([
    [19, 44],
    [14, 20],
  ]);
  for (const { castShadow, receiveShadow, material } of meshes()) {
    expect([castShadow, receiveShadow, material.color.getHex()]).toEqual([true, true, 0x123456]);
  }
  expect(material.vertexColors).toBe(false);
  const tints = meshes().flatMap((mesh) => range(mesh.count).map((brick) => mesh.getColorAt(brick, new Color())));
  expect(new Set(tints.map((tint) => tint.toArray().join())).size).toBe(33);
});

test.each([[[1, 1, 1]], [[-2, 1, 0.5]]])('each brick is drawn in its box, at a scale of %j', (scale) => {
  const asset = small();
  const { matrices, meshes } = stand(asset, { position: [3, 0, -1], scale });
  const placement = new Matrix4().makeScale(...scale).setPosition(3, 0, -1);
  const brick = new Box3().setFromBufferAttribute(meshes()[0].geometry.attributes.position);
  const drawn = matrices().map((matrix) => brick.clone().applyMatrix4(matrix));
  for (const leaf of asset.leaves) {
    const { min, max } = boxOf(leaf).applyMatrix4(placement);
    expect(Math.min(...drawn.map((one) => one.min.distanceTo(min) + one.max.distanceTo(max)))).toBeLessThan(1e-5);
  }
  expect(matrices().every((matrix) => matrix.determinant() > 0)).toBe(true);
});

test('bricks among other parts are still instanced, and walls of one material share their draw calls', () => {
  const lintel = { id: 'lintel', mesh: box(2.5, 0.2, 0.25, [0, 1.6, 0]) };
  const asset = assemble([...small().leaves.map(({ id, mesh }) => ({ id, mesh })), lintel]);
  const { view, matrices, destruction, material } = stand(asset);
  expect([matrices().length, view.children.length]).toEqual([33, 3]);
  view.bind(destruction.spawn(small(), { position: [9, 0, 0] }), material);
  view.update(camera);
  expect([matrices().length, view.children.length]).toEqual([66, 3]);
});

test('a hit on 10,000 bricks rewrites only those around it', () => {
  const asset = masonry({ rows: 100, columns: 100, size: [50, 25, 0.25] });
  const { meshes, view, shoot, run } = stand(asset);
  const buffers = meshes().map(({ instanceMatrix }) => instanceMatrix);
  for (const buffer of buffers) buffer.clearUpdateRanges();
  const versions = buffers.map(({ version }) => version);
  run(1);
  view.update(camera);
  expect(buffers.map(({ version }) => version)).toEqual(versions);

  shoot([3, 10, 0]);
  run(1);
  view.update(camera);
  const written = buffers.flatMap(({ updateRanges }) => updateRanges).reduce((sum, { count }) => sum + count / 16, 0);
  expect(written).toBeGreaterThan(0);
  expect(written).toBeLessThan(1000);
});

test('loose bricks follow their bodies, between steps too, and rays meet them there', () => {
  const asset = small();
  const { view, shoot, run, wall, world, distanceTo } = stand(asset);
  shoot([0, 1.3, 0]);
  run(25);
  const { parts } = wall.state();
  const body = world.getRigidBody(parts['brick-5-2']);
  const before = vector(body.worldCom());
  run(1);
  const after = vector(body.worldCom());
  expect(after.z).toBeLessThan(-0.5);
  view.update(camera, 0.25);
  expect(distanceTo(before.clone().lerp(after, 0.25))).toBeLessThan(1e-4);
  view.update(camera);
  expect(distanceTo(after)).toBeLessThan(1e-4);

  const hitsAlong = (origin, direction) => new Raycaster(origin, direction).intersectObject(view);
  const hits = hitsAlong(after.clone().setY(9), new Vector3(0, -1, 0));
  expect(hits.some((hit) => hit.point.distanceTo(after) < 0.3)).toBe(true);
  expect(hitsAlong(new Vector3(0.1, 0.1, 5), new Vector3(0, 0, -1))[0].distance).toBeCloseTo(5 - 0.125, 5);
});

test('bricks that crumble are no longer drawn, and a disposed wall leaves nothing', () => {
  const asset = small();
  const { view, shoot, run, wall, matrices, distanceTo } = stand(
    asset,
    {},
    { 'debris.maxBodies': 0, 'debris.fadeTime': 0 },
  );
  shoot([0, 1, 0]);
  run(3);
  view.update(camera);
  const { parts } = wall.state();
  expect(Object.keys(parts).length).toBeLessThan(33);
  expect(matrices()).toHaveLength(Object.keys(parts).length);
  expect(asset.leaves.map(({ centroid }) => distanceTo(centroid) < 1e-5)).toEqual(
    asset.leaves.map(({ id }) => id in parts),
  );
  wall.dispose();
  view.update(camera);
  expect(view.children).toEqual([]);
});
