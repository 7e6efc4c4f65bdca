import { DestructionView } from 'spall/three';
import { drawVoxels, voxelizeObject } from 'spall/three/voxel';
import { spawnVoxels, VoxelGrid } from 'spall/voxel';
import * as THREE from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { range, seeded } from '../support/random.js';
import { createScene, RAPIER } from '../support/scene.js';
import { drawnFaces, expectedFaces } from './drawn.js';

function createViewedScene(options = { gravity: 0 }) {
  const scene = createScene(RAPIER, options);
  const [view, camera] = [new DestructionView(scene.destruction), new THREE.PerspectiveCamera()];
  onTestFinished(() => view.dispose());
  drawVoxels(view);
  const counters = () => scene.destruction.stats().counters.voxels;
  return {
    ...scene,
    view,
    camera,
    counters,
    spawn: (grid, more) => spawnVoxels(scene.destruction, grid, { voxelSize: 1, ...more }),
    /** Returns how many tiles were meshed. */
    frame(steps = 1) {
      const before = counters().tilesMeshed;
      scene.run(steps);
      view.update(camera);
      return counters().tilesMeshed - before;
    },
    hit(origin, direction) {
      const raycaster = new THREE.Raycaster(new THREE.Vector3(...origin), new THREE.Vector3(...direction));
      return raycaster.intersectObject(view)[0];
    },
  };
}

function block(...size) {
  const grid = new VoxelGrid(size);
  grid.fill([0, 0, 0], size, 1);
  return grid;
}

test('the quads are the visible faces, with their colors and shade, before and after carving (seed 3)', () => {
  const [random, { spawn, frame, view }] = [seeded(3), createViewedScene()];
  const grid = new VoxelGrid([21, 20, 19]);
  const place = () => range(3).map(() => 10 + Math.floor(10 * random()));
  for (const at of range(60))
    grid.fill(
      place(),
      place().map((value) => value + 3),
      at % 4,
    );
  for (const at of range(300)) grid.set(...place().map((value) => value - 1), at % 4);
  const shape = spawn(grid, { support: false, palette: { 3: { material: 'glass' } } });
  for (const center of [new THREE.Vector3(-9, 0, 0), ...range(4).map(() => new THREE.Vector3(...place()))]) {
    shape.carve({ position: center, radius: 2.2 });
    for (let z = 0; z < 19; z++)
      for (let y = 0; y < 20; y++)
        for (let x = 0; x < 21; x++)
          if (new THREE.Vector3(x, y, z).addScalar(0.5).distanceTo(center) < 2.2) grid.set(x, y, z, 0);
    frame();
    const expected = expectedFaces(
      grid.size,
      (x, y, z) => grid.get(x, y, z),
      (index) => index === 3,
    );
    expect(expected.length).toBeGreaterThan(1000);
    expect(drawnFaces(view)).toEqual(expected);
  }
});

test('a plain block is one quad for each side of a tile, and only touched tiles are rebuilt', () => {
  const { spawn, frame, counters } = createViewedScene();
  const shape = spawn(block(64, 32, 48));
  frame();
  expect(counters().quads).toBe(2 * (4 * 2 + 2 * 3 + 3 * 4));
  expect(frame()).toBe(0);
  shape.carve({ position: [24, 32, 24], radius: 3 });
  expect(frame()).toBe(1);
  shape.dispose();
  frame();
  expect(counters()).toMatchObject({ quads: 0, pages: 0 });
});

test('rebuilds keep to the budget, nearest first', () => {
  const { spawn, frame, counters, camera, hit } = createViewedScene({
    gravity: 0,
    settings: { 'voxels.tilesPerFrame': 3 },
  });
  const shape = spawn(block(160, 8, 16));
  expect(frame()).toBe(10);
  camera.position.set(170, 10, 8);
  shape.carve({ position: [80, 8, 8], size: [400, 4, 4] });
  expect(frame()).toBe(3);
  expect([150, 10].map((x) => hit([x + 0.3, 20, 8.2], [0, -1, 0]).point.y)).toEqual([6, 8]);
  expect(counters().tilesWaiting).toBe(7);
  expect([frame(), frame(), frame(), frame()]).toEqual([3, 3, 1, 0]);
});

