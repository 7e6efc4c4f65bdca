import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HEADER_BYTES, seal } from '../files/support/seal.js';
import { range, seeded } from '../support/random.js';
import { failure, RAPIER, RAPIERS } from '../support/scene.js';
import { buildScene, wreckScene } from './wreck.js';
import { bar, brick, CALM, createYard, cubes, groupsOf, healthOf, ON_GROUND, partsOf, wall } from './yard.js';

const WALL = wall(6, 6, { staggered: true });
const BLAST = { position: [0.5, 0.9, 0.2], radius: 0.6, energy: 40_000, impulse: 900, direction: [0, 0.2, -1] };
const refused = (pattern) => ({ accepted: false, reason: expect.stringMatching(pattern) });

/** Each part's pose, center of mass and velocities, and the place of each bond. */
function motionOf({ bodyOf }, entity) {
  const ofPart = (part) => {
    const body = bodyOf(entity, part);
    return [
      body.translation(),
      body.rotation(),
      ...(body.isDynamic() ? [body.worldCom(), body.linvel(), body.angvel()] : []),
    ];
  };
  return [...partsOf(entity).flatMap(ofPart), ...entity.bonds().map(({ position }) => position)].flatMap(Object.values);
}

/** Looks at the restored world before it has stepped on. */
function expectSame(saved, restored) {
  restored.destruction.beforeStep();
  expect(restored.destruction.hash()).toBe(saved.destruction.hash());
  for (const [index, entity] of saved.entities.entries()) {
    const twin = restored.entities[index];
    expect(twin.state().status).toBe('applied');
    expect(groupsOf(twin)).toEqual(groupsOf(entity));
    expect(motionOf(restored, twin)).toEqual(motionOf(saved, entity).map((value) => expect.closeTo(value, 4)));
  }
  expect(restored.world.bodies.len()).toBe(saved.world.bodies.len());
  restored.world.step();
  restored.destruction.afterStep();
}

function scene(rapier, { isWrecked = false, settings } = {}) {
  const yard = createYard(rapier, { settings });
  const entities = buildScene(yard.destruction);
  yard.run(1);
  if (isWrecked) wreckScene(yard.destruction, entities);
  return { ...yard, entities };
}

function single(rapier, asset = WALL, options = ON_GROUND, settings = {}) {
  const yard = createYard(rapier, { settings });
  const entity = yard.place(asset, typeof options === 'function' ? options(yard) : options);
  return { ...yard, entity, entities: [entity] };
}

function blasted(...args) {
  const yard = single(...args);
  yard.destruction.impact(BLAST);
  yard.run(12);
  return yard;
}

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each([
    ['fixed', ON_GROUND],
    ['dynamic', CALM],
    ['kinematic', { ...CALM, body: 'kinematic' }],
    ['lent', ({ ball }) => ({ ...CALM, body: ball({ position: [0, 0.1, 0], mass: 900 }), position: [0, 0, 0] })],
  ])('a checkpoint of a %s wall gives the same hash, parts, poses and velocities', (_, options) => {
    const [saved, fresh] = [blasted(rapier, WALL, options), single(rapier, WALL, options)];
    const events = [fresh.record('break'), fresh.record('crumble')];
    expect(saved.entity.state().bodies).toBeGreaterThan(2);
    expect(fresh.entity.restore(saved.entity.checkpoint())).toEqual({ accepted: true });
    expect(fresh.entity.state()).toMatchObject({ status: 'queued', bodies: 1 });
    expectSame(saved, fresh);
    expect([fresh.entity.state().revision, events.flat()]).toEqual([1, []]);
  });

  test('a world save brings back every object, and the bonds between them', () => {
    const [saved, fresh] = [scene(rapier, { isWrecked: true }), scene(rapier)];
    expect(fresh.destruction.restore(saved.destruction.save())).toEqual({ accepted: true });
    expectSame(saved, fresh);
    const [third, top] = fresh.entities.slice(-2);
    expect(top.bonds().map(({ other, health }) => [other.id, health])).toEqual([[third.id, 0.7]]);
    expect(top.state().parts).toEqual(third.state().parts);
  });

  test('a world save needs no step first, and takes objects in any order', () => {
    const [saved, fresh] = [scene(rapier, { isWrecked: true }), createYard(rapier)];
    const calls = buildScene({ spawn: (...call) => call });
    const entities = calls.toReversed().map((call) => fresh.destruction.spawn(...call));
    expect(fresh.destruction.restore(saved.destruction.save()).accepted).toBe(true);
    expectSame(saved, { ...fresh, entities: entities.reverse() });
  });

  test('checkpoints that are restored in one step keep the bonds between their objects', () => {
    const [saved, fresh] = [scene(rapier, { isWrecked: true }), scene(rapier)];
    for (const [index, entity] of saved.entities.entries()) fresh.entities[index].restore(entity.checkpoint());
    expectSame(saved, fresh);
  });

  test('rubble that had come to rest stays where it lay', () => {
    const [saved, fresh] = [blasted(rapier), single(rapier)];
    saved.run(500);
    fresh.entity.restore(saved.entity.checkpoint());
    fresh.run(30);
    expect(motionOf(fresh, fresh.entity)).toEqual(
      motionOf(saved, saved.entity).map((value) => expect.closeTo(value, 2)),
    );
  });
});

