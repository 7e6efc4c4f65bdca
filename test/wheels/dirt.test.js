import { readFileSync } from 'node:fs';
import { addWheels, defineSurface, deformable, setSurface } from 'spall/vehicle';
import { describe, expect, test } from 'vitest';
import { failure, RAPIERS } from '../support/scene.js';
import { addController, BOX, createTrack, HUBS, RADIUS } from './track.js';

/** The mean dirt after a short drive, before any place is saturated. */
function dirtAfter({ surface = 'mud', speed = 8, seconds = 0.8, profile, sprung = false, ...options } = {}) {
  const track = createTrack({ surface, ...options });
  const { entity } = track.car({ speed, profile, sprung });
  track.drive(seconds);
  return entity.dirtAt();
}

function muddyCar(options, carOptions) {
  const track = createTrack({ surface: 'mud', ...options });
  const car = track.car({ speed: 8, id: 'car', sprung: false, ...carOptions });
  track.drive(2);
  setSurface(track.destruction, track.ground, null);
  track.drive(0.7);
  return { track, ...car };
}

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each([true, false])('mud gathers most behind the wheels and low down (controller: %s)', (sprung) => {
    const { entity } = muddyCar({ rapier }, { sprung });
    const [behind, ahead, above] = [
      [0.8, 0.3, 0.9],
      [2.2, 0.3, 0.9],
      [0.8, 1.4, 0.9],
    ].map((at) => entity.dirtAt(at));
    expect(behind).toBeGreaterThan(0.5);
    expect(ahead).toBeLessThan(behind / 3);
    expect(above).toBeLessThan(behind / 3);
    expect(above).toBeGreaterThan(0);
  });

  test('a sensor is a puddle: only the wheels in it find its surface', () => {
    const track = createTrack({ rapier, surface: 'dust' });
    const puddle = rapier.ColliderDesc.cuboid(100, 0.1, 1).setTranslation(0, 0, 1).setSensor(true);
    setSurface(track.destruction, track.world.createCollider(puddle), 'water');
    const { wheels } = track.car({ speed: 5 });
    track.drive(0.5);
    expect(HUBS.map((_, wheel) => wheels.state(wheel).surface)).toEqual(['water', 'dust', 'water', 'dust']);
    expect(wheels.state(0).speed).toBeCloseTo(5, 1);
  });

  test('wheels in the air find nothing', () => {
    const track = createTrack({ rapier, surface: 'mud', gravity: 0 });
    const cars = [true, false].map((sprung, lane) => track.car({ at: [0, 2, 5 * lane], speed: 8, sprung }));
    track.drive(1);
    for (const { entity, wheels } of cars) expect([entity.dirtAt(), wheels.state(0).surface]).toEqual([0, undefined]);
  });
});

describe('rates', () => {
  test('right behind a wheel, a surface deposits its nominal rate at the reference speed', () => {
    const track = createTrack({ settings: { 'dirt.updateInterval': 0 } });
    defineSurface(track.destruction, 'ash', { deposit: 0.1 });
    setSurface(track.destruction, track.ground, 'ash');
    const body = track.chassis('kinematicVelocityBased', [0, 0, 0]);
    const car = deformable(track.destruction, { body, profile: { box: BOX } });
    addWheels(car, { poses: [{ localPosition: HUBS[0], radius: RADIUS }] });
    body.setLinvel({ x: 8, y: 0, z: 0 }, true);
    // The first step only looks.
    track.run(121);
    expect(car.dirtAt([0.75, 0.25, 0.9])).toBeCloseTo(0.1 * 2, 2);
  });

  test('speed scales the rate, up to the limit', () => {
    const [slow, nominal, fast, faster] = [2, 8, 16, 40].map((speed) => dirtAfter({ speed }));
    expect(slow / nominal).toBeCloseTo(0.25, 2);
    expect(fast / nominal).toBeCloseTo(2, 2);
    expect(faster).toBe(fast);
  });

  test('dirt.referenceSpeed and dirt.maxSpeedScale change it', () => {
    const nominal = dirtAfter();
    expect(dirtAfter({ settings: { 'dirt.referenceSpeed': 16 } }) / nominal).toBeCloseTo(0.5, 2);
    expect(dirtAfter({ speed: 40, settings: { 'dirt.maxSpeedScale': 0.5 } }) / nominal).toBeCloseTo(0.5, 2);
  });

  test('dirtScale multiplies deposits, and at 0 there is no grid', () => {
    expect(dirtAfter({ profile: { dirtScale: 0.5 } }) / dirtAfter()).toBeCloseTo(0.5, 2);
    const { track, entity } = muddyCar({}, { profile: { dirtScale: 0 } });
    expect([entity.dirtAt(), track.counters('dirt')]).toEqual([0, { grids: 0, updates: 0 }]);
  });

  test('dirt works with dents off', () => {
    expect(dirtAfter({ profile: { dents: false } })).toBe(dirtAfter());
  });

  test('mud, dust and snow deposit, and a road and water do not', () => {
    const isDirty = ['mud', 'dust', 'snow', 'road', 'water'].map((surface) => dirtAfter({ surface }) > 0);
    expect(isDirty).toEqual([true, true, true, false, false]);
  });

  test('in reverse, the dirt lands on the other side of the wheels', () => {
    const [forward, back] = [8, -8].map((speed) => muddyCar({}, { speed }).entity);
    expect(back.dirtAt([2.2, 0.3, 0.9])).toBeCloseTo(forward.dirtAt([-2.2, 0.3, 0.9]), 3);
  });

  test('a parked car stays clean in mud, until the game spins a wheel', () => {
    const track = createTrack({ surface: 'mud' });
    const [parked, stuck] = [track.car(), track.car({ at: [0, 0, 5], sprung: false })];
    track.drive(1);
    expect([parked.entity.dirtAt(), stuck.entity.dirtAt()]).toEqual([0, 0]);
    stuck.poses[2].speed = 10;
    track.drive(1);
    expect(stuck.entity.dirtAt([-2, 0.3, 0.8])).toBeGreaterThan(0.2);
    expect(stuck.entity.dirtAt([2, 0.3, 0.8])).toBeLessThan(0.02);
  });

  test('a car that stands on a moving deck is not rolling', () => {
    const track = createTrack();
    const deck = track.chassis('kinematicVelocityBased', [0, 1, 0]);
    setSurface(track.destruction, deck.collider(0), 'mud');
    deck.setLinvel({ x: 6, y: 0, z: 0 }, true);
    const { entity, wheels } = track.car({ at: [0, 1.9, 0], speed: 6, sprung: false });
    track.drive(1);
    expect([wheels.state(0).surface, entity.dirtAt()]).toEqual(['mud', 0]);
  });

  test('a function gives the surface by position', () => {
    const { entity } = muddyCar({ surface: ({ z }) => (z > 0 ? 'mud' : undefined) });
    expect(entity.dirtAt([0.8, 0.3, 0.9])).toBeGreaterThan(5 * entity.dirtAt([0.8, 0.3, -0.9]));
  });
});

