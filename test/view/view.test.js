import { fracture } from 'spall';
import { DestructionView, toMeshData } from 'spall/three';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { range } from '../support/random.js';
import { createScene, failure, RAPIER } from '../support/scene.js';
import { box, vaseGeometry } from '../support/shapes.js';

const camera = new THREE.PerspectiveCamera();
const SHATTER = { position: [0, 0, 0], radius: 100, energy: 1e12 };

function createView(options = { gravity: 0 }) {
  const setup = createScene(RAPIER, options);
  setup.destruction.settings.set('particles.chipCount', 0);
  const [scene, view] = [new THREE.Scene(), new DestructionView(setup.destruction)];
  scene.add(view);
  const frame = (steps = 1, alpha = undefined) => {
    setup.run(steps);
    view.update(camera, alpha);
    scene.updateMatrixWorld();
  };
  const add = (geometry = new THREE.BoxGeometry(), material = new THREE.MeshStandardMaterial()) => {
    const mesh = new THREE.Mesh(geometry, material);
    scene.add(mesh);
    return mesh;
  };
  const hitAbove = (x, object = view) =>
    new THREE.Raycaster(new THREE.Vector3(x + 0.1, 9, 0.1), new THREE.Vector3(0, -1, 0)).intersectObject(object)[0];
  return { ...setup, scene, view, frame, add, hitAbove };
}

test('a vase follows its body while it falls, and its pieces take over when it lands', () => {
  const { view, frame, add, bodiesOf, scene } = createView({});
  const vase = add(vaseGeometry());
  vase.position.y = 2;
  const entity = view.breakable(vase, { substance: 'ceramic' });
  frame(20);
  expect([vase.visible, view.children.length]).toEqual([true, 0]);
  expect(vase.position.y).toBeCloseTo(bodiesOf(entity)[0].translation().y, 5);
  expect(vase.position.y).toBeLessThan(1.5);

  frame(100);
  expect([vase.visible, vase.parent === scene, view.children.length]).toEqual([false, true, 2]);
  expect(entity.state().bodies).toBeGreaterThan(12);
  const { min, max } = new THREE.Box3().setFromObject(view, true);
  expect(max.y).toBeLessThan(0.3);
  expect(min.y).toBeGreaterThan(-0.02);
});

test('many broken objects take one batch for each material, and share one asset', () => {
  const { destruction, view, frame, add } = createView();
  const materials = range(3).map(() => new THREE.MeshStandardMaterial());
  const entities = range(12).map((index) =>
    view.breakable(add(new THREE.BoxGeometry(), materials[index % 3]).translateX(2 * index)),
  );
  view.breakable(add().translateY(5), { fracture: { seed: 1 } }).dispose();
  destruction.impact(SHATTER);
  frame();
  expect(destruction.stats().counters.view).toMatchObject({ objects: 12, assets: 1, batches: 4 });
  for (const entity of entities) entity.dispose();
  frame();
  expect(destruction.stats().counters.view).toMatchObject({ objects: 0, assets: 0, batches: 0 });
  expect(view.children).toHaveLength(0);
});

describe.each([
  ['moved, turned and stretched', (mesh) => mesh.translateX(3).rotateY(0.5).rotateX(0.3).scale.set(2, 0.5, 1)],
  ['mirrored', (mesh) => mesh.rotateZ(0.4).scale.set(1, -2, 1)],
  [
    'sheared by its parent',
    (mesh) => mesh.parent.add(new THREE.Group().add(mesh.rotateZ(0.6))) && mesh.parent.scale.set(3, 1, 1),
  ],
])('an object that is %s', (_, place) => {
  test('stays where it is, and its pieces are drawn just there', () => {
    const { destruction, view, frame, add, hitAbove, massOf, scene } = createView();
    const mesh = add();
    place(mesh);
    scene.updateMatrixWorld();
    const [matrix, scale, expected] = [mesh.matrixWorld.clone(), mesh.scale.clone(), hitAbove(mesh.position.x, mesh)];
    const entity = view.breakable(mesh, { substance: { density: 1 } });
    frame(2);
    expect(mesh.matrixWorld.elements).toEqual(matrix.elements.map((value) => expect.closeTo(value, 4)));
    expect(mesh.scale).toEqual(scale);
    destruction.impact(SHATTER);
    frame();
    expect(massOf(entity)).toBeCloseTo(Math.abs(matrix.determinant()), 4);
    expect(hitAbove(mesh.position.x).distance).toBeCloseTo(expected.distance, 3);
  });
});