test('a large piece is seen whole, and once, as soon as it comes away', () => {
  const { spawn, frame, hit, view } = createViewedScene({ gravity: -9.81, settings: { 'voxels.tilesPerFrame': 1 } });
  const shape = spawn(block(8, 160, 8));
  frame();
  shape.carve({ position: [4, 20, 4], size: [20, 24, 20] });
  frame(30);
  const top = hit([4.3, 200, 4.1], [0, -1, 0]).point.y;
  expect(top).toBeCloseTo(160 - (9.81 * 0.5 ** 2) / 2, 0);
  expect(hit([4.3, 150, 20], [0, 0, -1]).point.z).toBeCloseTo(8);
  for (const _ of range(12)) frame(0);
  expect(new THREE.Box3().setFromObject(view).max.y).toBeCloseTo(top);
});

test('what is culled lies within its bounds, after it grows and after it falls', () => {
  const { spawn, frame, view } = createViewedScene({
    gravity: -9.81,
    floor: false,
    settings: { 'voxels.tilesPerFrame': 1 },
  });
  const grid = new VoxelGrid([200, 64, 8]);
  grid.fill([0, 0, 0], [3, 63, 3], 1);
  const shape = spawn(grid, { position: [50, 0, 0] });
  frame();
  const page = view.getObjectByName('standing voxels');
  shape.add({ position: [245, 2, 2], size: [4, 4, 4] }, 1);
  for (const _ of range(4)) frame();
  expect(page.boundingSphere.containsPoint(new THREE.Vector3(247, 4, 4))).toBe(true);
  shape.carve({ position: [52, 8, 2], size: [60, 14, 60] });
  shape.carve({ position: [52, 0, 2], size: [60, 4, 60] });
  frame(600);
  expect(page.boundingSphere.containsPoint(new THREE.Vector3(52, 40 - (9.81 * 10 ** 2) / 2, 2))).toBe(true);
});

test('many shapes with many palettes take one draw call', () => {
  const { spawn, frame, counters, hit } = createViewedScene();
  for (const at of range(40)) spawn(block(2, 2, 2), { position: [3 * at, 0, 0], palette: { 1: at << 8 } });
  frame();
  expect(counters().pages).toBe(1);
  for (const at of [0, 39]) {
    const { uv, object } = hit([3 * at + 0.7, 9, 1.1], [0, -1, 0]);
    const { image } = object.material.map;
    object.material.map.updateMatrix();
    object.material.map.transformUv(uv);
    expect(image.data[4 * (256 * Math.floor(uv.y * image.height) + Math.floor(256 * uv.x)) + 1]).toBe(at);
  }
});

test('debris fades at the end of its life, and then is gone', () => {
  const { spawn, frame, hit, counters } = createViewedScene({
    gravity: 0,
    settings: { 'debris.lifetime': 0.5, 'debris.fadeTime': 1 },
  });
  spawn(block(4, 12, 4)).carve({ position: [2, 5, 2], size: [9, 2, 9] });
  frame(2);
  expect(counters().quads).toBe(12);
  frame(58);
  const widths = [2, 9].map((y) => 2 * (hit([9, y, 2.1], [-1, 0, 0]).point.x - 2));
  expect(widths[0]).toBeCloseTo(4);
  expect(widths[1]).toBeCloseTo(3, 0.5);
  frame(40);
  expect(counters().quads).toBe(6);
});

test('an object is voxelized where it stands, in the colors of its materials and textures', () => {
  const map = new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255), 2, 1);
  const textured = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ map }));
  const plain = new THREE.Mesh(
    new THREE.BoxGeometry().translate(0, 1, 0),
    new THREE.MeshBasicMaterial({ color: 0x336699 }),
  );
  const object = new THREE.Group().add(textured, plain);
  object.position.set(5, 1, 0);
  object.scale.setScalar(2);
  const { grid, position } = voxelizeObject(object, { voxelSize: 0.25 });
  const colorAt = (...voxel) => new DataView(grid.palette.buffer).getUint32(4 * grid.get(...voxel)) >>> 8;
  expect([grid.count, position]).toEqual([2 * 8 ** 3, { x: 4, y: 0, z: -1 }]);
  expect([colorAt(2, 3, 7), colorAt(5, 3, 7), colorAt(3, 12, 7)]).toEqual([0xff0000, 0x0000ff, 0x336699]);
});
