import { fileURLToPath } from 'node:url';
import { rolldown } from 'rolldown';
import { bindDents, dentable, dentedModel } from 'spall/three/vehicle';
import { deformable } from 'spall/vehicle';
import * as THREE from 'three';
import { expect, test, vi } from 'vitest';
import { loadObject, MODELS } from '../support/models.js';
import { boxCar, createLot } from './lot.js';

const boundsOf = (object) => new THREE.Box3().setFromObject(object, true);

/** A small cube in the middle of the +X end. */
function badge(name, materialName = '') {
  const material = new THREE.MeshBasicMaterial({ name: materialName });
  return Object.assign(new THREE.Mesh(new THREE.BoxGeometry(0.1, 0.1, 0.1), material), { name }).translateX(1.95);
}

/** The names of the meshes that a crash has moved. */
function movedIn(nodes, options) {
  const lot = createLot();
  const car = lot.add(boxCar().add(...nodes), options);
  lot.crash(car);
  const baked = dentedModel(lot.view, car.dents).children;
  return baked.filter((mesh) => mesh.name && boundsOf(mesh).max.x < 1.95).map(({ name }) => name);
}

test('wheels keep their shape, by their names or their materials, and lookalikes dent', () => {
  const wheels = ['wheel_fl', 'WheelRearL', 'frontwheel', 'Tire.001', 'tyre_2', 'RimFL', 'hubcap'];
  const others = ['Steering_wheel', 'wheel_arch', 'WheelWell', 'trim', 'entire_hood', 'spare_tire'];
  const nodes = [...[...wheels, ...others].map((name) => badge(name)), badge('Cylinder001', 'Wheel')];
  nodes.push(Object.assign(new THREE.Group(), { name: 'Wheels' }).add(badge('disc')));
  expect(movedIn(nodes)).toEqual(others);
});

test('nodes are left out by name, by pattern, by themselves or by a test', () => {
  const nodes = () => ['a', 'UCX_1', 'UCX_2', 'b', 'c'].map((name) => badge(name));
  const given = nodes();
  expect(movedIn(given, { exclude: ['a', /^UCX/g, given[3]] })).toEqual(['c']);
  expect(movedIn(nodes(), { exclude: ({ name }) => name.length === 1 })).toEqual(['UCX_1', 'UCX_2']);
});

test('bad input is named, and leaves the body free', () => {
  const { view, createBody } = createLot();
  const [body, model] = [createBody(), boxCar().add(badge('antenna'))];
  expect(() => dentable({}, model, { body })).toThrow('must be a DestructionView');
  expect(() => dentable(view, { scene: model }, { body })).toThrow('The model must be a THREE.Object3D');
  expect(() => dentable(view, model, { body, exlude: [] })).toThrow('Did you mean "exclude"?');
  expect(() => dentable(view, model, { body, exclude: ['antena'] })).toThrow('Did you mean "antenna"?');
  expect(() => dentable(view, new THREE.Group(), { body })).toThrow('no mesh');
  expect(() => dentable(view, model, {})).toThrow('body.handle');
  expect(dentable(view, model, { body }).kind).toBe('deformable');
});

