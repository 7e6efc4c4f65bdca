import { bindWheels, dentable } from 'spall/three/vehicle';
import { setSurface } from 'spall/vehicle';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { FAN_ANGLE, FAR } from '../../ts/vehicle/tires/fan.ts';
import { loadObject, MODELS } from '../support/models.js';
import { failure, RAPIER, RAPIERS } from '../support/scene.js';
import { createTrack, HUBS, RADIUS, wheeledModel } from './track.js';

/** Cars that glide, seen from the origin along +X. */
function createLane(settings, rapier) {
  const track = createTrack({ settings, rapier });
  track.look([0, RADIUS, 0], [1, RADIUS, 0]);
  return Object.assign(track, {
    park: (x, z = 0, options) => track.car({ at: [x, 0, z], model: wheeledModel(), sprung: false, ...options }),
    /** The rays cast while `work` runs. */
    raysOf(work) {
      const before = track.counters('tires').rays;
      work();
      return track.counters('tires').rays - before;
    },
  });
}

const levelsOf = ({ wheels }) => HUBS.map((_, wheel) => wheels.state(wheel).level);
const levelOf = (car) => levelsOf(car)[0];
const placed = (car) => levelsOf(car).filter((level) => level !== undefined).length;

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('a parked car flattens its tires, and then casts no rays until it moves', () => {
    const lane = createLane({}, rapier);
    const car = lane.park(6, 0, { sprung: true });
    lane.drive(1.5);
    expect(car.wheels.state(0).deflection).toBeGreaterThan(0.02);
    expect(car.wheels.state(0).deflection).toBeLessThan(0.04);
    expect(lane.raysOf(() => lane.drive(3))).toBe(0);
    expect(lane.counters('tires')).toMatchObject({ flexing: 4, asleep: 4 });
    car.speed = 2;
    expect(lane.raysOf(() => lane.drive(0.5))).toBe(30 * 4 * 3);
  });

  test.each([0.22, 0.27, 0.3, 0.36])("the fan's profile is that of a curb %s m ahead", (gap) => {
    const lane = createLane({}, rapier);
    const height = 0.12;
    lane.world.createCollider(rapier.ColliderDesc.cuboid(1, height, 5).setTranslation(6 + HUBS[0].x + gap + 1, 0, 0));
    const { wheels } = lane.park(6);
    lane.drive(0.5);
    const { fan, frame } = wheels.list[0].tire;
    const errors = [...fan.profile].flatMap((reach, at) => {
      const angle = Math.sign(frame.ahead.x) * FAN_ANGLE * ((2 * at) / (fan.profile.length - 1) - 1);
      const floor = RADIUS / Math.cos(angle);
      const curb = angle > 0 ? Math.max(gap / Math.sin(angle), (RADIUS - height) / Math.cos(angle)) : Infinity;
      const truth = Math.min(floor, curb, FAR * RADIUS);
      // Only what a tire could touch matters.
      return Math.min(truth, reach * RADIUS) < 1.1 * RADIUS ? [Math.abs(reach * RADIUS - truth)] : [];
    });
    expect(Math.max(...errors)).toBeLessThan(0.02);
  });

  test('the coarsest level sees simple shapes only', () => {
    const deflections = [20, 35].map((x) => {
      const lane = createLane({}, rapier);
      lane.world.removeCollider(lane.ground, false);
      const corners = Float32Array.of(-99, 0, -99, -99, 0, 99, 99, 0, 0);
      lane.world.createCollider(rapier.ColliderDesc.trimesh(corners, Uint32Array.of(0, 1, 2)));
      const { wheels } = lane.park(x);
      lane.drive(0.5);
      return wheels.state(0).deflection > 0;
    });
    expect(deflections).toEqual([true, false]);
  });
});

