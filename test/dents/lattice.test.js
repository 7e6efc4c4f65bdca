import { deformable } from 'spall/vehicle';
import { Box3, Euler, Matrix3, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { failure, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { BACK, createGarage, deepest, FRONT, frontDent, HALF, LEFT, MASS, most, size, worstScratch } from './garage.js';

function dentBy(deltaV, profile, hit) {
  const garage = createGarage(RAPIER);
  const { car } = garage.car({ profile });
  garage.punch(car, deltaV, hit);
  return car;
}

describe('dents', () => {
  test('a hit waits for the step, stays for good, and the next one adds to it', () => {
    const garage = createGarage(RAPIER);
    const { car } = garage.car();
    expect(car.hit({ position: FRONT, direction: [-2, 0, 0], deltaV: 6 })).toEqual({ accepted: true });
    expect(deepest(car)).toBe(0);
    garage.run(1);
    const first = frontDent(car);
    expect(first).toBeGreaterThan(0.1);
    garage.run(100);
    expect(frontDent(car)).toBe(first);
    garage.punch(car, 6);
    expect(frontDent(car) / first).toBeGreaterThan(1.7);
    expect(frontDent(car) / first).toBeLessThan(2.05);
  });

  test('a harder hit on the whole front dents all of it at least as deep', () => {
    const profile = { box: new Box3(new Vector3(-2.2, -0.55, -1.35), new Vector3(2.2, 0.55, 1.35)) };
    const across = [-1.3, -0.6, 0, 0.6, 1.3].flatMap((z) => [-0.5, 0, 0.5].map((y) => [2.2, y, z]));
    const shallowest = [15, 25, 32, 40].map((deltaV) => {
      const car = dentBy(deltaV, profile, { radius: 2 });
      return Math.min(...across.map((point) => -car.displacementAt(point).x));
    });
    expect(shallowest[0]).toBeGreaterThan(0.2);
    expect(shallowest).toEqual(shallowest.toSorted((a, b) => a - b));
  });

  test('a side and the roof go in 1.7 times as far as an end, and the floor as far', () => {
    const depthAlong = (axis, sign) => {
      const [position, direction] = [HALF[axis] * -sign, sign].map((value) => [0, 0, 0].with(axis, value));
      const car = dentBy(4, { zones: [] }, { position, direction, radius: 1 });
      return sign * car.displacementAt(position)['xyz'[axis]];
    };
    const end = 0.029 * (4 - 1.5);
    const shares = [depthAlong(0, -1), depthAlong(2, -1), depthAlong(1, -1), depthAlong(1, 1)].map((one) => one / end);
    // The metal is uneven by up to 16%.
    for (const [at, share] of [1, 1.7, 1.7, 1].entries()) expect(Math.abs(shares[at] / share - 1)).toBeLessThan(0.16);
  });

  test('the metal behind a crushed front buckles upward, and the cabin does not', () => {
    const car = dentBy(15, {}, { radius: 1 });
    const lifts = [1, 2, 3].map((node) => car.displacementAt([2.2 - (node * 4.4) / 15, 0.3, 0]).y);
    expect(Math.max(...lifts)).toBeGreaterThan(0.05);
    expect(size(car.displacementAt([0.4, 0.3, 0]))).toBe(0);
  });

  test('a hit is in the world, and its dent in the body', () => {
    const garage = createGarage(RAPIER);
    const { car, chassis } = garage.car();
    const turn = new Quaternion().setFromEuler(new Euler(0.4, 2, -1));
    chassis.setRotation(turn, true);
    chassis.setTranslation({ x: 30, y: 4, z: -7 }, true);
    const position = new Vector3(...FRONT).applyQuaternion(turn).add(chassis.translation());
    garage.punch(car, 9, { position, direction: new Vector3(-1, 0, 0).applyQuaternion(turn) });
    expect(vector(car.displacementAt(FRONT)).distanceTo(dentBy(9).displacementAt(FRONT))).toBeLessThan(1e-4);
  });

  test('a point outside the box moves as the nearest point of it does', () => {
    const car = dentBy(9);
    expect(car.displacementAt([5, 0.1, 0.2])).toEqual(car.displacementAt([2.21, 0.1, 0.2]));
  });

  test.each([1, 2, 3, 4, 5, 6])('no cell turns inside out under a hail of hits, seed %i', (seed) => {
    const random = seeded(seed);
    const signed = () => 2 * random() - 1;
    const garage = createGarage(RAPIER, { settings: { 'dents.maxReportsPerSecond': 1000 } });
    const resolution = seed === 1 ? [16, 8, 8] : [0, 0, 0].map(() => 4 + Math.floor(9 * random()));
    const profile = { resolution, maxDent: seed % 2 ? 3 : undefined, stiffness: seed % 3 ? 1 : 0.2 };
    const { car } = garage.car({ profile });
    for (let hit = 0; hit < 150; hit++) {
      const position = HALF.map((half) => half * signed());
      const direction = position.map((value) => signed() - (hit % 2) * value);
      car.hit({ position, direction, deltaV: 40 * random(), radius: random() });
    }
    garage.run(1);
    expect(deepest(car)).toBeGreaterThan(0.5);

    // The Jacobian by finite differences, at random points well inside their cells.
    const placed = (point) => vector(car.displacementAt(point)).add(point);
    let least = Infinity;
    for (let sample = 0; sample < 3000; sample++) {
      const shares = resolution.map((nodes) => (Math.floor(random() * (nodes - 1)) + 0.97 * random()) / (nodes - 1));
      const point = new Vector3(...shares.map((share, axis) => HALF[axis] * (2 * share - 1)));
      const columns = [0, 1, 2].map((axis) => {
        const beside = point.clone().add(new Vector3().setComponent(axis, 0.002));
        return placed(beside).sub(placed(point)).divideScalar(0.002).toArray();
      });
      least = Math.min(least, new Matrix3().fromArray(columns.flat()).determinant());
    }
    expect(least).toBeGreaterThan(0.05);
  });
});

describe('the profile', () => {
  test('twice the stiffness halves a dent', () => {
    expect(frontDent(dentBy(8, { stiffness: 2 }))).toBeCloseTo(frontDent(dentBy(8)) / 2, 2);
  });

  test('the cabin is stiffer by default, and zones replace it', () => {
    const door = (profile) => -dentBy(8, profile, { position: LEFT, direction: [0, 0, -1] }).displacementAt(LEFT).z;
    expect(door({ zones: [] }) / door({})).toBeCloseTo(1.5, 1);
    expect(door({ zones: [] }) / door({ zones: [{ min: [-1, -1, 0], max: [1, 1, 1], stiffness: 4 }] })).toBeCloseTo(
      4,
      1,
    );
  });

  test('no number of hits goes past maxDent', () => {
    const garage = createGarage(RAPIER);
    const { car } = garage.car({ profile: { maxDent: 0.25 } });
    for (let hit = 0; hit < 20; hit++) garage.punch(car, 20);
    expect(deepest(car)).toBeLessThan(0.2501);
    expect(frontDent(car)).toBeGreaterThan(0.22);
  });

  test('maxPlausibleDeltaV clamps a hit, at 40 m/s by default', () => {
    const front = (...given) => frontDent(dentBy(...given));
    expect(front(1000, { stiffness: 5 })).toBe(front(40, { stiffness: 5 }));
    expect(front(39, { stiffness: 5 })).toBeLessThan(front(40, { stiffness: 5 }));
    expect(front(30, { maxPlausibleDeltaV: 5 })).toBe(front(5));
  });

  test('a finer resolution shows a smaller dent', () => {
    const beside = (resolution) => frontDent(dentBy(3, { resolution }, { radius: 0 }), 0.35);
    expect(beside([16, 8, 8])).toBeGreaterThan(0.01);
    expect(beside([48, 24, 24])).toBe(0);
  });

  test('a car that is modeled along Z dents as one along X', () => {
    const garage = createGarage(RAPIER);
    const { car } = garage.car({ shape: RAPIER.ColliderDesc.cuboid(0.9, 0.7, 2.2) });
    garage.punch(car, 12, { position: [0, 0, 2.2], direction: [0, 0, -1] });
    const alongX = dentBy(12);
    for (const along of [2.2, 1.8, 1.4, 1]) {
      expect(car.displacementAt([0, 0, along]).z).toBeCloseTo(alongX.displacementAt([along, 0, 0]).x, 1);
    }
    expect(car.plan.counts).toEqual([8, 8, 16]);
  });

  test('with dents off, a hit is refused', () => {
    const garage = createGarage(RAPIER);
    const { car } = garage.car({ profile: { dents: false } });
    expect(garage.punch(car, 20)).toEqual({ accepted: false, reason: expect.stringContaining('profile.dents') });
    expect(garage.destruction.impact({ position: FRONT, energy: 1e5 }).affected).toEqual([]);
    expect(deepest(car) + worstScratch(car)).toBe(0);
  });

  test.each(RAPIERS)('the box is that of the solid colliders, unless it is given, on Rapier %s', (_, rapier) => {
    const { world, destruction } = createGarage(rapier);
    const { ColliderDesc: Desc } = rapier;
    const boxOf = (shapes, profile) => {
      const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(9, 9, 9));
      for (const shape of shapes) world.createCollider(shape, body);
      const { min, max } = deformable(destruction, { body, profile }).plan.box;
      return [min, max].flatMap(({ x, y, z }) => [x, y, z].map((value) => Math.round(100 * value) / 100 + 0));
    };
    const onItsSide = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
    expect(boxOf([Desc.capsule(1, 0.5).setRotation(onItsSide)])).toEqual([-1.5, -0.5, -0.5, 1.5, 0.5, 0.5]);
    expect(boxOf([Desc.cylinder(1, 0.5), Desc.ball(9).setSensor(true)])).toEqual([-0.5, -1, -0.5, 0.5, 1, 0.5]);
    const two = [Desc.roundCuboid(1, 1, 1, 0.1), Desc.ball(1).setTranslation(3, 0, 0)];
    expect(boxOf(two)).toEqual([-1.1, -1.1, -1.1, 4, 1.1, 1.1]);
    const corners = Float32Array.of(0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0, 2);
    expect(boxOf([Desc.convexHull(corners).setTranslation(0, 1, 0)])).toEqual([0, 1, 0, 3, 2, 2]);
    expect(boxOf([], { box: { min: [0, 0, 0], max: [1, 2, 3] } })).toEqual([0, 0, 0, 1, 2, 3]);
    if (!Desc.compound) return;
    const compound = Desc.compound([Desc.cuboid(1, 2, 3).shape], [{ x: 5, y: 0, z: 0 }], [onItsSide]);
    expect(boxOf([compound])).toEqual([3, -1, -3, 7, 1, 3]);
  });
});

describe('impact', () => {
  test('energy dents as the crash with that energy does, and less from farther off', () => {
    const dentAt = (gap) => {
      const garage = createGarage(RAPIER);
      const { car } = garage.car();
      const dents = garage.record('dent');
      const hit = { position: [2.2 + gap, 0, 0], radius: 1, energy: 0.5 * MASS * 10 ** 2, instigator: 'bomb' };
      expect(garage.destruction.impact(hit).affected).toEqual(gap < 1 ? [car] : []);
      garage.run(1);
      if (gap === 0) expect(dents).toMatchObject([{ deltaV: expect.closeTo(10, 2), instigator: 'bomb' }]);
      return frontDent(car);
    };
    expect(dentAt(0)).toBeCloseTo(frontDent(dentBy(10)), 3);
    expect(dentAt(0.7)).toBeLessThan(0.7 * dentAt(0));
    expect(dentAt(1.1)).toBe(0);
  });

  test('an impulse dents and pushes, and only the target', () => {
    const garage = createGarage(RAPIER);
    const [one, other] = [0, 5].map((x) => garage.car({ position: [x, 0, 0] }));
    garage.destruction.impact({
      position: FRONT,
      radius: 2,
      impulse: 5 * MASS,
      direction: [-1, 0, 0],
      target: one.car,
    });
    garage.run(1);
    expect(one.chassis.linvel().x).toBeCloseTo(-5, 2);
    expect(frontDent(one.car)).toBeGreaterThan(0.05);
    expect(deepest(other.car) + size(other.chassis.linvel())).toBe(0);
  });
});

describe('calls', () => {
  test('repair undoes dents and scratches, and drops the hits before it but not those after', () => {
    const garage = createGarage(RAPIER);
    const { car } = garage.car();
    const repairs = garage.record('repair');
    const fresh = garage.destruction.hash();
    garage.punch(car, 15);
    expect(garage.destruction.hash()).not.toBe(fresh);
    expect(worstScratch(car)).toBeGreaterThan(0);
    car.hit({ position: BACK, direction: [1, 0, 0], deltaV: 9 });
    car.repair();
    garage.run(1);
    expect(most((point) => size(car.displacementAt(point)) + car.scratchAt(point))).toBe(0);
    expect(garage.destruction.hash()).toBe(fresh);
    expect(repairs).toEqual([{ entity: car }]);

    car.repair();
    garage.punch(car, 6);
    expect(frontDent(car)).toBe(frontDent(dentBy(6)));
  });

  test.each([10, 60])('a body takes %i reports a second, and a second of them at once', (rate) => {
    const garage = createGarage(RAPIER, { settings: rate === 60 ? {} : { 'dents.maxReportsPerSecond': rate } });
    const [{ car }, { car: other }] = [garage.car({ id: 'a' }), garage.car({ position: [0, 2, 0] })];
    const hit = { position: FRONT, direction: [-1, 0, 0], deltaV: 1 };
    const taken = () => Array.from({ length: 100 }, () => car.hit(hit)).filter(({ accepted }) => accepted).length;
    expect(taken()).toBe(rate);
    expect(car.hit(hit).reason).toContain('dents.maxReportsPerSecond');
    expect(other.hit({ ...hit, position: [2.2, 2, 0] }).accepted).toBe(true);
    garage.run(30);
    expect(taken()).toBe(rate / 2);
    expect(garage.destruction.stats().counters['body a'].dropped).toBe(201 - 1.5 * rate);
  });

  test('stats have a line for the atlas and one for each body', () => {
    const garage = createGarage(RAPIER);
    const { destruction } = garage;
    const { car } = garage.car({ id: 'red one' });
    car.repair();
    garage.punch(car, 4, { position: [2.2, 0.7, 0.9], radius: 0 });
    car.hit({ position: FRONT, direction: [-1, 0, 0], deltaV: 5 });
    const lines = destruction.command('stats').split('\n');
    expect(lines).toContain('dents: no atlas');
    expect(destruction.command('stat body red one')).toMatch(
      /^body red one: generation 1, pendingReports 1, pendingChunks \d+, hits 1, /,
    );
    expect(destruction.command('stat dents')).toContain('dents.lattice: calls 1');

    car.system.atlases.add(() => ({ slots: 12, capacity: 64, queued: 0, evicted: 3, uploaded: 41 }));
    expect(destruction.command('stats')).toContain('\ndents: slots 12/64, queued 0, evicted 3, uploaded 41\n');
    car.dispose();
    expect(destruction.command('stats')).not.toContain('red one');
  });

  test('chunks are pending from their change until the lattice is read', () => {
    const garage = createGarage(RAPIER, { settings: { 'collision.deform': false } });
    const { car } = garage.car({ id: 'a' });
    const pending = () => garage.destruction.stats().counters['body a'].pendingChunks;
    garage.punch(car, 2, { position: [2.2, 0.7, 0.9], radius: 0 });
    expect(pending()).toBe(1);
    car.readNodes();
    expect(pending()).toBe(0);
  });

  test('bad input names its cause, and leaves the body free', () => {
    const garage = createGarage(RAPIER);
    const { destruction, world } = garage;
    const body = garage.wall();
    const make = (options) => failure(() => deformable(destruction, { id: 'a', body, ...options }));
    expect(make({ profile: { resolution: [16, 3, 8] } })).toMatch(/profile.resolution.y must be .* at least 4/);
    expect(make({ profile: { resolution: [999, 999, 999] } })).toMatch(/^limit\/exceeded.*nodes.*262144/);
    expect(make({ profile: { stifness: 2 } })).toMatch(/^options\/unknown.*"stiffness"/);
    expect(make({ profile: { stiffness: 0 } })).toMatch(/profile.stiffness must be/);
    expect(make({ profile: { box: { min: [0, 0, 0], max: [1, 0, 1] } } })).toMatch(/profile.box.max.y/);
    expect(make({ profile: { box: { min: [0, 0, 0], max: [1, 1, 1e9] } } })).toMatch(/^options\/invalid.*box/);
    expect(make({ profile: { zones: [{ min: [0, 0, 0], max: [1, 1, 1] }] } })).toMatch(/zones\[0\].stiffness/);
    expect(make({ ignore: [3] })).toMatch(/ignore\[0\] must be a Rapier body/);
    expect(make({ body: undefined })).toMatch(/body.handle/);
    expect(make({ body: world.createRigidBody(RAPIER.RigidBodyDesc.dynamic()) })).toMatch(/^dents\/no-box/);
    expect(failure(() => deformable({}, { body }))).toMatch(/createDestruction/);
    expect(make({})).toBe('no error');
    expect(make({})).toMatch(/^entity\/duplicate-id/);
    expect(make({ id: 'b' })).toMatch(/^physics\/body-in-use/);

    const hit = (rest) => destruction.get('a').hit({ position: [3, 0, 0], direction: [1, 0, 0], deltaV: 5, ...rest });
    expect(failure(() => hit({ deltaV: Number.NaN }))).toMatch(/deltaV must be/);
    expect(failure(() => hit({ direction: [0, 0, 0] }))).toMatch(/direction is zero/);
    expect(hit({ position: [-20, 0, 0] })).toEqual({ accepted: false, reason: 'The position is not on the body.' });
  });
});

describe.each(RAPIERS)("the body stays the game's, on Rapier %s", (_, rapier) => {
  test('dispose leaves it and its collider in the world, free to be used again', () => {
    const garage = createGarage(rapier);
    const { destruction } = garage;
    const { car, chassis } = garage.car();
    const collider = chassis.collider(0);
    expect(destruction.pick(collider).entity).toBe(car);
    garage.punch(car, 15);
    garage.run(3);
    car.dispose();
    car.dispose();
    garage.run(1);
    expect([chassis.numColliders(), collider.isEnabled(), chassis.mass()]).toEqual([1, true, expect.closeTo(MASS, 1)]);
    expect(destruction.stats()).toMatchObject({ entities: 0, bodies: 0, colliders: 0 });
    expect(failure(() => car.displacementAt(FRONT))).toMatch(/^use\/disposed/);
    expect(deformable(destruction, { body: chassis }).kind).toBe('deformable');
  });

  test.each(['car', 'collider', 'wall'])('the game may remove the %s in the middle of a crash', (what) => {
    const garage = createGarage(rapier);
    const { destruction, world } = garage;
    const { car, chassis } = garage.car({ id: 'a', velocity: [15, 0, 0] });
    const wall = garage.wall();
    const stop = destruction.on('contact', () => {
      if (what === 'collider') world.removeCollider(chassis.collider(0), true);
      else world.removeRigidBody(what === 'car' ? chassis : wall);
      expect(car.hit({ position: FRONT, direction: [-1, 0, 0], deltaV: 1 }).accepted).toBe(what !== 'car');
      stop();
    });
    garage.run(30);
    expect(destruction.get('a')).toBe(what === 'car' ? undefined : car);
    if (what !== 'car') expect(frontDent(car)).toBeGreaterThan(0.1);
    if (what !== 'wall') expect(destruction.stats().colliders).toBe(0);
  });

  test('the game may free the world first', () => {
    const garage = createGarage(rapier);
    const { car } = garage.car();
    garage.punch(car, 15);
    garage.destruction.impact({ position: FRONT, impulse: 100 });
    garage.world.free();
    expect(failure(() => garage.punch(car, 5))).toMatch(/^physics\/world-freed/);
    expect(failure(() => garage.destruction.impact({ position: FRONT, energy: 1e4 }))).toBe('no error');
    expect(failure(() => garage.destruction.dispose())).toBe('no error');
  });
});
