import { masonry } from 'spall';
import { describe, expect, test } from 'vitest';
import { RAPIERS } from '../support/scene.js';
import { BACK, createGarage, deepest, frontDent, HALF, MASS, size, taperedHull, worstScratch } from './garage.js';

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  const { ColliderDesc, JointData } = rapier;

  /** Drives a car at whatever `build` puts in its way. */
  function crash(speed, build = (garage) => garage.wall(), options = {}) {
    const garage = createGarage(rapier);
    const { car, chassis } = garage.car({ velocity: [speed, 0, 0], ...options });
    const dents = garage.record('dent');
    build(garage, car, chassis);
    garage.run(Math.ceil(60 / speed) + 20);
    return { car, chassis, dents, garage };
  }

  test('a 1 m/s bump leaves under 5 mm', () => {
    const { car, chassis } = crash(1);
    expect(chassis.linvel().x).toBeLessThan(0.1);
    expect(deepest(car)).toBeLessThan(0.005);
  });

  test.each([3, 3.04, 3.1, 3.17, 3.21])('15 m/s into a wall at %f crushes the whole front, and not the back', (x) => {
    const { car } = crash(15, (garage) => garage.wall(x));
    for (const z of [-0.9, 0, 0.9]) {
      expect(frontDent(car, z)).toBeGreaterThan(0.3);
      expect(frontDent(car, z)).toBeLessThan(0.5);
    }
    expect(deepest(car)).toBeLessThan(0.6);
    expect(size(car.displacementAt(BACK))).toBeLessThan(0.02);
  });

  test('a bounce makes the dent no deeper', () => {
    const bouncy = crash(15, undefined, { shape: ColliderDesc.cuboid(...HALF).setRestitution(1) });
    expect(frontDent(bouncy.car)).toBeCloseTo(frontDent(crash(15).car), 1);
  });

  test('the event tells the speed, the place and the depth', () => {
    const { car, dents } = crash(15);
    expect(dents.at(-1)).toMatchObject({ entity: car, cause: 'collision' });
    expect(dents.at(-1).deltaV).toBeCloseTo(15, 0);
    expect(dents.at(-1).direction.x).toBeCloseTo(-1, 2);
    expect(Math.abs(dents.at(-1).position.x - 3)).toBeLessThan(0.3);
    expect(dents.reduce((sum, { depth }) => sum + depth, 0)).toBeCloseTo(deepest(car), 1);
  });

  const pole = (garage) => garage.body('fixed', ColliderDesc.cylinder(4, 0.12), [3.12, 0, 0]);
  test.each([
    ['box', () => ColliderDesc.cuboid(...HALF)],
    ['tapered hull', () => taperedHull(rapier)],
  ])('on a %s, a pole goes deeper than a wall and spares the corners', (_, shape) => {
    const [narrow, wide] = [pole, undefined].map((build) => crash(12, build, { shape: shape() }).car);
    expect(frontDent(narrow)).toBeGreaterThan(1.25 * frontDent(wide));
    expect(frontDent(narrow, 0.9)).toBeLessThan(0.1 * frontDent(narrow));
    expect(frontDent(wide, 0.9)).toBeGreaterThan(0.7 * frontDent(wide));
  });

  test('a barrier that covers one half crushes that half', () => {
    const { car } = crash(15, (garage) => garage.body('fixed', ColliderDesc.cuboid(1, 5, 2), [4, 0, 2.1]));
    expect(frontDent(car, 0.7)).toBeGreaterThan(0.2);
    expect(frontDent(car, -0.7)).toBeLessThan(0.03);
  });

  test('a wall that is a triangle mesh dents like any other', () => {
    const corners = Float32Array.of(0, -5, -9, 0, -5, 9, 0, 9, 0);
    const { car } = crash(10, (garage) =>
      garage.body('fixed', ColliderDesc.trimesh(corners, Uint32Array.of(0, 1, 2)), [3, 0, 0]),
    );
    expect(frontDent(car, 0.8)).toBeCloseTo(frontDent(crash(10).car, 0.8), 1);
  });

  test('a cone leaves no dent, and a heavier thing a deeper one', () => {
    const dentBy = (mass) =>
      deepest(
        crash(25, (garage) => garage.body('dynamic', ColliderDesc.cuboid(0.2, 0.4, 0.2).setMass(mass), [3.2, 0, 0]))
          .car,
      );
    const [cone, bin, boulder] = [5, 80, 3000].map(dentBy);
    expect(cone).toBe(0);
    expect(bin).toBeGreaterThan(0.02);
    expect(boulder).toBeGreaterThan(3 * bin);
  });

  test('two equal cars head on each fare as against a wall', () => {
    let other;
    const { car } = crash(12, (garage) => {
      other = garage.car({ position: [6, 0, 0], velocity: [-12, 0, 0] }).car;
    });
    const wall = frontDent(crash(12).car);
    expect(frontDent(car)).toBeCloseTo(wall, 1);
    expect(Math.abs(other.displacementAt(BACK).x / wall - 1)).toBeLessThan(0.25);
  });

  test('a wall that gives way dents less than the same wall if it holds', () => {
    const dentBy = (options) => {
      const asset = masonry({ rows: 6, columns: 6, size: [4, 3, 0.2] });
      const rotation = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };
      const place = { position: [3.1, -1.5, 0], rotation, body: 'fixed', substance: { density: 200 }, ...options };
      const { car } = crash(15, ({ destruction }) => destruction.spawn(asset, place));
      asset.dispose();
      return frontDent(car);
    };
    const held = dentBy({ collisionDamage: false });
    expect(held).toBeGreaterThan(0.3);
    expect(dentBy({ energyPerHealth: 20 })).toBeLessThan(held / 2);
  });

  test('a parked car that is fixed or asleep dents when it is rammed', () => {
    for (const type of ['fixed', 'dynamic']) {
      const garage = createGarage(rapier);
      const { car, chassis } = garage.car({ type });
      garage.run(2);
      chassis.sleep();
      garage.body('dynamic', ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(MASS), [3.5, 0, 0], [-15, 0, 0]);
      garage.run(20);
      expect(frontDent(car), type).toBeGreaterThan(0.15);
    }
  });

  test('maxPlausibleDeltaV clamps a collision', () => {
    const { car } = crash(30, undefined, { profile: { maxPlausibleDeltaV: 6 } });
    expect(frontDent(car)).toBeCloseTo(frontDent(crash(6).car), 2);
  });

  test('with dents off, a crash leaves nothing', () => {
    const { car } = crash(15, undefined, { profile: { dents: false } });
    expect(deepest(car) + worstScratch(car)).toBe(0);
  });

  test('an ignored body, collider or entity leaves nothing, until it is taken off the list', () => {
    const dentAfter = (build) => deepest(crash(15, build).car);
    expect(dentAfter((garage, car) => car.ignore(garage.wall()))).toBe(0);
    expect(dentAfter((garage, car) => car.ignore(garage.wall().collider(0)))).toBe(0);
    expect(dentAfter((garage, car) => car.ignore(garage.car({ position: [5, 0, 0] }).car))).toBe(0);
    const pardoned = (garage, car) => {
      const wall = garage.wall();
      car.ignore(wall);
      car.ignore(wall, false);
    };
    expect(dentAfter(pardoned)).toBeGreaterThan(0.3);

    const garage = createGarage(rapier);
    garage.record('contact');
    const { car } = garage.car({ velocity: [15, 0, 0], ignore: [garage.wall()] });
    garage.run(20);
    expect(deepest(car)).toBe(0);
  });

  test.each(['none', 'direct', 'through a link', 'multibody'])('a heavy part slams into the car; joint: %s', (kind) => {
    const garage = createGarage(rapier);
    const { car, chassis } = garage.car();
    const part = garage.body('dynamic', ColliderDesc.ball(0.4).setMass(400), [3.5, 0, 0], [-15, 0, 0]);
    const origin = { x: 0, y: 0, z: 0 };
    const tie = (a, b) => garage.world.createImpulseJoint(JointData.rope(30, origin, origin), a, b, true);
    if (kind === 'direct') tie(chassis, part);
    if (kind === 'through a link' || kind === 'multibody') {
      const link = garage.body('dynamic', ColliderDesc.ball(0.1).setMass(5), [0, 3, 0]);
      tie(link, part);
      if (kind !== 'multibody') tie(chassis, link);
      else garage.world.createMultibodyJoint(JointData.spherical({ ...origin, y: 3 }, origin), chassis, link, true);
    }
    garage.run(20);
    expect(part.linvel().x).toBeGreaterThan(-8);
    expect(deepest(car) > 0).toBe(kind === 'none');
  });

  test('a collider that the game adds later takes hits too', () => {
    const { car, chassis } = crash(15, (garage, _, chassis) => {
      garage.wall(3.5);
      garage.world.createCollider(ColliderDesc.cuboid(0.3, 0.7, 0.9).setTranslation(2.5, 0, 0), chassis);
    });
    expect(chassis.linvel().x).toBeLessThan(1);
    expect(frontDent(car)).toBeGreaterThan(0.3);
  });

  test('a minute of driving, with turns, hard stops and bumps, leaves nothing', () => {
    const garage = createGarage(rapier, { gravity: -9.81, floor: false });
    const { world, destruction } = garage;
    world.createCollider(ColliderDesc.cuboid(1000, 0.5, 1000).setTranslation(0, -0.5, 0));
    for (let x = -95; x < 200; x += 15)
      world.createCollider(ColliderDesc.cuboid(0.3, 0.06, 500).setTranslation(x, 0, 0));
    const { car, chassis } = garage.car({ position: [0, 1.2, 0] });
    const controller = world.createVehicleController(chassis);
    for (const [wheel, [x, z]] of [
      [1.4, 0.85],
      [1.4, -0.85],
      [-1.4, 0.85],
      [-1.4, -0.85],
    ].entries()) {
      controller.addWheel({ x, y: -0.4, z }, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, 0.33);
      controller.setWheelSuspensionStiffness(wheel, 30);
      controller.setWheelSuspensionCompression(wheel, 3);
      controller.setWheelSuspensionRelaxation(wheel, 3);
      controller.setWheelFrictionSlip(wheel, 1);
    }
    let fastest = 0;
    for (let step = 0; step < 3600; step++) {
      const isBraking = step % 600 > 450;
      for (let wheel = 0; wheel < 4; wheel++) {
        controller.setWheelEngineForce(wheel, isBraking ? 0 : 900);
        controller.setWheelBrake(wheel, isBraking ? 45 : 0);
        if (wheel < 2) controller.setWheelSteering(wheel, 0.08 * Math.sin(step / 90));
      }
      controller.updateVehicle(world.timestep);
      destruction.step();
      fastest = Math.max(fastest, size(chassis.linvel()));
    }
    expect(fastest).toBeGreaterThan(15);
    expect(deepest(car) + worstScratch(car)).toBe(0);
  });

  test('a drop of a meter onto its floor leaves nothing, and onto its roof a dent', () => {
    const dentOf = (rotation) => {
      const garage = createGarage(rapier, { gravity: -9.81 });
      const { car, chassis } = garage.car({ position: [0, 1.7, 0] });
      chassis.setRotation(rotation, true);
      garage.run(60);
      return deepest(car);
    };
    expect(dentOf({ x: 0, y: 0, z: 0, w: 1 })).toBe(0);
    expect(dentOf({ x: 1, y: 0, z: 0, w: 0 })).toBeGreaterThan(0.03);
  });
});