test('the dented model has each vertex where displacementAt says, and normals that fit its faces', () => {
  const lot = createLot();
  const inner = new THREE.Mesh(new THREE.BoxGeometry(1, 1, 1), new THREE.MeshStandardMaterial());
  inner.scale.set(-200, 100, 400);
  const model = new THREE.Group().add(inner.rotateY(Math.PI / 2));
  model.scale.setScalar(0.01);
  const car = lot.add(model, { x: 7 });
  const [before] = dentedModel(lot.view, car.dents).children;
  lot.crash(car);
  const baked = dentedModel(lot.view, car.dents);
  expect(baked.position.x).toBeCloseTo(7, 3);
  const { geometry, material } = baked.children[0];
  expect(material).toBe(inner.material);

  const read = ({ attributes }, name, vertex) => new THREE.Vector3().fromBufferAttribute(attributes[name], vertex);
  const recomputed = geometry.clone();
  recomputed.computeVertexNormals();
  const errors = { corrected: 0, uncorrected: 0, position: 0 };
  for (let vertex = 0; vertex < geometry.attributes.position.count; vertex++) {
    const rest = read(before.geometry, 'position', vertex);
    const error = read(geometry, 'position', vertex).distanceTo(rest.add(car.dents.displacementAt(rest)));
    errors.position = Math.max(errors.position, error);
    errors.corrected += read(geometry, 'normal', vertex).angleTo(read(recomputed, 'normal', vertex));
    errors.uncorrected += read(before.geometry, 'normal', vertex).angleTo(read(recomputed, 'normal', vertex));
  }
  expect(errors.position).toBeLessThan(1e-5);
  expect(errors.corrected).toBeLessThan(0.5 * errors.uncorrected);
});

test("a ray meets the dent and names the game's mesh, until a repair", () => {
  const { add, crash, cast, destruction, draw } = createLot();
  const car = add(boxCar());
  crash(car);
  const hit = cast([5, 0, 0], [-1, 0, 0]);
  expect(hit.object).toBe(car.model);
  expect(Math.abs(hit.point.x - 2 - car.dents.displacementAt([2, 0, 0]).x)).toBeLessThan(0.03);
  car.dents.repair();
  destruction.step();
  draw();
  expect(cast([5, 0, 0], [-1, 0, 0]).point.x).toBeCloseTo(2, 6);
});

test('a model may sit off center in a group that is on the body, or wait at the origin for its first frame', () => {
  const { view, scene, createBody, crash, isDented } = createLot();
  const offCenter = boxCar().translateX(-30);
  offCenter.geometry.translate(30, 0, 0);
  scene.add(new THREE.Group().translateX(10).add(offCenter));
  const unplaced = boxCar();
  const cars = [
    { x: 10, dents: dentable(view, offCenter, { body: createBody(10) }) },
    { x: 20, dents: dentable(view, unplaced, { body: createBody(20) }) },
  ];
  scene.add(unplaced.translateX(20));
  crash(...cars);
  expect(cars.map(isDented)).toEqual([true, true]);
});

test('bindDents draws a body that was dented before', () => {
  const { destruction, view, scene, createBody, crash, draw, isDented } = createLot();
  const [car, model] = [{ x: 0, dents: deformable(destruction, { body: createBody() }) }, boxCar()];
  scene.add(model);
  crash(car);
  expect(isDented(car)).toBe(false);
  expect(() => dentedModel(view, car.dents)).toThrow('bindDents()');
  bindDents(view, car.dents, model);
  draw();
  expect(isDented(car)).toBe(true);
});

test('what is drawn follows the game as it hides, repaints and removes its model', () => {
  const { add, crash, draw, view } = createLot();
  const car = add(new THREE.Group().add(boxCar()));
  const [mesh] = car.model.children;
  const drawn = () => {
    draw();
    const meshes = [];
    view.traverseVisible((node) => node.isMesh && meshes.push(node));
    return meshes;
  };
  expect(drawn()).toHaveLength(0);
  crash(car);
  mesh.material = new THREE.MeshLambertMaterial({ color: 0x123456 });
  mesh.layers.set(3);
  mesh.castShadow = true;
  expect(drawn()[0]).toMatchObject({ castShadow: true, layers: { mask: 8 } });
  expect(drawn()[0].material.color.getHex()).toBe(0x123456);
  car.model.visible = false;
  expect(drawn()).toHaveLength(0);
  car.model.visible = true;
  expect(drawn()).toHaveLength(1);
  car.model.removeFromParent();
  expect(drawn()).toHaveLength(0);
});