describe('a checkpoint', () => {
  test('records retired parts as missing', () => {
    const [saved, fresh] = [blasted(RAPIER), single(RAPIER)];
    saved.entity.retireDebris();
    saved.run(1);
    fresh.entity.restore(saved.entity.checkpoint());
    expectSame(saved, fresh);
    expect(partsOf(fresh.entity).length).toBeLessThan(WALL.leaves.length);
    expect(fresh.entity.checkpoint()).toEqual(saved.entity.checkpoint());
  });

  test('keeps hit points that have added up', () => {
    const [saved, fresh] = range(2).map(() => single(RAPIER, bar(), { ...CALM, anchor: { below: 0 } }));
    saved.destruction.impact({ position: [0.25, 0, 0], hitPoints: 60 });
    saved.run(1);
    fresh.entity.restore(saved.entity.checkpoint());
    fresh.run(1);
    fresh.destruction.impact({ position: [0.25, 0, 0], hitPoints: 40 });
    fresh.run(1);
    expect(fresh.loose(fresh.entity)).toHaveLength(4);
  });

  test('takes the rubble along to a wall that stands elsewhere', () => {
    const [saved, fresh] = [blasted(RAPIER), single(RAPIER, WALL, { ...ON_GROUND, position: [20, 0, 0] })];
    fresh.entity.restore(saved.entity.checkpoint());
    fresh.destruction.beforeStep();
    const xs = ({ entity, bodyOf }) => partsOf(entity).map((part) => bodyOf(entity, part).translation().x);
    expect(xs(fresh)).toEqual(xs(saved).map((x) => expect.closeTo(x + 20, 4)));
  });

  test('from the middle of a search restores to what the search would have found', () => {
    const [saved, fresh] = range(2).map(() => single(RAPIER, wall(30, 2), ON_GROUND, { 'structure.searchBudget': 10 }));
    saved.knockOut(saved.entity, brick(3, 0), brick(3, 1));
    fresh.entity.restore(saved.entity.checkpoint());
    fresh.run(1);
    expect([saved.loose(saved.entity).length, fresh.loose(fresh.entity).length]).toEqual([2, 54]);
  });

  test('keeps the order in which debris crumbles', () => {
    const [saved, fresh] = range(2).map(() => single(RAPIER));
    for (const column of [4, 0, 2]) saved.knockOut(saved.entity, brick(5, column));
    fresh.entity.restore(saved.entity.checkpoint());
    fresh.destruction.settings.set('debris.maxBodies', 1);
    fresh.run(1);
    expect(fresh.loose(fresh.entity)).toEqual([brick(5, 2)]);
  });

  test('of a battered wall of 10,000 bricks is small', () => {
    const [{ destruction, entity, run }, random] = [single(RAPIER, wall(100, 100, { staggered: true })), seeded(1)];
    for (const _ of range(100)) {
      destruction.impact({ position: [50 * random() - 25, 25 * random(), 0], radius: 1.5, energy: 25_000 });
    }
    entity.retireDebris();
    run(1);
    expect(entity.bonds().filter(({ health }) => health < 1).length).toBeGreaterThan(10_000);
    expect(entity.checkpoint().length).toBeLessThan(40_000);
  });

  test('is refused while commands are queued, but not while things collide', () => {
    const { destruction, entity, run } = single(RAPIER, WALL, { id: 'wall', position: [0, 3, 0] });
    entity.retireDebris();
    expect(failure(() => entity.checkpoint())).toMatch(/^save\/commands-queued: "wall"/);
    expect(failure(() => destruction.save())).toMatch(/^save\/commands-queued/);
    for (const _ of range(70)) {
      run(1);
      entity.checkpoint();
    }
    expect(entity.state().bodies).toBeGreaterThan(1);
  });
});

