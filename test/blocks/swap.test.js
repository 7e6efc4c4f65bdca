import { deformable } from 'spall/vehicle';
import { Matrix3, Matrix4, Quaternion } from 'three';
import { describe, expect, test } from 'vitest';
import { solverGroupsOf } from '../../ts/physics/switches.ts';
import { RAPIER, RAPIERS, vector } from '../support/scene.js';
import { SHAPES, weighted } from './crashes.js';
import { solidsOf } from './rays.js';
import { createCar, NOSE, TAIL } from './scene.js';

const TILT = new Quaternion(0.1, 0.2, 0.3, 0.9).normalize();
const xyz = (x, y, z) => ({ x, y, z });

/** The mass, the center of mass, and the inertia tensor for each kilogram. */
function massOf(body) {
  const turn = new Matrix3().setFromMatrix4(
    new Matrix4().makeRotationFromQuaternion(new Quaternion().copy(body.principalInertiaLocalFrame())),
  );
  const { x, y, z } = vector(body.principalInertia()).divideScalar(body.mass());
  const tensor = turn
    .clone()
    .multiply(new Matrix3(x, 0, 0, 0, y, 0, 0, 0, z))
    .multiply(turn.transpose());
  return [body.mass() / 1000, ...vector(body.localCom()), ...tensor.elements];
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 3));

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  const { ColliderDesc, RigidBodyDesc } = rapier;
  const two = () => weighted(SHAPES['body and cabin'](rapier));
  const ball = () => ColliderDesc.ball(0.3).setTranslation(-1.5, -0.5, 0.6).setMass(150);
  const extra = () =>
    RigidBodyDesc.dynamic().setAdditionalMassProperties(500, xyz(0.5, -0.5, 0.1), xyz(90, 200, 150), TILT);
  const weightless = () => two().map((desc) => desc.setDensity(0));
  const MASSES = {
    density: () => ({ descs: two() }),
    'a collider that stays': () => ({ descs: [...two(), ball()] }),
    "a collider's own mass properties": () => ({
      descs: [SHAPES.box(rapier)[0].setMassProperties(1200, xyz(0.3, -0.9, 0), xyz(500, 2000, 1800), TILT)],
    }),
    'additional mass': () => ({ descs: [...two(), ball()], desc: RigidBodyDesc.dynamic().setAdditionalMass(700) }),
    'additional mass properties': () => ({ descs: [...two(), ball()], desc: extra() }),
    'only additional mass': () => ({ descs: weightless(), desc: RigidBodyDesc.dynamic().setAdditionalMass(1200) }),
    'only additional mass properties': () => ({ descs: weightless(), desc: extra() }),
  };

  test.each(Object.keys(MASSES))('mass, center of mass and inertia stay as they were, with %s', (name) => {
    const { body, car, run, blocks } = createCar(rapier, MASSES[name]());
    run(1);
    const before = closeTo(massOf(body));
    // The second and third replace the block that carries the mass.
    for (const hit of [NOSE, TAIL, { position: [0, 0.7, 0], direction: [0, -1, 0], deltaV: 9, radius: 3 }]) {
      car.hit(hit);
      run(31);
      expect(blocks().length).toBeGreaterThan(1);
      expect(massOf(body)).toEqual(before);
    }
    car.repair();
    run(1);
    expect(massOf(body)).toEqual(before);
  });

  test('a tumbling body flies on as its undented twin does', () => {
    const [dented, twin] = [true, false].map((deform) => {
      const desc = extra()
        .setLinvel(3, 1, -2)
        .setAngvel(xyz(1, 2, 0.5));
      const { body, car, run } = createCar(rapier, { desc, descs: two(), settings: { 'collision.deform': deform } });
      car.hit(NOSE);
      run(60);
      return [body.translation(), body.linvel(), body.angvel()].flatMap((value) => [...vector(value)]);
    });
    expect(dented).toEqual(closeTo(twin));
  });

  test('a body that rests on the floor stays still through a swap and a repair', () => {
    const desc = RigidBodyDesc.dynamic().setTranslation(0, 0.7, 0).setCanSleep(false);
    const { body, car, run, blocks } = createCar(rapier, { desc, gravity: -9.81 });
    run(60);
    const { y } = body.translation();
    const topSpeed = () => Math.max(...Array.from({ length: 40 }, () => run(1) ?? vector(body.linvel()).length()));
    car.hit({ ...NOSE, position: [2.25, 0.7, 0.2] });
    expect(topSpeed()).toBeLessThan(0.05);
    expect(blocks().length).toBeGreaterThan(1);
    expect(Math.abs(body.translation().y - y)).toBeLessThan(0.005);
    car.repair();
    expect(topSpeed()).toBeLessThan(0.05);
  });

  test('wheels and a jointed trailer carry on as they would have', () => {
    const [dented, twin] = [true, false].map((deform) => {
      const desc = RigidBodyDesc.dynamic().setTranslation(0, 1.1, 0).setCanSleep(false);
      const settings = { 'collision.deform': deform };
      const { world, body, car, destruction, blocks } = createCar(rapier, { desc, gravity: -9.81, settings });
      const vehicle = world.createVehicleController(body);
      for (const wheel of [0, 1, 2, 3]) {
        vehicle.addWheel(
          xyz(wheel < 2 ? 1.5 : -1.5, -0.5, wheel % 2 ? 0.8 : -0.8),
          xyz(0, -1, 0),
          xyz(0, 0, 1),
          0.35,
          0.3,
        );
        vehicle.setWheelSuspensionStiffness(wheel, 30);
        vehicle.setWheelEngineForce(wheel, 500);
      }
      const trailer = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(-3.2, 1.1, 0));
      world.createCollider(ColliderDesc.ball(0.2).setMass(20), trailer);
      const joint = world.createImpulseJoint(
        rapier.JointData.spherical(xyz(-3, 0, 0), xyz(0.2, 0, 0)),
        body,
        trailer,
        true,
      );
      for (let step = 0; step < 120; step++) {
        if (step === 60) car.hit({ ...NOSE, position: vector(body.translation()).add(xyz(2.25, 0, 0)) });
        vehicle.updateVehicle(world.timestep);
        destruction.step();
      }
      expect([joint.isValid(), blocks().length > 1, vehicle.wheelIsInContact(0)]).toEqual([true, deform, true]);
      return [...vector(body.translation()), ...vector(trailer.translation()), vehicle.wheelSuspensionLength(0)];
    });
    expect(dented).toEqual(closeTo(twin));
  });

  const TRAITS = {
    friction: 0.25,
    frictionCombineRule: rapier.CoefficientCombineRule.Max,
    restitution: 0.75,
    restitutionCombineRule: rapier.CoefficientCombineRule.Min,
    collisionGroups: 0x80020005,
    solverGroups: 0x00040003,
    activeEvents: rapier.ActiveEvents.COLLISION_EVENTS | rapier.ActiveEvents.CONTACT_FORCE_EVENTS,
    activeHooks: rapier.ActiveHooks.FILTER_CONTACT_PAIRS,
    activeCollisionTypes: rapier.ActiveCollisionTypes.ALL,
    contactForceEventThreshold: 128,
    contactSkin: 1 / 64,
  };
  const traitsOf = (collider) =>
    Object.keys(TRAITS).map((name) => (name === 'solverGroups' ? solverGroupsOf(collider) : collider[name]()));

  test("each block has its own collider's friction, restitution, groups and flags, also after a change", () => {
    const descs = two();
    Object.assign(descs[1], TRAITS);
    const { destruction, own, car, run, blocks } = createCar(rapier, { descs });
    const isCabin = (block) => block.shape.vertices.some((value, at) => at % 3 === 1 && value > 0.5);
    car.hit({ ...NOSE, position: [2.25, -0.3, 0] });
    run(1);
    expect(blocks().filter(isCabin)).not.toHaveLength(0);
    expect(traitsOf(own[1])).not.toEqual(traitsOf(own[0]));
    for (const block of blocks()) expect(traitsOf(block)).toEqual(traitsOf(own[isCabin(block) ? 1 : 0]));
    own[0].setCollisionGroups(0x00010001);
    run(1);
    for (const block of blocks()) expect(traitsOf(block)).toEqual(traitsOf(own[isCabin(block) ? 1 : 0]));
    expect(destruction.pick(blocks()[0]).entity).toBe(car);
  });

  test('balls, capsules, cylinders, sensors and disabled colliders are left as they are', () => {
    const others = [
      ball(),
      ColliderDesc.capsule(0.2, 0.1),
      ColliderDesc.cylinder(0.1, 0.3),
      ColliderDesc.cuboid(1, 0.5, 0.5).setSensor(true),
      ColliderDesc.cuboid(1, 0.5, 0.5).setEnabled(false),
    ];
    const settings = { 'collision.maxBlocks': 1 };
    const { own, car, run, blocks } = createCar(rapier, { descs: [...two(), ...others], settings });
    car.hit(NOSE);
    run(1);
    expect(own.map((collider) => collider.isEnabled())).toEqual([false, false, true, true, true, true, false]);
    expect(blocks()).toHaveLength(2);
    car.repair();
    run(1);
    expect(own.map((collider) => collider.isEnabled())).toEqual([true, true, true, true, true, true, false]);
  });

  test('a body with nothing to clip dents, and builds nothing', () => {
    const { body, own, car, run, counters } = createCar(rapier, { descs: [ColliderDesc.ball(1)] });
    car.hit({ ...NOSE, position: [1, 0, 0] });
    run(2);
    expect([solidsOf(body), counters().builds]).toEqual([own, 0]);
  });

  test.each(['repair', 'dispose', 'all'])("the game's colliders come back unchanged: %s", (how) => {
    const { destruction, body, own, car, run } = createCar(rapier, { descs: two() });
    const describeOwn = () => own.map((one) => [one.isEnabled(), one.mass(), one.halfExtents(), traitsOf(one)]);
    const before = describeOwn();
    car.hit(NOSE);
    run(1);
    expect(describeOwn()).toEqual(before.map(([, ...rest]) => [false, ...rest]));
    if (how === 'all') destruction.dispose();
    else {
      car[how]();
      run(1);
    }
    expect([describeOwn(), body.numColliders()]).toEqual([before, 2]);
  });

  test('a body can dent again right after its disposal', () => {
    const { destruction, body, own, car, run, blocks } = createCar(rapier);
    car.hit(NOSE);
    run(1);
    car.dispose();
    const again = deformable(destruction, { body });
    run(1);
    expect([solidsOf(body), destruction.pick(own[0])?.entity === again]).toEqual([own, true]);
    again.hit(NOSE);
    run(1);
    expect(blocks().length).toBeGreaterThan(1);
  });

  test.each(['rebuild', 'repair', 'dispose'])(
    'a body that the game has disabled stays out of the world: %s',
    (what) => {
      const settings = { 'collision.deferFrames': 1, 'collision.rebuildInterval': 0 };
      const { world, body, own, car, run, blocks } = createCar(rapier, { settings });
      const mass = body.mass();
      car.hit(NOSE);
      run(2);
      car.hit(TAIL);
      run(1);
      body.setEnabled(false);
      if (what !== 'rebuild') {
        run(2);
        car[what]();
      }
      run(3);
      const hitsAt = () =>
        [-2, -1, 0, 1, 2].filter((x) => world.castRay(new rapier.Ray(xyz(x, 5, 0.5), xyz(0, -1, 0)), 9, true));
      // In 0.19.2, a disabled body stays in the world in any case.
      if (rapier === RAPIER) expect([solidsOf(body).length, hitsAt()]).toEqual([0, []]);
      body.setEnabled(true);
      run(4);
      expect([hitsAt().length, own[0].isEnabled(), blocks().length > 0]).toEqual([
        5,
        what !== 'rebuild',
        what === 'rebuild',
      ]);
      expect(body.mass()).toBeCloseTo(mass, 1);
    },
  );

  test('the blocks of a collider that the game removes go with it', () => {
    const { world, body, own, car, run, blocks } = createCar(rapier, { descs: two() });
    car.hit(NOSE);
    run(1);
    world.removeCollider(own[1], true);
    run(1);
    const heights = blocks().flatMap((block) => [...block.shape.vertices].filter((_, at) => at % 3 === 1));
    expect(Math.max(...heights)).toBeLessThan(0.3);
    expect(body.mass()).toBeCloseTo(own[0].mass(), 1);
  });

  test.each(['body', 'world'])('the game may remove the %s while a build runs', (what) => {
    const settings = { 'collision.deferFrames': 1, 'collision.rebuildInterval': 0 };
    const { world, destruction, body, car, run, counters } = createCar(rapier, { settings });
    for (const hit of [NOSE, TAIL]) {
      car.hit(hit);
      run(1);
    }
    if (what === 'world') world.free();
    else {
      world.removeRigidBody(body);
      run(2);
      expect([world.colliders.len(), counters().blocks, counters().builds]).toEqual([0, 0, 1]);
    }
    expect(() => destruction.dispose()).not.toThrow();
  });
});
