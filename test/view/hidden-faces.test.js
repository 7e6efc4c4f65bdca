import { assemble, fracture } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { viewBuffer } from '../../ts/kernel/module.js';
import { range, seeded } from '../support/random.js';
import { createScene, RAPIER } from '../support/scene.js';
import { box, fromGeometry } from '../support/shapes.js';

const camera = new THREE.PerspectiveCamera();
const plain = () => new THREE.MeshBasicMaterial();

function stage(settings = {}) {
  const made = createScene(RAPIER, { gravity: 0, floor: false, settings: { 'particles.chipCount': 0, ...settings } });
  const view = new DestructionView(made.destruction);
  const scene = new THREE.Scene().add(view);
  const frames = (count = 1) => {
    for (let frame = 0; frame < count; frame++) {
      made.run(1);
      view.update(camera);
    }
    scene.updateMatrixWorld();
  };
  const show = (asset, options = {}, materials = plain()) => {
    const entity = made.destruction.spawn(asset, { body: 'fixed', ...options });
    view.bind(entity, materials);
    frames();
    return entity;
  };
  /** Of all the triangles that are sent to be drawn. */
  const area = (batches = view.children) => {
    let sum = 0;
    const triangle = new THREE.Triangle();
    for (const { geometry } of batches) {
      for (let at = 0; at < geometry.drawRange.count; at += 3) {
        const corners = geometry.index.array.subarray(at, at + 3);
        sum += triangle.setFromAttributeAndIndices(geometry.attributes.position, ...corners).getArea();
      }
    }
    return sum;
  };
  return { ...made, view, scene, frames, show, area };
}

const cubes = (side) =>
  assemble(
    range(side ** 3).map((at) => {
      const cell = [at % side, Math.floor(at / side) % side, Math.floor(at / side ** 2)];
      return { id: cell.join(), mesh: box(1, 1, 1, cell) };
    }),
  );

test('a block of cubes draws only its outside, and both sides of a face appear when they part', () => {
  const { show, area, frames } = stage({ 'debris.fadeTime': 0 });
  const block = show(cubes(3));
  expect(area()).toBeCloseTo(6 * 9, 4);
  block.damagePart('1,2,1', 100);
  frames();
  expect(area()).toBeCloseTo(6 * 9 + 2 * 5, 4);
  block.retireDebris();
  frames();
  expect(area()).toBeCloseTo(6 * 9 + 5 - 1, 4);
});

test('with lod.baredPerFrame, the faces that a break uncovers come over several frames', () => {
  const { show, area, frames } = stage({ 'lod.baredPerFrame': 2 });
  show(cubes(3)).damagePart('1,1,1', 100);
  const areas = range(6).map(() => {
    frames();
    return Math.round(area()) - 6 * 9;
  });
  // The cube that is loose has six faces to show, and each of its neighbors one.
  expect(areas[0]).toBeLessThanOrEqual(6 + 1);
  expect(areas[2]).toBeLessThan(12);
  expect(areas.slice(3)).toEqual([12, 12, 12]);
});

test('while bared faces wait, a frame in which more breaks draws a quarter as many', () => {
  const drawnWith = (breaksMore) => {
    const { show, area, frames } = stage({ 'lod.baredPerFrame': 4 });
    const [first, second] = [0, 20].map((x) => show(cubes(3), { position: [x, 0, 0] }));
    for (const part of ['1,1,1', '0,0,0', '2,2,2']) first.damagePart(part, 100);
    frames();
    const before = area();
    if (breaksMore) for (const part of ['0,0,0', '2,0,0', '0,2,0', '0,0,2']) second.damagePart(part, 100);
    frames();
    return area() - before;
  };
  // Next in turn are a loose cube, with six faces to show, and three neighbors with one each.
  expect([drawnWith(false), drawnWith(true)].map(Math.round)).toEqual([6 + 3, 6]);
});

test('a piece that lay still while another moved is drawn where it goes next', () => {
  const { show, frames, view, world } = stage();
  const entity = show(cubes(2));
  for (const part of ['0,0,0', '1,1,1']) entity.damagePart(part, 100);
  frames();
  const [first, second] = ['0,0,0', '1,1,1'].map((part) => world.getRigidBody(entity.state().parts[part]));
  first.setLinvel({ x: -6, y: 0, z: 0 }, true);
  frames(20);
  second.sleep();
  frames(10);
  expect(second.isSleeping()).toBe(true);
  second.setLinvel({ x: 6, y: 0, z: 0 }, true);
  frames(10);
  expect(new THREE.Box3().setFromObject(view).max.x).toBeCloseTo(second.worldCom().x + 0.5, 2);
});

test('a face that is only partly covered is drawn, and so is one behind glass', () => {
  const { show, area } = stage();
  show(
    assemble([
      { id: 'large', mesh: box(2, 1, 1) },
      { id: 'small', mesh: box(1, 1, 1, [0, 1, 0]) },
    ]),
  ).dispose();
  expect(area()).toBeCloseTo(10 + 5, 4);

  const pane = { ...box(1, 1, 1, [0, 1, 0]), groups: [{ start: 0, count: 36, materialIndex: 1 }] };
  const parts = [box(1, 1, 1), pane].map((mesh, at) => ({ id: `part-${at}`, mesh }));
  show(assemble(parts), {}, [plain(), new THREE.MeshBasicMaterial({ transparent: true })]);
  expect(area()).toBeCloseTo(6 + 5, 4);
});