test('alpha draws between the last two steps, whole or in pieces', () => {
  const { destruction, view, frame, add, bodiesOf, hitAbove } = createView();
  const mesh = add();
  const entity = view.breakable(mesh);
  frame();
  bodiesOf(entity)[0].setLinvel({ x: 0, y: 6, z: 0 }, true);
  frame(1, 0.25);
  expect(mesh.position.y).toBeCloseTo(0.025, 5);
  destruction.impact(SHATTER);
  frame(1, 0.5);
  expect(hitAbove(0).point.y).toBeCloseTo(0.5 + 0.15, 4);
  frame(0, 1);
  expect(hitAbove(0).point.y).toBeCloseTo(0.5 + 0.2, 4);
});

test("the game's material is never changed or disposed, and later changes to it show on the pieces", () => {
  const { destruction, view, frame, add, hitAbove } = createView();
  const mesh = add();
  mesh.castShadow = true;
  const interiorMaterial = new THREE.MeshBasicMaterial({ name: 'inside' });
  let disposals = 0;
  for (const material of [mesh.material, interiorMaterial]) material.addEventListener('dispose', () => disposals++);
  const before = mesh.material.toJSON();
  view.breakable(mesh, { interiorMaterial });
  destruction.impact(SHATTER);
  frame();
  expect(mesh.material.toJSON()).toEqual(before);
  expect(view.children.map((batch) => [batch.material.name, batch.castShadow])).toEqual([
    ['', true],
    ['inside', true],
  ]);
  mesh.material.roughness = 0.123;
  expect(hitAbove(0).object.material.roughness).toBe(0.123);
  view.dispose();
  expect([disposals, mesh.visible, view.children.length]).toEqual([0, true, 0]);
});

test('bind draws a spawned asset with a material for each group', () => {
  const { destruction, view, frame, hitAbove } = createView();
  const materials = range(7).map((index) => new THREE.MeshBasicMaterial({ name: `side ${index}` }));
  const entity = destruction.spawn(
    fracture(toMeshData(new THREE.Mesh(new THREE.BoxGeometry(), materials.slice(0, 6))).mesh),
  );
  view.bind(entity, materials);
  frame();
  expect([view.children.length, hitAbove(0).object.material.name]).toEqual([6, 'side 2']);
  destruction.impact(SHATTER);
  frame();
  expect(view.children.at(-1).material.name).toBe('side 6');
  expect(failure(() => view.bind(entity, materials.slice(0, 3)))).toMatch(/6 outer materials, but 3/);
});

test('an object that is in no scene is drawn by the view', () => {
  const { view, frame, hitAbove } = createView();
  view.breakable(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()));
  frame();
  expect(hitAbove(0).point.y).toBeCloseTo(0.5, 5);
});

test('an object in no scene follows its body and is hidden when it breaks, like any other', () => {
  const { destruction, view, frame } = createView({ floor: false });
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
  view.breakable(mesh);
  frame(30);
  expect([mesh.position.y, mesh.visible]).toEqual([expect.closeTo(-0.5 * 9.81 * 0.25, 1), true]);
  destruction.impact(SHATTER);
  frame();
  expect(mesh.visible).toBe(false);
});

test('an object in no scene that is given a position is left as it is, so that it can be the template for many', () => {
  const { destruction, view, frame, hitAbove } = createView();
  const template = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());
  const big = view.breakable(template, { position: [10, 0, 0], scale: 3 });
  view.breakable(template, { position: [20, 0, 0] });
  view.breakable(template, { position: [0, 0, 0] });
  frame();
  expect([10, 20, 0].map((x) => hitAbove(x)?.point.y)).toEqual([1.5, 0.5, 0.5].map((y) => expect.closeTo(y, 4)));
  destruction.impact({ ...SHATTER, target: big });
  frame();
  expect([template.visible, template.position.x, template.scale.x]).toEqual([true, 0, 1]);
});