describe('the ground', () => {
  test('a stone that comes under a wheel from flat ground is felt all the way, with more rays', () => {
    const lane = createLane();
    lane.world.createCollider(RAPIER.ColliderDesc.cuboid(0.06, 0.04, 0.2).setTranslation(8.5, 0, HUBS[0].z));
    const { wheels, body } = lane.park(6, 0, { speed: 1 });
    lane.drive(0.4);
    const flat = wheels.state(0).deflection;
    lane.drive(0.65);
    expect(8.5 - HUBS[0].x - body.translation().x).toBeCloseTo(0.1, 2);
    expect(wheels.state(0).deflection).toBeGreaterThan(flat + 0.001);
    expect(lane.raysOf(() => lane.drive(1 / 60))).toBeGreaterThanOrEqual(7 + 3 * 3);
  });

  test('a tire in the air is round', () => {
    const lane = createLane();
    const { wheels } = lane.car({ at: [6, 0.2, 0], model: wheeledModel(), sprung: false });
    lane.drive(0.5);
    expect(wheels.state(0)).toMatchObject({ level: 0, deflection: 0 });
  });

  test('a landing presses a tire in farther than standing does, and never to the rim', () => {
    const lane = createLane();
    const { wheels } = lane.car({ at: [6, 0.6, 0], model: wheeledModel() });
    let most = 0;
    lane.drive(2, () => {
      most = Math.max(most, wheels.state(0).deflection);
    });
    expect(most).toBeGreaterThan(1.5 * wheels.state(0).deflection);
    expect(most).toBeLessThan((1 - 0.62) * RADIUS);
  });

  test("rays pass sensors, wheels' own bodies, and colliders outside collisionGroups", () => {
    const lane = createLane();
    const { world } = lane;
    const [plain, busy] = [lane.park(6, 5), lane.park(6, 0, { collisionGroups: 0xffff0001 })];
    world.createCollider(RAPIER.ColliderDesc.cuboid(9, 0.1, 2).setSensor(true));
    world.createCollider(RAPIER.ColliderDesc.cuboid(9, 0.1, 2).setCollisionGroups(0x00020000 | 2));
    const ball = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(7.35, RADIUS, 0.8));
    world.createCollider(RAPIER.ColliderDesc.ball(RADIUS), ball);
    lane.drive(0.5);
    expect(busy.wheels.state(0).deflection).toBeCloseTo(plain.wheels.state(0).deflection, 5);
  });
});

