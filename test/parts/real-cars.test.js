import { DestructionView } from 'spall/three';
import { carLayout, crashable } from 'spall/three/vehicle';
import { addParts, addWindows, deformable } from 'spall/vehicle';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { loadObject, MODELS } from '../support/models.js';
import { seeded } from '../support/random.js';
import { createScene, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { addFourDoor } from './proving-ground.js';
import { areOverlapping } from './workshop.js';

const load = async (name) => (await loadObject(`vehicles/${name}.glb`)).clone();
const FALL = { x: 0, y: -9.81 / 60, z: 0 };
const tally = (list, key) =>
  Object.fromEntries(list.map((item) => [item[key], list.filter((one) => one[key] === item[key]).length]));

function createGround(rapier, settings) {
  const base = createScene(rapier, { settings });
  const [view, camera] = [new DestructionView(base.destruction), new THREE.PerspectiveCamera()];
  base.world.step();
  return { ...base, rapier, view, camera, scene: new THREE.Scene().add(view) };
}

describe.skipIf(MODELS.length === 0)('real models', () => {
  test.each([
    ['four-door-car', { door: 4, wheel: 4 }, {}],
    ['city-sedan', { wheel: 4 }, {}],
    ['ambulance-draco', { door: 2, wheel: 4 }, { laminated: 1, tempered: 6 }],
    ['concept-car-draco', { door: 2, hood: 1, mirror: 2, wheel: 4 }, { laminated: 1, tempered: 5 }],
  ])('%s has its parts and windows found, and a server can make the same car', async (name, parts, windows) => {
    const model = await load(name);
    const layout = JSON.parse(JSON.stringify(carLayout(model)));
    expect([tally(layout.parts, 'kind'), tally(layout.windows, 'type')]).toEqual([parts, windows]);

    const ends = [true, false].map((hasModel) => {
      const { world, destruction, view, run } = createGround(RAPIER, { 'collision.deform': false });
      const body = world.createRigidBody(RAPIER.RigidBodyDesc.fixed().setTranslation(0, 5, 0));
      const options = { id: 'car', body, profile: layout.profile };
      const car = hasModel ? crashable(view, model, options) : deformable(destruction, options);
      if (!hasModel) {
        addParts(car, layout.parts);
        addWindows(car, layout.windows);
      }
      const { min, max } = layout.profile.box;
      car.hit({ position: [max.x, 5 + (min.y + max.y) / 2, 0], direction: [-1, 0, 0], deltaV: 12, radius: 1.5 });
      run(1);
      expect(car.parts.some((part) => part.health < 1)).toBe(true);
      return destruction.hash();
    });
    expect(ends[1]).toBe(ends[0]);
  });

  test("the four-door car's collision helpers are hidden and left out, until it is disposed", async () => {
    const ground = createGround(RAPIER);
    const { car, model } = addFourDoor(ground, await load('four-door-car'));
    const helpers = model.children.filter(({ name }) => /^(Cube|Sphere)/.test(name));
    expect(helpers.map(({ visible }) => visible)).toEqual(new Array(14).fill(false));
    expect(ground.view.getObjectByName('Spall Sphere')).toBeUndefined();
    car.dispose();
    ground.view.update(ground.camera);
    expect(helpers.every(({ visible }) => visible)).toBe(true);
  });

  describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
    test.each([1, 2, 3, 4, 5])(
      'crashes open a door of the four-door car, swing it and tear it off (seed %d)',
      async (seed) => {
        const random = seeded(seed);
        const ground = createGround(rapier);
        const { world, destruction, view, camera, scene } = ground;
        const { car, body, controller, model, follow } = addFourDoor(ground, await load('four-door-car'));
        scene.add(model);
        const door = car.parts.find(({ name }) => name === 'door_1');
        const [states, angles] = [new Set(), []];
        let departure;
        let ram;

        function step() {
          controller.updateVehicle(world.timestep, rapier.QueryFilterFlags.ONLY_FIXED);
          const [was, old] = [door.state, door.body];
          const before = old === undefined ? undefined : vector(world.getRigidBody(old).linvel());
          destruction.beforeStep();
          const own = door.state !== was && door.body !== undefined && world.getRigidBody(door.body);
          if (own) {
            world.propagateModifiedBodyPositionsToColliders();
            expect(areOverlapping(own, body)).toBe(false);
            expect(vector(own.linvel()).distanceTo(before ?? body.velocityAtPoint(own.worldCom()))).toBeLessThan(1e-3);
            if (door.state === 'torn')
              departure = { own, velocity: vector(own.linvel()), frame: body.velocityAtPoint(own.worldCom()) };
          }
          // A blow from the ram would hide what the solver adds.
          if (departure && ram.isValid()) ram.setTranslation({ x: 0, y: 50, z: 0 }, true);
          world.step();
          destruction.afterStep();
          follow();
          view.update(camera);
          states.add(door.state);
          if (door.state === 'swinging') angles.push(door.angle);
        }
        const wait = (steps) => {
          for (let left = steps; left > 0 && !departure; left--) step();
        };

        wait(20);
        for (let crash = 0; crash < 12 && !departure; crash++) {
          const inCar = (...point) => new THREE.Vector3(...point).applyQuaternion(body.rotation());
          const [at, velocity] = [
            inCar(2.3, 0.25, 0.1 + 0.3 * random()).add(body.translation()),
            inCar(-8 - 2 * random(), 0, 0),
          ];
          const desc = rapier.RigidBodyDesc.dynamic()
            .setTranslation(...at)
            .setLinvel(...velocity)
            .setGravityScale(0);
          ram = world.createRigidBody(desc.setRotation(body.rotation()));
          world.createCollider(rapier.ColliderDesc.cuboid(0.3, 0.25, 0.4).setMass(900), ram);
          wait(10);
          world.removeRigidBody(ram);
          wait(80);
        }
        expect([...states]).toEqual(['latched', 'loose', 'swinging', 'torn']);
        // A door that is slamming shut may be stopped by its frame, which turns a little spin into speed.
        const { own, velocity, frame } = departure;
        expect(vector(own.linvel()).distanceTo(frame)).toBeLessThan(1.01 * velocity.add(FALL).distanceTo(frame));
        expect(Math.max(...angles)).toBeGreaterThan(0.4);
        expect(angles.filter((angle) => angle < door.limits[0] - 0.05 || angle > door.limits[1] + 0.05)).toEqual([]);
        expect(model.getObjectByName('door_1').visible).toBe(false);
      },
    );

    test('each door of the four-door car falls from its dented frame with only what gravity adds', async () => {
      const ground = createGround(rapier);
      const { car, body, controller } = addFourDoor(ground, await load('four-door-car'));
      const step = () => {
        controller.updateVehicle(ground.world.timestep, rapier.QueryFilterFlags.ONLY_FIXED);
        ground.run(1);
      };
      for (let count = 0; count < 60; count++) step();
      for (const side of [1, -1])
        car.hit({ position: [side, 0.7, -0.3], direction: [-side, 0, 0], deltaV: 25, radius: 0.9 });
      step();
      controller.updateVehicle(ground.world.timestep, rapier.QueryFilterFlags.ONLY_FIXED);
      ground.destruction.beforeStep();
      const doors = car.parts.filter(({ kind }) => kind === 'door');
      const bodies = doors.map((door) => ground.world.getRigidBody(door.body));
      const expected = bodies.map((own) => vector(body.velocityAtPoint(own.worldCom())).add(FALL));
      expect(bodies.some((own) => areOverlapping(own, body))).toBe(false);
      ground.world.step();
      ground.destruction.afterStep();
      expect(doors.map(({ state }) => state)).toEqual(['torn', 'torn', 'torn', 'torn']);
      for (const [at, own] of bodies.entries()) expect(expected[at].distanceTo(own.linvel())).toBeLessThan(1e-3);
    });
  });

  test('a torn wheel lets its corner down, and bears it again after a repair', async () => {
    const ground = createGround(RAPIER);
    const { car, body, controller } = addFourDoor(ground, await load('four-door-car'));
    const forces = () => {
      for (let count = 0; count < 60; count++) {
        controller.updateVehicle(ground.world.timestep, RAPIER.QueryFilterFlags.ONLY_FIXED);
        ground.run(1);
      }
      return new THREE.Vector3()
        .copy(controller.wheelChassisConnectionPointCs(0))
        .applyQuaternion(body.rotation())
        .add(body.translation()).y;
    };
    const sprung = forces();
    const wheel = car.parts.find(({ name }) => name === 'wheel_fl');
    wheel.tear();
    expect(forces()).toBeLessThan(sprung - 0.05);
    expect([wheel.state, car.wheels.state(0).surface, car.wheels.state(1).surface]).toEqual([
      'torn',
      undefined,
      'road',
    ]);
    car.repair();
    expect(forces()).toBeCloseTo(sprung, 2);
    expect(body.translation().y).toBeGreaterThan(0.55);
  });
});
