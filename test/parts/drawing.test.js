import { carLayout, crashable, dentedModel } from 'spall/three/vehicle';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { createLot } from '../drawing-dents/lot.js';
import { failure } from '../support/scene.js';
import { addController, createTrack, wheeledModel } from '../wheels/track.js';
import { block, hatchback } from './hatchback.js';

function park(options, settings) {
  const lot = createLot({ 'collision.deferFrames': 0, 'particles.chipCount': 0, 'glass.shardScale': 0, ...settings });
  const [model, body] = [hatchback(), lot.createBody()];
  body.setBodyType(1);
  lot.scene.add(model);
  const car = crashable(lot.view, model, { body, ...options });
  const run = (steps) => {
    for (let step = 0; step < steps; step++) lot.destruction.step();
    lot.draw();
  };
  /** What is seen at a point of the door's side, and how far out. */
  const fromSide = (x, y = 0.01) => {
    const hit = lot.cast([x, y, 30], [0, 0, -1]);
    return hit && [hit.object.name, hit.point.z];
  };
  return { ...lot, model, body, car, run, fromSide, door: car.parts[0], mirror: car.parts[1] };
}

test('a door is drawn ajar, then where its body swings, with its mirror, and its node is never moved', () => {
  const { door, run, fromSide, model, world } = park();
  door.damage(0.3);
  run(1);
  expect(fromSide(-0.4)).toEqual(['Door_L', expect.closeTo(1 + 0.9 * Math.tan(0.06), 3)]);
  door.damage(0.3);
  run(200);
  const collider = world.getRigidBody(door.body).collider(0);
  const solid = 30 - collider.castRay({ origin: { x: -0.1, y: 0.01, z: 30 }, dir: { x: 0, y: 0, z: -1 } }, 99, true);
  expect(solid).toBeGreaterThan(1.3);
  expect(fromSide(-0.1)).toEqual(['Door_L', expect.closeTo(solid, 3)]);
  expect([fromSide(-0.48)[0], fromSide(0.47, 0.2)[0]]).toEqual(['hull', 'Mirror_L']);
  const node = model.getObjectByName('Door_L');
  expect([node.visible, node.position.z, node.quaternion.w, node.parent]).toEqual([false, 0.95, 1, model]);
});

test('a torn door keeps the dents that it had, whatever happens to the car', () => {
  const { car, door, run, fromSide, world } = park();
  const punch = () => car.hit({ position: [0, 0, 1], direction: [0, 0, -1], deltaV: 5 });
  punch();
  run(1);
  const dent = car.displacementAt([0.02, 0.01, 1]).z;
  door.tear();
  run(1);
  world.getRigidBody(door.body).setTranslation({ x: 10, y: 0, z: 0 }, true);
  punch();
  run(2);
  expect(car.displacementAt([0.02, 0.01, 1]).z).toBeLessThan(dent - 0.03);
  expect(fromSide(10.02)).toEqual(['Door_L', expect.closeTo(1 + dent, 2)]);
  expect(fromSide(0)[0]).toBe('hull');
});

test('a part that the pool ends dwindles and is gone, and a repair shows the model again', () => {
  const { car, door, run, fromSide, model, world } = park({}, { 'debris.lifetime': 0.5, 'debris.fadeTime': 0.5 });
  door.tear();
  run(1);
  world.getRigidBody(door.body).setTranslation({ x: 10, y: 0, z: 0 }, true);
  run(50);
  expect([door.body, fromSide(10)?.[0], fromSide(10.45)]).toEqual([undefined, 'Door_L', undefined]);
  run(15);
  expect([fromSide(10), model.getObjectByName('Door_L').visible]).toEqual([undefined, false]);
  car.repair();
  run(1);
  expect([fromSide(0), model.getObjectByName('Door_L').visible]).toEqual([['Door_L', expect.closeTo(1)], true]);
});

test('a broken window is left out of the mesh that it shares, in picking and in export', () => {
  const { car, run, cast, view, model } = park();
  const heights = (root) => [1.21, -1.21].map((x) => +root([x, 5, 0.02], [0, -1, 0]).point.y.toFixed(2));
  car.windows[0].shatter();
  run(1);
  expect(heights(cast)).toEqual([0.5, 0.52]);
  const baked = dentedModel(view, car);
  const castAtBaked = (from, to) =>
    new THREE.Raycaster(new THREE.Vector3(...from), new THREE.Vector3(...to)).intersectObject(baked)[0];
  expect(heights(castAtBaked)).toEqual([0.5, 0.52]);
  expect(view.getObjectByName('cracks')).toBeDefined();
  car.repair();
  run(1);
  expect([heights(cast), view.getObjectByName('cracks')]).toEqual([[0.52, 0.52], undefined]);
  expect(model.getObjectByName('hull').geometry.index.array.slice(36).some(Boolean)).toBe(true);
});

