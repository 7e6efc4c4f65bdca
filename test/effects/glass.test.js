import { readFileSync } from 'node:fs';
import { emitParticles, glassPane } from 'spall';
import {
  BoxGeometry,
  CircleGeometry,
  CylinderGeometry,
  Shape,
  ShapeGeometry,
  ShapeUtils,
  SphereGeometry,
  Vector2,
} from 'three';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../ts/base/random.ts';
import { readDamage, writeDamage } from '../../ts/glass/damage.ts';
import { createScene, failure, RAPIER, RAPIERS } from '../support/scene.js';
import { fromGeometry } from '../support/shapes.js';
import { particlesOf, shardsOf } from './support.js';

const QUARTER_TURN = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };

function shop(settings, rapier = RAPIER, options = {}) {
  const scene = createScene(rapier, { settings, ...options });
  const { destruction, world } = scene;
  return {
    ...scene,
    pane: (options) => glassPane(destruction, { size: [2, 2], position: [0, 2, 0], ...options }),
    shards: () => shardsOf(destruction),
    counters: () => destruction.stats().counters.glass,
    /** Where a ray along -Z first meets something. */
    zAt(x, y) {
      const hit = world.castRay(new rapier.Ray({ x, y, z: 5 }, { x: 0, y: 0, z: -1 }), 10, true);
      return hit ? 5 - hit.timeOfImpact : undefined;
    },
  };
}

