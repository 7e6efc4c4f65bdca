// What a game does to a whole car: it shoots it, bombs it, drives the wreck on, and spawns it anew.
import { masonry } from 'spall';
import { crashable, dentable } from 'spall/three/vehicle';
import { addParts, addWindows } from 'spall/vehicle';
import { describe, expect, test } from 'vitest';
import { deepest, FRONT, frontDent } from '../dents/garage.js';
import { boxCar, createLot } from '../drawing-dents/lot.js';
import { RAPIER, RAPIERS, vector } from '../support/scene.js';
import { addController, createTrack, HUBS, RADIUS, wheeledModel } from '../wheels/track.js';
import { block } from './hatchback.js';
import { box, createWorkshop, hitDoor, PARTS, WINDOWS } from './workshop.js';

const SIDE_WINDOW = [0.2, 0.5, 0.9];

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  const settings = { 'collision.deferFrames': 0 };

  test('torn wheels neither drive nor grip, and do again after a repair', () => {
    // On Rapier 0.19.2 the seams between blocks catch on the ground, which would pass for grip.
    const track = createTrack({ rapier, settings: { 'collision.deform': false } });
    const car = track.car();
    const { body, controller, entity } = Object.assign(car, { speed: undefined });
    const around = ({ x, z }) => box([x - RADIUS, 0, z - 0.1], [x + RADIUS, 2 * RADIUS, z + 0.1]);
    const wheels = addParts(
      entity,
      HUBS.map((hub, at) => ({ name: `wheel ${at}`, kind: 'wheel', box: around(hub) })),
    );
    body.collider(0).setFriction(0);
    track.ground.setFriction(0);
    const speedGained = () => {
      body.setLinvel({ x: 0, y: 0, z: 0 }, true);
      for (const at of HUBS.keys()) controller.setWheelEngineForce(at, 600);
      track.drive(0.5);
      for (const at of HUBS.keys()) controller.setWheelEngineForce(at, 0);
      return body.linvel().x;
    };
    track.drive(0.2);
    expect(speedGained()).toBeCloseTo(1, 1);
    for (const wheel of wheels) wheel.tear();
    track.drive(1 / 60);
    for (const wheel of wheels) track.world.removeRigidBody(track.world.getRigidBody(wheel.body));
    track.drive(1);
    expect(speedGained()).toBeCloseTo(0, 2);
    body.setLinvel({ x: 0, y: 0, z: 1 }, true);
    track.drive(0.3);
    expect(body.linvel().z).toBeCloseTo(1, 1);
    entity.repair();
    body.setLinvel({ x: 0, y: 0, z: 0 }, true);
    track.drive(2);
    expect(body.translation().y).toBeCloseTo(0, 1);
    expect(speedGained()).toBeCloseTo(1, 1);
  });

  test("the docs' filter keeps a controller's rays off a part that swings over a wheel", () => {
    const standsOnGround = (isFiltered) => {
      const { car, ground, world, destruction } = createTrack({ rapier, settings });
      const { controller, entity } = car();
      const hinge = { position: [1, 0.5, 0], axis: [0, 0, 1], limits: [0, 0.02] };
      const [hood] = addParts(entity, [{ name: 'hood', kind: 'hood', hinge, box: box([1, 0.4, -0.9], [2, 0.5, 0.9]) }]);
      const filter = isFiltered ? (collider) => destruction.pick(collider)?.entity !== entity : undefined;
      hood.damage(0.5);
      for (let step = 0; step < 4; step++) {
        controller.updateVehicle(world.timestep, rapier.QueryFilterFlags.EXCLUDE_SENSORS, undefined, filter);
        destruction.step();
      }
      return [hood.state, controller.wheelGroundObject(0) === ground];
    };
    expect([standsOnGround(false), standsOnGround(true)]).toEqual([
      ['swinging', false],
      ['swinging', true],
    ]);
  });

  test('a mirror comes off a door that swings, from where it is, and can be put back', () => {
    const { build, run, bodyOf } = createWorkshop(rapier);
    const { left, mirror } = build();
    left.damage(0.5);
    run(200);
    const door = bodyOf(left);
    const place = vector({ x: 0.65, y: 0.25, z: 0.975 }).applyQuaternion(door.rotation()).add(door.translation());
    expect(mirror.tear()).toEqual({ accepted: true });
    run(1);
    expect([mirror.state, left.state]).toEqual(['torn', 'swinging']);
    expect(place.distanceTo(bodyOf(mirror).worldCom())).toBeLessThan(0.03);
    expect(bodyOf(mirror).collider(0).contactCollider(door.collider(0), 1).distance).toBeGreaterThan(-0.001);
    expect(vector(bodyOf(mirror).linvel()).length()).toBeLessThan(0.05);
    mirror.reattach();
    run(1);
    expect([mirror.state, mirror.body]).toEqual(['latched', undefined]);
  });
});

test('the crash that opens a door takes its mirror off', () => {
  const { build, run, bodyOf } = createWorkshop(RAPIER);
  const { car, left, mirror } = build();
  hitDoor(car, 11);
  run(2);
  expect([left.state, mirror.state]).toEqual(['swinging', 'torn']);
  const dent = car.displacementAt([0.65, 0.25, 0.975]).z;
  expect(dent).toBeLessThan(-0.05);
  expect(bodyOf(mirror).localCom().z).toBeCloseTo(0.975 + dent, 2);
});