describe('restore', () => {
  test('takes only a fresh, attached instance with nothing queued, and holds off other calls', () => {
    const { destruction, entity: used, run } = blasted(RAPIER);
    const bytes = used.checkpoint();
    expect(used.restore(bytes)).toEqual(refused(/not fresh/));
    const entity = destruction.spawn(WALL, { ...ON_GROUND, position: [0, 0, 20] });
    expect(entity.restore(bytes)).toEqual(refused(/not attached/));
    run(1);
    expect(entity.restore(bytes).accepted).toBe(true);
    // It took a copy.
    bytes.fill(0);
    expect(entity.restore(used.checkpoint())).toEqual(refused(/queued/));
    expect(entity.damagePart(brick(0, 0), 1)).toEqual(refused(/queued/));
    expect(destruction.impact({ position: [0, 0.5, 20], energy: 1e6 }).accepted).toBe(false);
    run(1);
    expect(healthOf(entity)).toBe(healthOf(used));
    expect(failure(() => entity.restore('bytes'))).toMatch(/^options\/invalid.*Uint8Array/);
  });

  test.each([
    ['geometry', wall(6, 6), ON_GROUND, /geometry/],
    ['scale', WALL, { ...ON_GROUND, scale: 2 }, /scale/],
    ['body', WALL, CALM, /kind of body/],
  ])('refuses an object with another %s', (_, asset, options, reason) => {
    const { entity } = single(RAPIER, asset, options);
    expect(entity.restore(blasted(RAPIER).entity.checkpoint())).toEqual(refused(reason));
    expect(entity.state().status).toBe('ready');
  });

  test('refuses the same geometry with other part IDs', () => {
    const [one, other] = ['a', 'b'].map((id) => single(RAPIER, cubes({ [id]: [0, 0] })).entity);
    expect(other.restore(one.checkpoint())).toEqual(refused(/part IDs/));
  });

  test('refuses every cut-off or damaged checkpoint and save, and changes nothing', () => {
    const [saved, fresh] = [scene(RAPIER, { isWrecked: true }), scene(RAPIER)];
    const [checkpoint, save] = [saved.entities[0].checkpoint(), saved.destruction.save()];
    const state = () => [fresh.destruction.hash(), fresh.entities.map((entity) => entity.state())];
    const before = state();
    for (const [target, bytes, wrongKind] of [
      [fresh.entities[0], checkpoint, save],
      [fresh.destruction, save, checkpoint],
    ]) {
      expect(target.restore(wrongKind)).toEqual(refused(/not a Spall/));
      for (const at of bytes.keys()) {
        expect(target.restore(bytes.subarray(0, at)).reason).toMatch(/cut off/);
        expect(target.restore(bytes.with(at, bytes[at] ^ (1 << (at % 8)))).accepted).toBe(false);
      }
    }
    fresh.run(1);
    expect(state()).toEqual(before);
  });

  test('of fuzzed bytes with a true checksum is refused, or leaves a world that steps and empties', () => {
    const [saved, random] = [scene(RAPIER, { isWrecked: true }), seeded(3)];
    const [checkpoints, calls] = [
      saved.entities.map((one) => one.checkpoint()),
      buildScene({ spawn: (...call) => call }),
    ];
    const { world, destruction, run } = createYard(RAPIER);
    const outcomes = range(300).map((round) => {
      const entities = calls.map((call) => destruction.spawn(...call));
      run(1);
      const [which, below] = [round % entities.length, (count) => Math.floor(random() * count)];
      const bytes = Buffer.from(checkpoints[which]);
      for (const _ of range(1 + below(2))) bytes[HEADER_BYTES + below(bytes.length - HEADER_BYTES)] ^= 1 << below(8);
      const { accepted } = entities[which].restore(seal(bytes));
      run(2);
      if (accepted) expect(entities[which].state().status).toBe('applied');
      for (const entity of entities) entity.dispose();
      return accepted;
    });
    run(1);
    expect(Math.min(...[true, false].map((kind) => outcomes.filter((one) => one === kind).length))).toBeGreaterThan(50);
    expect([world.bodies.len(), destruction.stats().counters.structure]).toMatchObject([
      0,
      { islands: 0, chunks: 0, bonds: 0 },
    ]);
  });

  test('of a world is refused whole if one object is missing or has been hit', () => {
    const [save, fresh] = [scene(RAPIER, { isWrecked: true }).destruction.save(), scene(RAPIER)];
    fresh.knockOut(fresh.entities[5], 'block');
    expect(fresh.destruction.restore(save)).toEqual(refused(/"column 3" is not fresh/));
    fresh.entities[5].dispose();
    expect(fresh.destruction.restore(save)).toEqual(refused(/"column 3", which has not been spawned/));
    expect(fresh.entities[0].state().status).toBe('ready');
  });

  test('of a world fails whole if the game disposes one object before the step, and can be tried again', () => {
    const [saved, fresh] = [scene(RAPIER, { isWrecked: true }), scene(RAPIER)];
    const [hash, save] = [fresh.destruction.hash(), saved.destruction.save()];
    expect(fresh.destruction.restore(save).accepted).toBe(true);
    fresh.entities[1].dispose();
    fresh.entities[1] = fresh.destruction.spawn(...buildScene({ spawn: (...call) => call })[1]);
    fresh.run(1);
    expect(fresh.entities[0].state()).toMatchObject({
      status: 'failed',
      revision: 0,
      error: expect.stringMatching(/disposed/),
    });
    expect(fresh.destruction.hash()).toBe(hash);
    fresh.destruction.restore(save);
    expectSame(saved, fresh);
  });

  test('of a world leaves alone what the game did not name', () => {
    const [saved, fresh] = [blasted(RAPIER), single(RAPIER)];
    expect(fresh.destruction.restore(saved.destruction.save()).accepted).toBe(true);
    fresh.run(1);
    expect(fresh.entity.state()).toMatchObject({ status: 'ready', bodies: 1 });
  });
});

describe('files of version 1 still open', () => {
  const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url));
  const expected = JSON.parse(stored('v1.json'));
  const summaryOf = ({ bodyOf }, entity) => ({
    groups: groupsOf(entity),
    health: expect.closeTo(healthOf(entity), 9),
    heights: partsOf(entity).map((part) => expect.closeTo(bodyOf(entity, part).translation().y, 4)),
  });

  test('a checkpoint', () => {
    const fresh = scene(RAPIER);
    expect(fresh.entities[0].restore(stored('v1.checkpoint'))).toEqual({ accepted: true });
    fresh.destruction.beforeStep();
    expect(expected.entities[0]).toEqual(summaryOf(fresh, fresh.entities[0]));
  });

  test('a world save', () => {
    const fresh = scene(RAPIER);
    expect(fresh.destruction.restore(stored('v1.save'))).toEqual({ accepted: true });
    fresh.destruction.beforeStep();
    expect(expected.entities).toEqual(fresh.entities.map((entity) => summaryOf(fresh, entity)));
    expect(fresh.destruction.hash()).toBe(expected.hash);
  });
});