test('the cut faces that are drawn are those between chunks on different bodies', () => {
  const { show, area, frames, destruction } = stage();
  const asset = fracture(box(2, 2, 2), { pieces: 80 });
  const rock = show(asset);
  expect(area()).toBeCloseTo(24, 3);
  for (const position of [
    [1, 1, 1],
    [-1, 0.5, 0],
  ]) {
    destruction.impact({ position, radius: 0.7, energy: 1e7 });
    frames();
    const { parts } = rock.state();
    const parted = asset.bonds.filter(({ a, b }) => parts[a] !== parts[b]);
    expect(parted.length).toBeGreaterThan(5);
    expect(area()).toBeCloseTo(24 + 2 * parted.reduce((sum, bond) => sum + bond.area, 0), 2);
  }
});

test("faces that wait for the first break outlast a growth of the module's memory", () => {
  const { view, scene, frames, destruction, area } = stage();
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2, 20, 20, 20), plain());
  scene.add(mesh);
  const rock = view.breakable(mesh, { fracture: { pieces: 80 }, body: 'fixed' });
  frames();
  const before = viewBuffer();
  for (let side = 100; viewBuffer() === before; side *= 2)
    fracture(fromGeometry(new THREE.BoxGeometry(1, 1, 1, side, side, 1)), { pieces: 1 }).dispose();
  destruction.impact({ position: [1, 1, 1], radius: 0.7, energy: 1e7 });
  frames();
  expect(rock.state().bodies).toBeGreaterThan(1);
  const outside = view.children.find((batch) => batch.material.isMeshBasicMaterial);
  expect(area([outside])).toBeCloseTo(24, 3);
});

test('a live cut uncovers nothing of a neighbor that its pieces still lie against', () => {
  const { show, area, frames } = stage();
  const row = assemble(range(2).map((x) => ({ id: `cube-${x}`, mesh: box(1, 1, 1, [x, 0, 0]) })));
  const entity = show(row, { live: true, anchor: { parts: ['cube-0'] } });
  entity.cut({ point: [1.2, 0, 0], normal: [1, 0, 0] });
  frames(2);
  expect(entity.state().bodies).toBe(2);
  expect(area()).toBeCloseTo(10 + 2, 4);
});

test.each([
  ['levels', { fracture: { levels: [{ slices: [2, 2, 0] }, { slices: [1, 1, 1], angularNoise: 0.4 }] } }],
  ['many chunks', { fracture: { pieces: 100 }, scale: [-1, 1.2, 1] }],
  ['live cuts', { live: true }],
  ['live cuts that take several steps', { live: true }, { 'live.budget': 500 }],
])('no ray sees into a chunk of an object with %s, however it is broken', (_, options, settings) => {
  const { view, scene, frames, destruction } = stage({
    'debris.maxBodies': 6,
    'debris.fadeTime': 0.05,
    'live.pieces': 10,
    ...settings,
  });
  const mesh = new THREE.Mesh(
    new THREE.BoxGeometry(3, 3, 0.6),
    new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }),
  );
  const interiorMaterial = mesh.material.clone();
  scene.add(mesh);
  view.breakable(mesh, { ...options, body: 'fixed', interiorMaterial });
  const random = seeded(3);
  const within = (size) => new THREE.Vector3(random() - 0.5, random() - 0.5, random() - 0.5).multiplyScalar(size);
  let seen = 0;
  for (let hit = 0; hit < 4; hit++) {
    const position = within(2).setZ(0.3);
    destruction.impact({ position, radius: 0.7, energy: 1e7, impulse: 3000, direction: [0, 0, -1] });
    frames(8);
    for (let ray = 0; ray < 40; ray++) {
      const direction = within(1).normalize();
      const from = within(1).add(position).addScaledVector(direction, -50);
      const [first] = new THREE.Raycaster(from, direction).intersectObject(view);
      if (!first) continue;
      seen++;
      const corners = ['a', 'b', 'c'].map((one) =>
        first.object.getVertexPosition(first.face[one], new THREE.Vector3()),
      );
      expect(new THREE.Triangle(...corners).isFrontFacing(direction)).toBe(true);
    }
  }
  expect(seen).toBeGreaterThan(80);
});

test('the view looks only at objects that move or change', () => {
  const { view, scene, frames, destruction, bodiesOf } = stage();
  const meshes = range(3).map((at) => new THREE.Mesh(new THREE.BoxGeometry(), plain()).translateX(3 * at));
  scene.add(...meshes);
  const [whole, broken] = meshes.map((mesh, at) => view.breakable(mesh, { body: at < 2 ? 'dynamic' : 'fixed' }));
  destruction.impact({ target: broken, position: [3, 0, 0], radius: 2, energy: 1e9 });
  const awake = () => destruction.stats().counters.view.awake;
  frames(50);
  expect(awake()).toBe(0);
  bodiesOf(whole)[0].setLinvel({ x: 0, y: 6, z: 0 }, true);
  frames();
  expect([awake(), meshes[0].position.y]).toEqual([1, expect.closeTo(0.1, 4)]);
  bodiesOf(broken)[0].setTranslation({ x: 3, y: 20, z: 0 }, true);
  frames();
  expect([awake(), new THREE.Box3().setFromObject(view).max.y > 19]).toEqual([2, true]);
});