test.each([
  ['the entity', ({ car, lot }) => [car.dents.dispose(), lot.draw()]],
  ['the view', ({ lot }) => lot.view.dispose()],
  ['the destruction', ({ lot }) => [lot.destruction.dispose(), lot.draw()]],
  ['the body', ({ car, lot }) => [lot.world.removeRigidBody(car.body), lot.destruction.step(), lot.draw()]],
])("once %s is gone, the game's model is as it was", (_, end) => {
  const [lot, model, onDispose] = [createLot(), boxCar(), vi.fn()];
  for (const owned of [model.geometry, model.material]) owned.addEventListener('dispose', onDispose);
  const describe = () => JSON.stringify([model, Object.keys(model), Object.keys(model.layers)]);
  const before = describe();
  const car = lot.add(model);
  lot.crash(car);
  expect(lot.isDented(car)).toBe(true);
  end({ car, lot });
  expect(describe()).toBe(before);
  expect(lot.isDented(car)).toBe(false);
  expect(lot.view.children).toEqual([]);
  expect(onDispose).not.toHaveBeenCalled();
});

test('clones of a model share their subdivided geometry', () => {
  const [{ add, view }, model] = [createLot(), boxCar()];
  for (const x of [0, 10]) add(model.clone(), { x });
  const [first, second] = view.getObjectsByProperty('isMesh', true);
  expect(first.geometry.index.count).toBeGreaterThan(1000);
  expect(second.geometry).toBe(first.geometry);
});

test.for(MODELS.filter((name) => name.startsWith('vehicles')))(
  '%s dents as it comes, but for its four wheels',
  async (name) => {
    const [lot, model] = [createLot(), await loadObject(name)];
    const bounds = boundsOf(model);
    const [size, center] = [bounds.getSize(new THREE.Vector3()), bounds.getCenter(new THREE.Vector3())];
    const { dents } = lot.add(model, { half: [0.05, 0.05, 0.05] });
    const position = [center.x, center.y, bounds.max.z];
    dents.hit({ position, direction: [0, 0, -1], deltaV: 4 * size.z, radius: 2 });
    lot.destruction.step();
    lot.draw();
    expect(boundsOf(dentedModel(lot.view, dents)).max.z).toBeLessThan(bounds.max.z - 0.03 * size.z);

    const meshes = model.getObjectsByProperty('isMesh', true);
    const drawnAsTheyAre = meshes.filter(({ layers }) => layers.test(lot.camera.layers));
    const corners = drawnAsTheyAre.map((mesh) => boundsOf(mesh).getCenter(new THREE.Vector3()).sub(center));
    expect(new Set(corners.map(({ x, z }) => `${x > 0} ${z > 0}`)).size).toBe(4);
    expect(corners.every(({ x, y }) => Math.abs(x) > 0.25 * size.x && y < 0)).toBe(true);
    const lowest = ({ geometry, matrixWorld }) =>
      boundsOf(new THREE.Mesh(geometry.clone().applyMatrix4(matrixWorld))).min.y;
    const onTheGround = meshes.filter((mesh) => lowest(mesh) < bounds.min.y + 0.01 * size.y);
    expect(onTheGround.every((mesh) => drawnAsTheyAre.includes(mesh))).toBe(true);
  },
);

test.each(['index.ts', 'three/index.ts'])('%s imports nothing of cars', async (entry) => {
  const modules = [];
  const bundle = await rolldown({
    input: fileURLToPath(new URL(`../../ts/${entry}`, import.meta.url)),
    external: [/^three/, /\/wasm\//, /^node:/],
    logLevel: 'silent',
    plugins: [{ name: 'list', moduleParsed: ({ id }) => void modules.push(id) }],
  });
  await bundle.generate({});
  expect(modules.length).toBeGreaterThan(10);
  expect(modules.filter((id) => /[\\/]ts[\\/](three[\\/])?vehicle[\\/]/.test(id))).toEqual([]);
});