describe('washing', () => {
  test('water washes the sills first, and in the end frees the grid', () => {
    const { track, entity } = muddyCar();
    const sill = entity.dirtAt([0.8, 0.3, 0.9]);
    setSurface(track.destruction, track.ground, 'water');
    track.drive(0.5);
    expect(entity.dirtAt([0.8, 0.3, 0.9])).toBeLessThan(0.7 * sill);
    track.drive(6);
    expect([entity.dirtAt(), track.counters('dirt').grids]).toEqual([0, 0]);
  });

  test('wash() takes off a share at the next step, and repair() none', () => {
    const { track, entity } = muddyCar();
    const before = entity.dirtAt();
    entity.repair();
    expect(entity.wash(0.75)).toEqual({ accepted: true });
    expect(entity.dirtAt()).toBe(before);
    track.run(1);
    expect(entity.dirtAt() / before).toBeCloseTo(0.25, 3);
    entity.wash();
    track.run(1);
    expect(entity.dirtAt()).toBe(0);
  });
});

describe('intervals and events', () => {
  /** The steps between changes of the dirt, and between events, in six seconds of mud. */
  function watch(settings) {
    const track = createTrack({ surface: 'mud', settings });
    const { entity } = track.car({ speed: 4, sprung: false });
    const [events, changes, told] = [track.record('dirt'), [], []];
    let last = 0;
    track.drive(6, (step) => {
      if (entity.dirtAt() !== last) changes.push(step);
      last = entity.dirtAt();
      if (events.length > told.length) told.push(step);
    });
    const gaps = (steps) => steps.slice(1).map((step, at) => step - steps[at]);
    return { entity, events, updateGaps: gaps(changes), eventGaps: gaps(told) };
  }

  test('dirt.updateInterval spaces the updates, and does not change the total', () => {
    const [usual, rare] = [watch(), watch({ 'dirt.updateInterval': 1 })];
    expect(new Set(usual.updateGaps)).toEqual(new Set([12]));
    expect(new Set(rare.updateGaps)).toEqual(new Set([60]));
    expect(rare.entity.dirtAt() / usual.entity.dirtAt()).toBeGreaterThan(0.85);
  });

  test('dirt.eventInterval spaces the events', () => {
    expect(new Set(watch({ 'dirt.eventThreshold': 0 }).eventGaps)).toEqual(new Set([30]));
    expect(new Set(watch({ 'dirt.eventInterval': 2 }).eventGaps)).toEqual(new Set([120]));
  });

  test('dirt.eventThreshold is the least change that is told', () => {
    const [usual, coarse] = [watch({ 'dirt.eventInterval': 0 }), watch({ 'dirt.eventThreshold': 0.1 })];
    expect(Math.min(...usual.events.map(({ change }) => change))).toBeGreaterThanOrEqual(0.02);
    expect(Math.min(...coarse.events.map(({ change }) => change))).toBeGreaterThanOrEqual(0.1);
    expect(coarse.events.length).toBeGreaterThan(1);
    expect(usual.events.length).toBeGreaterThan(3 * coarse.events.length);
    expect(coarse.events[1]).toMatchObject({
      entity: coarse.entity,
      amount: coarse.events[0].amount + coarse.events[1].change,
    });
  });

  test('a wash soon after an event is told when the interval is over', () => {
    const { track, entity } = muddyCar();
    const events = track.record('dirt');
    entity.wash(0.5);
    track.drive(0.5);
    entity.wash();
    track.drive(1);
    expect(events.map(({ amount, change }) => [amount > 0, change < 0])).toEqual([
      [true, true],
      [false, true],
    ]);
  });
});