describe('the budget', () => {
  test('distance gives three levels, with fewer rays each, and none past tires.radius', () => {
    const found = [10, 22, 35, 45].map((x) => {
      const lane = createLane({ 'tires.sleepDistance': -1 });
      const car = lane.park(x);
      lane.drive(0.1);
      return [levelOf(car), lane.raysOf(() => lane.drive(1 / 60)) / 4];
    });
    expect(found).toEqual([
      [0, 3],
      [1, 2],
      [2, 1],
      [undefined, 0],
    ]);
  });

  test.each([
    ['tires.lodDistance1', 25, 0],
    ['tires.lodDistance2', 18, 2],
    ['tires.radius', 18, undefined],
    ['tires.maxWheels', 0, undefined],
    ['tires.scope', 'player', undefined],
    ['tires.enabled', false, undefined],
  ])('%s at %s takes a wheel 23 m away from level 1 to %s', (name, value, level) => {
    const lane = createLane({ [name]: value });
    const car = lane.park(22);
    lane.drive(0.1);
    expect(levelOf(car)).toBe(level);
  });

  test("the scope 'all' has no radius, and the console sets it", () => {
    const lane = createLane();
    const car = lane.park(200);
    expect(lane.destruction.command('set tires.scope all')).toMatch(/^tires.scope = all/);
    lane.drive(0.1);
    expect(levelOf(car)).toBe(2);
  });

  test("the player's tires flex anywhere and take no place, then those on screen, then the nearest", () => {
    const lane = createLane({ 'tires.maxWheels': 10 });
    const cars = [lane.park(-100, 0, { player: true }), lane.park(25), lane.park(15), lane.park(-6), lane.park(-12)];
    lane.drive(0.1);
    expect(cars.map(placed)).toEqual([4, 4, 4, 2, 0]);
    cars[0].wheels.player = false;
    lane.drive(0.3);
    expect(placed(cars[0])).toBe(0);
  });

  test.each([0.5, 2])('a car counts as seen for tires.onScreenTolerance of %s s', (tolerance) => {
    const lane = createLane({ 'tires.maxWheels': 4, 'tires.onScreenTolerance': tolerance, 'tires.updateInterval': 0 });
    const cars = [lane.park(10), lane.park(-20)];
    lane.drive(0.1);
    lane.look([0, 1, 0], [-1, 1, 0]);
    lane.drive(tolerance - 0.05);
    expect(cars.map(placed)).toEqual([4, 0]);
    lane.drive(0.1);
    expect(cars.map(placed)).toEqual([0, 4]);
  });

  test.each([0.25, 1])('wheels are ranked every tires.updateInterval of %s s', (interval) => {
    const lane = createLane({ 'tires.updateInterval': interval });
    lane.park(10);
    lane.drive(4);
    expect(lane.counters('tires').rankings).toBe(4 / interval);
  });

  /** How often a wheel's level changes while it goes a meter to each side of `limit`, five times. */
  function changesAcross(limit, side, settings) {
    const lane = createLane(settings);
    const car = lane.park(limit + side - HUBS[0].x, -HUBS[0].z);
    const levels = [];
    lane.drive(10, (step) => {
      car.speed = 2 * side * (Math.floor(step / 60) % 2 ? 1 : -1);
      if (step > 0) levels.push(levelOf(car));
    });
    return levels.filter((level, at) => at > 0 && level !== levels[at - 1]).length;
  }

  test.each([15, 30, 40])('a wheel that goes back and forth across %s m changes level at most once', (limit) => {
    expect([changesAcross(limit, 1), changesAcross(limit, -1)]).toEqual([1, 0]);
    expect(changesAcross(limit, 1, { 'tires.hysteresis': 0 })).toBe(10);
  });

  test('a tire that loses its place eases back to round, with no rays, and the game draws it again', () => {
    const lane = createLane();
    const { wheels, model } = lane.park(6, 0, { speed: 1, player: true });
    const isHidden = () => !model.getObjectByName('wheel_0').layers.test(lane.camera.layers);
    lane.drive(0.5);
    const deflections = [];
    expect(isHidden()).toBe(true);
    lane.destruction.settings.set('tires.enabled', false);
    expect(lane.raysOf(() => lane.drive(0.4, () => deflections.push(wheels.state(0).deflection)))).toBe(0);
    const drops = deflections.slice(1).map((deflection, at) => deflections[at] - deflection);
    expect(Math.min(...drops)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...drops)).toBeLessThan(deflections[0] / 10);
    expect([deflections.at(-1), isHidden(), lane.counters('tires').easing]).toEqual([0, false, 0]);
  });
});

describe('sleep', () => {
  function castsOf(settings, move) {
    const lane = createLane(settings);
    const { model } = lane.park(6);
    lane.drive(0.5);
    return lane.raysOf(() => lane.drive(1, (step) => move(model.getObjectByName('wheel_0'), step + 1))) / 3;
  }

  test('tires.sleepDistance is how far a wheel goes between casts, and if negative none sleeps', () => {
    const creep = (wheel) => wheel.translateX(0.0011);
    expect([castsOf({}, creep), castsOf({ 'tires.sleepDistance': 0.1 }, creep)]).toEqual([6, 0]);
    expect(castsOf({ 'tires.sleepDistance': -1 }, () => {})).toBe(4 * 60);
  });

  test('tires.sleepAngle is how far it steers between casts, and spinning on the spot casts none', () => {
    const steer = (wheel) => wheel.rotateY(0.0009);
    expect([castsOf({}, steer), castsOf({ 'tires.sleepAngle': 0.1 }, steer)]).toEqual([6, 0]);
    expect(castsOf({}, (wheel) => wheel.rotateZ(0.3))).toBe(0);
  });
});