const areaOf = (shape) => ShapeUtils.area(shape.map((corner) => new Vector2(...corner)));
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe('a pane', () => {
  test('of laminated glass cracks and hangs on, until its hits add up and it gives with 12 × 5 shards', () => {
    const { destruction, pane, run, shards, record, zAt } = shop();
    const [glass, breaks, damages] = [pane({ type: 'laminated' }), record('break'), record('damage')];
    const hit = (energy) => {
      destruction.impact({ position: [0.3, 2.2, 0.1], energy, instigator: 'me' });
      run(1);
      return glass.state;
    };
    expect([hit(9), hit(300), hit(299)]).toEqual(['intact', 'cracked', 'cracked']);
    expect(glass.cracks[0]).toEqual({
      localPosition: { x: expect.closeTo(0.3), y: expect.closeTo(0.2), z: 0 },
      energy: 300,
    });
    expect([glass.health, shards(), breaks]).toEqual([1 - 599 / 600, [], []]);
    expect(zAt(0, 2)).toBeCloseTo(0.01);
    expect(hit(10)).toBe('broken');
    expect(shards()).toHaveLength(60);
    expect(zAt(0, 2)).toBeUndefined();
    expect(breaks).toMatchObject([{ entity: { kind: 'glass' }, first: true, instigator: 'me' }]);
    expect(sum(damages.map(({ amount }) => amount))).toBeCloseTo(1);
    expect(glass.hit({ position: [0, 2, 0], energy: 99 })).toEqual({ accepted: false, reason: 'The pane is broken.' });
    expect(destruction.impact({ position: [0, 2, 0], energy: 99 }).accepted).toBe(false);
  });

  test('of tempered glass takes small hits unharmed, and bursts at once into 16 × 4 shards, away from the hit', () => {
    const { pane, run, shards, world } = shop();
    const glass = pane();
    for (let hit = 0; hit < 5; hit++) glass.hit({ position: [0, 2, 1], energy: 39 });
    run(1);
    expect([glass.state, glass.health]).toEqual(['intact', 1]);
    glass.hit({ position: [0, 2, 1], energy: 40 });
    run(1);
    expect(glass.state).toBe('broken');
    expect(shards()).toHaveLength(64);
    expect(sum(shards().map(({ vz }) => vz))).toBeLessThan(-20);
    expect(world.bodies.len()).toBe(1);
    run(150);
    for (const { y, rests } of shards()) expect([y, rests]).toEqual([expect.closeTo(0, 1), true]);
  });

  test('follows its own energies, pattern and lifetime, and takes hit points', () => {
    const { destruction, pane, run, shards } = shop();
    const glass = pane({ type: 'laminated', crackEnergy: 1, breakEnergy: 13, spokes: 5, rings: 2, shardLifetime: 1 });
    glass.hit({ position: [0, 2, 0], energy: 2 });
    run(1);
    expect(glass.state).toBe('cracked');
    destruction.impact({ position: [0, 2, 0], hitPoints: 2 });
    run(45);
    expect(shards()).toHaveLength(10);
    run(16);
    expect(shards()).toEqual([]);
  });

  test('breaks into shards that add up to its area, wherever it is hit', () => {
    const { pane, run, shards } = shop();
    const random = seededRandom(5);
    const disc = { size: undefined, mesh: fromGeometry(new CircleGeometry(1, 24)) };
    for (const [options, area] of [
      [{ size: [3, 0.4] }, 1.2],
      [{ spokes: 4 }, 4],
      [disc, 12 * Math.sin(Math.PI / 12)],
    ]) {
      const glass = pane(options);
      for (let round = 0; round < 30; round++) {
        glass.repair();
        glass.shatter({ position: [4 * random() - 2, 4 * random(), 0] });
        run(1);
        expect(shards().length).toBeLessThanOrEqual(64);
        expect(sum(shards().map(({ shape }) => areaOf(shape)))).toBeCloseTo(area, 4);
      }
      glass.dispose();
    }
  });

  test('is hit only within reach, and only if it is the target', () => {
    const { destruction, pane } = shop();
    const [first, second] = [pane(), pane({ position: [0, 2, -0.2] })];
    const reached = (hit) => destruction.impact({ energy: 1, ...hit }).affected.map(({ id }) => id);
    expect(reached({ position: [1.4, 2, 0.25] })).toEqual([first.id]);
    expect(reached({ position: [1.4, 2, 0.35] })).toEqual([]);
    expect(reached({ position: [0, 2, 0], target: second })).toEqual([second.id]);
  });
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each([
    ['tempered', 12, 'broken', -Math.sqrt(144 - (2 * 40) / 5)],
    ['laminated', 12, 'cracked', 0],
    ['laminated', 20, 'broken', -Math.sqrt(400 - (2 * 600) / 5)],
    ['tempered', 3, 'intact', 0],
  ])(
    '%s glass hit by a ball at %s m/s is %s, and the ball keeps the energy that is left',
    (type, speed, state, after) => {
      const { pane, ball, run } = shop({}, rapier, { gravity: 0 });
      const glass = pane({ type });
      const body = ball({ position: [0.2, 2, 0.9], velocity: [0, 0, -speed] });
      run(30);
      expect(glass.state).toBe(state);
      expect(Math.min(0, body.linvel().z)).toBeCloseTo(after, 0);
    },
  );

  test.each([
    [2.5, 'intact'],
    [1, 'broken'],
  ])('with a safe speed of %s, a heavy slow body leaves it %s', (safeSpeed, state) => {
    const { pane, ball, run } = shop({}, rapier, { gravity: 0 });
    const glass = pane({ safeSpeed });
    ball({ position: [0, 2, 0.4], velocity: [0, 0, -2], mass: 500 });
    run(30);
    expect(glass.state).toBe(state);
  });

  test('a curved pane collides along its curve, and its shards start on it', () => {
    const { pane, run, zAt, shards } = shop({}, rapier, { gravity: 0 });
    const arc = new CylinderGeometry(1, 1, 1, 24, 1, true, -0.8, 1.6);
    const glass = pane({ size: undefined, mesh: fromGeometry(arc) });
    pane({ position: [5, 2, 0], bulge: 0.4 });
    run(1);
    for (const x of [-0.6, 0, 0.3]) {
      expect(zAt(x, 2)).toBeCloseTo(Math.sqrt(1 - x * x), 1.3);
      expect(zAt(5 + x, 2)).toBeCloseTo(0.4 * (1 - x * x), 1.3);
    }
    glass.shatter();
    run(1);
    for (const { x, z, vx, vz } of shards()) expect(Math.hypot(x - vx / 60, z - vz / 60)).toBeCloseTo(1, 2);
  });

  test('a pane with a notch has no glass there, and a box keeps its thickness', () => {
    const { pane, run, zAt } = shop({}, rapier);
    const corner = [
      [0, 0],
      [1, 0],
      [1, 0.4],
      [0.4, 0.4],
      [0.4, 1],
      [0, 1],
    ].map((point) => new Vector2(...point));
    pane({ size: undefined, mesh: fromGeometry(new ShapeGeometry(new Shape(corner))) });
    pane({ size: undefined, position: [5, 2, 0], mesh: fromGeometry(new BoxGeometry(1, 1, 0.1)) });
    pane({ position: [9, 2, 0], collider: false });
    run(1);
    expect([zAt(0.1, 2.9), zAt(0.65, 2.65), zAt(5, 2), zAt(9, 2)]).toEqual([
      expect.closeTo(0.01),
      undefined,
      expect.closeTo(0.05),
      undefined,
    ]);
  });

  test('a pane rides on a body without changing its mass, and its shards keep the motion', () => {
    const { destruction, pane, ball, run, shards, world } = shop({}, rapier, { gravity: 0 });
    const body = ball({ position: [0, 0, 0], velocity: [6, 0, 0], mass: 900 });
    const glass = pane({ body, position: undefined, localPosition: [0, 2, 0], localRotation: QUARTER_TURN });
    run(60);
    expect(body.mass()).toBeCloseTo(900);
    expect(destruction.pick(body.collider(1)).entity.id).toBe(glass.id);
    expect(destruction.impact({ position: [0, 2, 0], energy: 99 }).accepted).toBe(false);
    expect(destruction.impact({ position: [6, 2, 0.9], radius: 0.05, energy: 99 }).accepted).toBe(true);
    run(1);
    expect(body.numColliders()).toBe(1);
    expect(sum(shards().map(({ vx }) => vx)) / shards().length).toBeGreaterThan(4);
    world.removeRigidBody(body);
    run(1);
    expect([destruction.get(glass.id), shards()]).toEqual([undefined, []]);
  });
});