test('an export has a door that hangs on, and not one that is torn off', () => {
  const { car, door, run, view } = park();
  const reach = () => new THREE.Box3().setFromObject(dentedModel(view, car), true).max.z;
  door.damage(0.5);
  run(200);
  expect(reach()).toBeGreaterThan(1.45);
  door.tear();
  run(2);
  expect(reach()).toBeCloseTo(0.9, 3);
});

const kindsIn = (...nodes) => {
  const model = new THREE.Group().add(block('four_door_body', [4, 1, 2], [0, 0, 0]), ...nodes);
  return carLayout(model).parts.map(({ name, kind, parent }) => [name, kind, parent].filter(Boolean).join(' '));
};
const panel = (name, x = 0, z = 1) => block(name, [1, 0.6, 0.1], [x, 0, z]);

test('parts are found by the names that artists give them', () => {
  const doors = Object.assign(new THREE.Group(), { name: 'Doors' }).add(
    panel('Cube.001', 0.6, -1),
    panel('Cube.002', -0.6, -1),
  );
  expect(
    kindsIn(
      panel('SM_DoorFL'),
      block('door_fl_handle', [0.1, 0.03, 0.03], [-0.3, 0.2, 1.06]),
      block('Door Sill', [2, 0.05, 0.1], [0, -0.4, 1]),
      doors,
      block('Bonnet', [1, 0.03, 1.6], [1.4, 0.5, 0]),
      block('boot-lid', [1, 0.03, 1.6], [-1.4, 0.5, 0]),
      block('frontBumper', [0.1, 0.2, 1.9], [2, -0.3, 0]),
      block('wing_mirror', [0.1, 0.1, 0.2], [0.5, 0.3, 1.1]),
      block('rear_view_mirror', [0.03, 0.08, 0.2], [0.5, 0.4, 0]),
      panel('UCX_door_01', 1.3),
    ),
  ).toEqual([
    'SM_DoorFL door',
    'Cube.001 door',
    'Cube.002 door',
    'Bonnet hood',
    'boot-lid trunk',
    'frontBumper bumper',
    'wing_mirror mirror',
  ]);
});

test('listed parts and windows take the place of those found', () => {
  const listed = park({ parts: [{ node: 'Mirror_L', name: 'pod', kind: 'panel' }, 'Door_L'], windows: false });
  expect(listed.car.parts.map(({ name, kind }) => `${name} ${kind}`)).toEqual(['Door_L door', 'pod panel']);
  expect(listed.car.windows).toEqual([]);
  const { car } = park({ parts: false, windows: ['Door_L'] });
  expect([car.parts, car.windows.map(({ name }) => name)]).toEqual([[], expect.arrayContaining(['Door_L'])]);
});

test.each([
  [{ parts: ['Dor_L'] }, /parts\[0\]: the model has no node "Dor_L". Did you mean "Door_L"/],
  [{ parts: [{ node: 'Door_L', mass: -1 }] }, /parts\[0\].mass must be/],
  [{ parts: true }, /parts must be an array or false/],
  [{ windows: null }, /windows must be an array or false/],
  [{ animate: true }, /animate needs a controller/],
  [{ part: [] }, /Did you mean "parts"/],
])('a call that fails leaves the model and the body as they were: %j', (options, message) => {
  const { view, createBody, destruction } = createLot();
  const [helper, body] = [block('collider', [4, 1, 2], [0, 0, 0]), createBody()];
  const model = hatchback().add(helper);
  expect(failure(() => crashable(view, model, { id: 'car', body, ...options }))).toMatch(message);
  expect([helper.visible, destruction.get('car')]).toEqual([true, undefined]);
  expect(crashable(view, model, { id: 'car', body }).parts).toHaveLength(2);
});

test('a car with no named parts still dents, gets dirty and flexes its tires', () => {
  const { world, chassis, view, scene, look, destruction, camera } = createTrack({ surface: 'mud' });
  const [model, body] = [wheeledModel(), chassis('dynamic', [0, 0, 0])];
  const controller = addController(world, body);
  scene.add(model);
  look([0, 2, 8], [0, 0, 0]);
  const car = crashable(view, model, { body, controller, animate: true });
  car.hit({ position: [2.25, 0.8, 0], direction: [-1, 0, 0], deltaV: 6 });
  for (let step = 0; step < 60; step++) {
    body.setLinvel({ x: 5, y: body.linvel().y, z: 0 }, true);
    controller.updateVehicle(world.timestep);
    destruction.step();
    model.position.copy(body.translation());
    view.update(camera);
  }
  expect(car.parts.filter(({ kind }) => kind !== 'wheel')).toEqual([]);
  expect(-car.displacementAt([2.25, 0.8, 0]).x).toBeGreaterThan(0.1);
  expect(car.dirtAt()).toBeGreaterThan(0);
  expect(car.wheels.state(0).deflection).toBeGreaterThan(0.005);
});