describe('models', () => {
  test('animate steers, spins and springs the nodes, and disposing puts them back', () => {
    const lane = createLane();
    const { model, controller, body, entity } = lane.park(6, 0, { sprung: true, speed: 0.35 });
    const [front, rear] = ['wheel_0', 'wheel_2'].map((name) => model.getObjectByName(name));
    lane.drive(1);
    expect(rear.rotation.z).toBeCloseTo(-(body.translation().x - 6) / RADIUS, 2);
    controller.setWheelSteering(0, 0.3);
    body.setTranslation({ x: 6, y: 0.04, z: 0 }, true);
    lane.drive(1 / 60);
    expect(rear.position.y).toBeCloseTo(RADIUS - 0.04, 2);
    const axle = new THREE.Vector3(0, 0, 1).applyQuaternion(front.quaternion);
    expect(axle.x).toBeCloseTo(Math.sin(0.3), 5);
    entity.dispose();
    lane.drive(1 / 60);
    expect([front.position.y, front.quaternion.w, lane.counters('tires').wheels]).toEqual([RADIUS, 1, 0]);
  });

  test('a group of wheels is taken apart, and a tire and its rim side by side are one wheel', () => {
    const model = wheeledModel();
    const group = Object.assign(new THREE.Group(), { name: 'Wheels' });
    for (const tire of model.children.slice(1)) {
      const rim = tire.clone();
      rim.scale.set(0.7, 0.7, 1);
      group.add(Object.assign(tire, { name: 'a' }), Object.assign(rim, { name: 'b' }));
    }
    const { wheels } = createLane().car({ model: model.add(group), sprung: false });
    expect(wheels.list.map(({ tire }) => +(tire.mount.rimRadius / RADIUS).toFixed(3))).toEqual([0.7, 0.7, 0.7, 0.7]);
  });

  test('wheelNodes names wheels that nothing else tells of, even outside the model', () => {
    const lane = createLane();
    const model = wheeledModel();
    const nodes = model.children.slice(1).map((node, index) => Object.assign(node, { name: `Cylinder${index}` }));
    lane.scene.add(model, nodes[3]);
    const body = lane.chassis('fixed', [0, 0, 0]);
    const wheelNodes = ['Cylinder0', ...nodes.slice(1)];
    let car = dentable(lane.view, model, { body });
    expect(bindWheels(lane.view, car, model)).toBeUndefined();
    expect(failure(() => bindWheels(lane.view, car, model, { wheelNodes }))).toMatch(/^wheels\/dents.*"Cylinder0"/);
    expect(failure(() => bindWheels(lane.view, car, model, { wheelNodes: ['Cylindr0'] }))).toMatch(/"Cylinder0"\?/);
    car.dispose();
    car = dentable(lane.view, model, { body, exclude: [/^Cylinder/] });
    const wheels = bindWheels(lane.view, car, model, { wheelNodes });
    lane.drive(0.5);
    expect(HUBS.map((_, wheel) => wheels.state(wheel).deflection > 0.02)).toEqual([true, true, true, true]);
  });

  const CARS = MODELS.filter((name) => name.startsWith('vehicles/'));
  test.skipIf(CARS.length === 0).each(CARS.length > 0 ? CARS : ['(no real models)'])(
    '%s has four wheels that flex, and gets dirty',
    async (name) => {
      const lane = createLane();
      setSurface(lane.destruction, lane.ground, 'mud');
      const object = await loadObject(name);
      const box = new THREE.Box3().setFromObject(object, true);
      const scale = 4.4 / (box.max.z - box.min.z);
      object.scale.multiplyScalar(scale);
      object.position.y = -box.min.y * scale;
      const model = new THREE.Group().add(object.rotateY(Math.PI / 2));
      const { wheels, entity } = lane.car({ model, sprung: false, speed: 8, profile: { box: undefined } });
      lane.drive(0.5);
      expect(wheels.count).toBe(4);
      for (const { index, hub, radius, tire } of wheels.list) {
        expect(Math.abs(hub.y - radius)).toBeLessThan(0.03);
        expect(Math.abs(tire.frame.axle.y)).toBeLessThan(0.1);
        expect(Math.abs(tire.frame.axle.z)).toBeGreaterThan(0.8);
        expect(wheels.state(index).deflection).toBeGreaterThan(0.005);
      }
      expect(entity.dirtAt()).toBeGreaterThan(0.005);
    },
  );
});