describe('shards', () => {
  const row = (scene, count) =>
    Array.from({ length: count }, (_, index) => scene.pane({ id: `p${index}`, position: [3 * index, 20, 0] }));
  const countsOf = (scene, panes) => panes.map((pane) => scene.shards().filter((shard) => shard.pane === pane).length);

  test.each([
    [1, 64],
    [0.25, 16],
    [0, 0],
  ])('at a scale of %s, %s fly, and the pane still breaks', (scale, count) => {
    const { destruction, pane, run, shards } = shop({ 'glass.shardScale': scale });
    const glass = pane();
    glass.shatter();
    run(1);
    expect([glass.state, shards().length]).toEqual(['broken', count]);
    expect(particlesOf(destruction, 'crumb')).toHaveLength(1200 * scale);
  });

  test.each([
    [100, [0, 36, 64]],
    [20, [0, 0, 20]],
    [0, [64, 64, 64]],
  ])("at a cap of %s, the oldest panes' go first: %j", (cap, counts) => {
    const scene = shop({ 'glass.maxLiveShards': cap });
    const panes = row(scene, 3);
    for (const pane of panes) pane.shatter();
    scene.run(3);
    expect(countsOf(scene, panes)).toEqual(counts);
    expect(scene.counters().emitters).toBe(counts.filter(Boolean).length);
  });

  test.each([
    [1, [64, 0, 0]],
    [2, [64, 64, 0]],
    [0, [64, 64, 64]],
  ])('with %s bursts a step, the rest queue in order', (limit, counts) => {
    const scene = shop({ 'glass.burstsPerFrame': limit });
    const panes = row(scene, 3);
    for (const pane of panes) pane.shatter();
    scene.run(1);
    expect(countsOf(scene, panes)).toEqual(counts);
    expect(panes.map(({ state }) => state)).toEqual(Array(3).fill('broken'));
  });

  test('a queued burst is moved on by its delay, up to a quarter of a second', () => {
    const scene = shop({ 'glass.maxLiveShards': 0 });
    const panes = row(scene, 25);
    for (const pane of panes) pane.shatter();
    for (const [delay, pane] of panes.entries()) {
      scene.run(1);
      const own = scene.shards().filter((shard) => shard.pane === pane);
      const seconds = Math.min(delay / 60, 0.25) + 1 / 60;
      expect(own[0].age).toBeCloseTo(seconds, 4);
      expect(sum(own.map(({ vy }) => vy)) / 64).toBeCloseTo(-9.81 * seconds, 0.5);
    }
  });

  test('an emitter goes back to the pool when its shards end, on repair and on disposal', () => {
    const scene = shop();
    const { run, counters } = scene;
    const panes = row(scene, 3);
    for (const [index, end] of [() => run(301), () => panes[1].repair(), () => panes[2].dispose()].entries()) {
      panes[index].shatter();
      run(1);
      expect(counters()).toMatchObject({ shards: 64, emitters: 1, pooledEmitters: 0 });
      end();
      run(1);
      expect(counters()).toMatchObject({ shards: 0, emitters: 0, pooledEmitters: 1 });
    }
  });

  test.each(['repair', 'dispose'])("%s takes back a pane's grains, and no other crumbs", (ending) => {
    const scene = shop({ 'glass.burstsPerFrame': 0 });
    const crumbs = () => scene.destruction.stats().counters.debris.crumbs;
    const panes = row(scene, 2);
    for (const pane of panes) pane.shatter();
    scene.run(1);
    const each = crumbs() / 2;
    expect(each).toBeGreaterThan(100);
    emitParticles(scene.destruction, { kind: 'crumb', position: [0, 1, 0], count: 7 });
    for (const [index, pane] of panes.entries()) {
      pane[ending]();
      scene.run(1);
      expect(crumbs()).toBe(7 + each * (1 - index));
    }
  });

  test('a repair takes back a burst that still waits, and makes the pane solid again', () => {
    const scene = shop();
    const [panes, repairs] = [row(scene, 2), scene.record('repair')];
    scene.run(1);
    const whole = scene.destruction.hash();
    for (const pane of panes) pane.shatter();
    scene.run(1);
    expect(scene.destruction.hash()).not.toBe(whole);
    for (const pane of panes) pane.repair();
    scene.run(2);
    expect([scene.shards(), repairs.length, scene.destruction.hash()]).toEqual([[], 2, whole]);
    expect(scene.zAt(3, 20)).toBeCloseTo(0.01);
  });

  test('none fly far from the viewer, and the damage is the same', () => {
    const [near, far] = [50, 150].map((z) => {
      const { destruction, pane, run, shards } = shop();
      destruction.setViewers([[0, 0, z]]);
      pane({ id: 'front' }).shatter();
      run(1);
      return [shards().length, destruction.hash(), destruction.save()];
    });
    expect([near[0], far]).toEqual([64, [0, ...near.slice(1)]]);
  });
});