test('an object that is added to the scene later goes to its body', () => {
  const { scene, view, frame } = createView();
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());
  view.breakable(mesh, { position: [10, 0, 0], body: 'fixed' });
  frame(3);
  frame(3);
  scene.add(mesh);
  frame();
  expect([mesh.position.x, view.children.length]).toEqual([10, 0]);
});

test('an object that two destructibles hid is shown when both are gone', () => {
  const { destruction, view, frame, add } = createView();
  const mesh = add();
  const entities = [0, 5].map((x) => view.breakable(mesh, { position: [x, 0, 0] }));
  destruction.impact(SHATTER);
  frame();
  const seen = entities.map((entity) => {
    entity.dispose();
    frame();
    return mesh.visible;
  });
  expect(seen).toEqual([false, true]);
});

test.each([
  [
    'a matrix that the game wrote',
    (mesh) => {
      mesh.matrixAutoUpdate = false;
      mesh.matrix
        .makeRotationY(0.5)
        .scale(new THREE.Vector3(3, 2, 1))
        .setPosition(1, 5, 0);
    },
  ],
  [
    'a pivot',
    (mesh) => {
      mesh.pivot = new THREE.Vector3(0.5, 0, 0);
      mesh.rotation.y = 1;
      mesh.scale.set(2, 1, 1);
    },
  ],
])('an object with %s falls straight down, at its own size', (_, place) => {
  const { scene, view, frame, add, bodiesOf } = createView({ floor: false });
  const mesh = add();
  place(mesh);
  scene.updateMatrixWorld();
  const expected = mesh.matrixWorld.clone();
  const entity = view.breakable(mesh);
  frame();
  const [body] = bodiesOf(entity);
  frame(20);
  expect(body.translation().y).toBeLessThan(expected.elements[13] - 0.4);
  expected.elements[13] = body.translation().y;
  expect(mesh.matrixWorld.elements).toEqual(expected.elements.map((value) => expect.closeTo(value, 4)));
});

test('a scale of 0 is refused', () => {
  const { view, add } = createView();
  const mesh = add();
  mesh.scale.z = 0;
  expect(failure(() => view.breakable(mesh))).toMatch(/^options\/invalid.*scale of 0/);
});

test('a scene with a view in it can be cloned', () => {
  const { scene, add } = createView();
  add();
  expect(scene.clone().children.map((child) => child.type)).toEqual(['Group', 'Mesh']);
});

test('pieces that crumble are no longer drawn, while those of other objects stay', () => {
  const { destruction, view, frame, add, hitAbove } = createView();
  const material = new THREE.MeshBasicMaterial();
  for (const x of [0, 3, 6]) {
    destruction.impact({ ...SHATTER, target: view.breakable(add(undefined, material).translateX(x)) });
    frame();
  }
  destruction.settings.set('debris.maxBodies', 24);
  destruction.settings.set('debris.fadeTime', 0);
  frame();
  expect([0, 3, 6].map((x) => hitAbove(x) !== undefined)).toEqual([false, false, true]);
});

test('misuse is named, and leaves nothing behind', () => {
  const { destruction, view, add } = createView();
  expect(failure(() => new DestructionView({}))).toMatch(/createDestruction/);
  expect(failure(() => view.breakable(box()))).toMatch(/THREE.Object3D/);
  expect(failure(() => view.breakable(new THREE.Group()))).toMatch(/^mesh\/empty/);
  expect(failure(() => view.breakable(add(), { pieces: 3 }))).toMatch(/^options\/unknown/);
  expect(failure(() => view.breakable(add(), { substance: 'jelly' }))).toMatch(/substance cannot be/);
  expect(failure(() => view.update())).toMatch(/camera/);
  expect(destruction.stats()).toMatchObject({ entities: 0, counters: { view: { assets: 0 } } });
  view.dispose();
  expect(failure(() => view.breakable(add()))).toMatch(/^use\/disposed/);
});