test('a shot aimed at the car that a ray picked breaks its window', () => {
  const { build, run, destruction } = createWorkshop(RAPIER);
  const { car, chassis } = build();
  const windows = addWindows(car, WINDOWS);
  const { entity: target } = destruction.pick(chassis.collider(0));
  destruction.impact({ position: SIDE_WINDOW, radius: 0.1, energy: 500, target });
  run(1);
  expect(windows.map(({ state }) => state)).toEqual(['broken', 'intact']);
});

test('a stone breaks the window of a door that hangs open', () => {
  const { build, run, ball, bodyOf } = createWorkshop(RAPIER);
  const { car, left } = build({ parts: [{ ...PARTS[0], box: box([-0.3, -0.4, 0.78], [0.8, 0.66, 0.9]) }] });
  const [side] = addWindows(car, WINDOWS);
  left.damage(0.5);
  run(200);
  const turned = (x, y, z) => vector({ x, y, z }).applyQuaternion(bodyOf(left).rotation());
  const position = turned(0.1, 0.5, 1.5).add(bodyOf(left).translation()).toArray();
  ball({ position, velocity: turned(0, 0, -20).toArray(), mass: 2, radius: 0.05 });
  run(6);
  expect(side.state).toBe('broken');
});

test('a blast throws a torn part, no faster than 25 m/s', () => {
  const speedAfter = (impulse) => {
    const { build, run, bodyOf, destruction } = createWorkshop(RAPIER);
    const { car, left } = build({ parts: [PARTS[0]] });
    left.tear();
    run(1);
    bodyOf(left).setTranslation({ x: 20, y: 0, z: 0 }, true);
    run(1);
    const { affected } = destruction.impact({ position: [20.25, -0.05, 0.84], direction: [0, 0, 1], impulse });
    expect(affected.map(({ id }) => id)).toEqual([car.id]);
    run(1);
    return bodyOf(left).linvel().z;
  };
  expect([speedAfter(48), speedAfter(1e6)]).toEqual([expect.closeTo(2, 2), expect.closeTo(25, 2)]);
});

test('a blast dents a car as deeply beside a wall as in the open', () => {
  const dentBeside = (hasWall) => {
    const garage = createWorkshop(RAPIER);
    const { car } = garage.car();
    if (hasWall)
      garage.destruction.spawn(masonry({ rows: 2, columns: 2, size: [1, 1, 0.2] }), { position: [3.4, 0, 0] });
    const { affected } = garage.destruction.impact({ position: FRONT, radius: 2, energy: 5e4 });
    garage.run(1);
    return [affected.length, frontDent(car)];
  };
  expect(dentBeside(true)).toEqual([2, dentBeside(false)[1]]);
});

test('an ignored collider stays ignored once blocks stand in for it', () => {
  const garage = createWorkshop(RAPIER);
  const other = garage.car({ position: [8, 0, 0] });
  const { car, chassis } = garage.car({ ignore: [other.chassis.collider(0)] });
  other.car.hit({ position: [10.2, 0, 0], direction: [-1, 0, 0], deltaV: 9 });
  garage.run(2);
  chassis.setLinvel({ x: 15, y: 0, z: 0 }, true);
  garage.run(30);
  expect([chassis.linvel().x < 10, deepest(car)]).toEqual([true, 0]);
});

test.each([dentable, crashable])('%o takes an ignore list', (call) => {
  const dentAfter = (isIgnored) => {
    const { view, createBody, destruction } = createLot({ 'collision.deferFrames': 0 });
    const [body, other] = [createBody(), createBody(5)];
    const car = call(view, boxCar(), { body, ignore: isIgnored ? [other] : [] });
    body.setLinvel({ x: 15, y: 0, z: 0 }, true);
    for (let step = 0; step < 15; step++) destruction.step();
    return car.displacementAt([2, 0, 0]).x < -0.05;
  };
  expect([dentAfter(false), dentAfter(true)]).toEqual([true, false]);
});

test('a wreck that is disposed gives its model back at once, to make a car of again in the same frame', () => {
  const { world, chassis, view, scene, destruction, camera } = createTrack({
    settings: { 'collision.deferFrames': 0 },
  });
  const model = wheeledModel().add(block('bumper', [0.2, 0.2, 1.7], [2.35, 0.5, 0]));
  const body = chassis('dynamic', [0, 0, 0]);
  // It is wider than the model, so the lattice's box depends on it.
  body.collider(0).setHalfExtents({ x: 2.25, y: 0.3, z: 1 });
  const controller = addController(world, body);
  const spawn = () => crashable(view, model, { id: 'car', body, controller, animate: true, player: true });
  const run = (steps) => {
    for (let step = 0; step < steps; step++) {
      controller.updateVehicle(world.timestep, RAPIER.QueryFilterFlags.ONLY_FIXED);
      destruction.step();
      view.update(camera);
    }
  };
  const poses = () => model.children.map((node) => [node.visible, ...node.position, ...node.quaternion]);
  scene.add(model);
  const whole = poses();
  const first = spawn();
  first.parts.find(({ kind }) => kind === 'bumper').tear();
  first.hit({ position: [0, 0.6, 1], direction: [0, 0, -1], deltaV: 9, radius: 3 });
  controller.setWheelSteering(0, 0.5);
  run(5);
  const save = destruction.save();
  first.dispose();
  expect(poses()).toEqual(whole);
  const second = spawn();
  run(2);
  expect([body.numColliders(), body.mass(), destruction.pick(body.collider(0))?.entity === second]).toEqual([
    1,
    expect.closeTo(1200),
    true,
  ]);
  expect(destruction.restore(save)).toEqual({ accepted: true });
});