describe('saving', () => {
  function front() {
    const scene = shop();
    const panes = ['laminated', 'tempered', 'tempered'].map((type, index) =>
      scene.pane({ id: `p${index}`, type, position: [3 * index, 2, 0] }),
    );
    scene.run(1);
    return { ...scene, panes };
  }

  function vandalize({ panes, run }) {
    panes[0].hit({ position: [0.5, 2.25, 1], energy: 150 });
    panes[0].hit({ position: [-0.5, 2, -1], energy: 30 });
    panes[1].shatter();
    run(1);
  }

  test('a stored save restores cracks and breaks over any state, with no shards or events', () => {
    const [first, second] = [front(), front()];
    vandalize(first);
    second.panes[2].shatter();
    second.run(1);
    const breaks = second.record('break');
    for (const save of [first.destruction.save(), readFileSync(new URL('stored/glass-v1.save', import.meta.url))]) {
      expect(second.destruction.restore(save)).toEqual({ accepted: true });
      second.run(1);
      expect(second.panes.map(({ state, health }) => [state, health])).toEqual([
        ['cracked', expect.closeTo(0.7, 6)],
        ['broken', 0],
        ['intact', 1],
      ]);
      expect(second.panes[0].cracks).toEqual(first.panes[0].cracks);
      expect(second.destruction.hash()).toBe(first.destruction.hash());
      expect([second.shards(), breaks, second.zAt(3, 2), second.zAt(6, 2)]).toEqual([
        [],
        [],
        undefined,
        expect.closeTo(0.01),
      ]);
    }
  });

  test('queued calls hold up a save, and a missing pane a restore', () => {
    const { destruction, panes } = front();
    const save = destruction.save();
    panes[0].shatter();
    expect(failure(() => destruction.save())).toMatch(/save\/commands-queued: "p0"/);
    panes[0].dispose();
    expect(destruction.restore(save).reason).toMatch(/no pane has that ID/);
  });

  test('the reader takes changed bytes whole, or refuses them', () => {
    const scene = front();
    vandalize(scene);
    const [bytes, random] = [writeDamage(scene.panes[0].committed), seededRandom(1)];
    for (let round = 0; round < 3000; round++) {
      const changed = bytes.slice(0, random() < 0.2 ? random() * bytes.length : undefined);
      changed[Math.floor(random() * bytes.length)] = 256 * random();
      expect(failure(() => expect(writeDamage(readDamage('it', changed))).toEqual(changed))).toMatch(
        /^(no error|save\/refused)/,
      );
    }
  });
});

test('bad input is named, and leaves nothing behind', () => {
  const { destruction, pane, run, world } = shop();
  const mesh = (geometry) => ({ size: undefined, mesh: fromGeometry(geometry) });
  for (const [options, message] of [
    [{ type: 'temperd' }, /Did you mean "tempered"/],
    [{ size: [1, 0] }, /size\[1\] must be/],
    [{ body: { handle: 7 } }, /physics\/unknown-body/],
    [{ localPosition: [0, 0, 0] }, /not in both/],
    [mesh(new SphereGeometry()), /glass\/not-a-pane/],
    [mesh(new BoxGeometry()), /glass\/not-a-pane/],
    [{ size: undefined, mesh: { positions: new Float32Array(9) } }, /glass\/not-a-pane/],
    [
      { size: undefined, mesh: { positions: new Float32Array(9), indices: Uint32Array.of(0, 1, 3) } },
      /mesh\/malformed/,
    ],
    [{ size: undefined, mesh: { positions: new Float32Array(9 * 50_001) } }, /limit\/exceeded/],
  ]) {
    expect(failure(() => pane(options))).toMatch(message);
  }
  const glass = pane();
  run(1);
  glass.dispose();
  glass.dispose();
  run(1);
  expect(failure(() => glass.repair())).toMatch(/disposed/);
  expect([world.bodies.len(), world.colliders.len(), destruction.stats().entities]).toEqual([0, 1, 0]);
});