describe('the hash and saves', () => {
  function fresh(profile) {
    const track = createTrack();
    return { track, ...track.car({ id: 'car', sprung: false, profile }) };
  }

  test('dirt is in the hash, a run repeats it, and a wash takes it out', () => {
    const [one, other, clean] = [muddyCar(), muddyCar(), fresh()].map(({ track }) => track.destruction);
    expect(one.hash()).toBe(other.hash());
    expect(one.hash()).not.toBe(clean.hash());
    one.get('car').wash();
    one.step();
    expect(one.hash()).toBe(clean.hash());
  });

  test('a restore brings dirt back, or takes it away', () => {
    const [dirty, clean] = [muddyCar(), fresh()].map(({ track }) => track.destruction);
    const [hashes, saves] = [
      [dirty.hash(), clean.hash()],
      [dirty.save(), clean.save()],
    ];
    expect([clean.restore(saves[0]), dirty.restore(saves[1])]).toEqual([{ accepted: true }, { accepted: true }]);
    for (const destruction of [dirty, clean]) destruction.step();
    expect([clean.hash(), dirty.hash()]).toEqual(hashes);
  });

  test('a stored save of version 1 opens', () => {
    const { track, entity } = fresh();
    expect(track.destruction.restore(readFileSync(new URL('stored/muddy-v1.save', import.meta.url))).accepted).toBe(
      true,
    );
    track.run(1);
    expect([entity.dirtAt(), entity.dirtAt([0.8, 0.3, 0.9])]).toMatchInlineSnapshot(`
      [
        0.21805476081483177,
        0.6083723306655884,
      ]
    `);
  });

  test('a dirty save is refused by a car that takes no dirt, and a queued wash stops a save', () => {
    const { track, entity } = muddyCar();
    expect(fresh({ dirtScale: 0 }).track.destruction.restore(track.destruction.save()).reason).toMatch(
      /dirtScale is 0/,
    );
    entity.wash();
    expect(failure(() => track.destruction.save())).toMatch(/^save\/commands-queued/);
  });
});

describe('misuse', () => {
  test('each mistake is named, and leaves the car able to take wheels', () => {
    const { world, destruction, ground, chassis } = createTrack();
    const [body, other] = [chassis('dynamic', [0, 0, 0]), chassis('dynamic', [9, 0, 0])];
    const car = deformable(destruction, { body });
    const pose = { localPosition: [0, 0, 0], radius: 0.3 };
    const mistakes = [
      [() => addWheels({}, {}), /The car must be/],
      [() => addWheels(car, {}), /either a controller or poses/],
      [() => addWheels(car, { controler: 1 }), /Did you mean "controller"/],
      [() => addWheels(car, { controller: {} }), /controller must be one of Rapier's/],
      [() => addWheels(car, { controller: addController(world, other) }), /^wheels\/wrong-body/],
      [() => addWheels(car, { controller: world.createVehicleController(body) }), /^wheels\/count.*has 0/],
      [() => addWheels(car, { poses: [pose, { ...pose, radius: 0 }] }), /poses\[1\].radius must be/],
      [() => setSurface(destruction, ground, 'mudd'), /Did you mean "mud"/],
      [() => setSurface(destruction, body, 'mud'), /The collider must be/],
      [() => defineSurface(destruction, 'ash', { deposit: -1 }), /deposit must be/],
      [() => car.wash(2), /share must be/],
      [() => deformable(destruction, { body: other, profile: { dirtScale: -1 } }), /profile.dirtScale must be/],
      [() => destruction.settings.set('tires.scope', 'near'), /tires.scope cannot be "near"/],
    ];
    for (const [call, message] of mistakes) expect(failure(call)).toMatch(message);
    expect(addWheels(car, { poses: [pose] })).toBe(car.wheels);
    expect(failure(() => addWheels(car, { poses: [pose] }))).toMatch(/^wheels\/already-added/);
  });

  test('the game may free the controller, or remove the body', () => {
    const track = createTrack({ surface: 'mud' });
    const [first, second] = [0, 5].map((z) => track.car({ at: [0, 0, z], speed: 8 }));
    track.drive(0.5);
    track.world.removeVehicleController(first.controller);
    track.world.removeRigidBody(second.body);
    track.drive(0.5);
    expect(first.wheels.state(0).surface).toBeUndefined();
    expect([track.counters('wheels').vehicles, track.counters('dirt').grids]).toEqual([1, 1]);
  });
});
