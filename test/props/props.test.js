import { assemble, COLLISION_GROUPS } from 'spall';
import { describe, expect, test } from 'vitest';
import { createScene, failure, momentumOf, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { boxMesh, crateAsset, debrisOf, kept, lend, slabs } from './crates.js';

const weightless = (rapier = RAPIER, settings = {}) => createScene(rapier, { gravity: 0, settings });

describe('health', () => {
  test('it breaks once, into all its fragments, when its 10 points are gone', () => {
    const { destruction, run, record } = weightless();
    const [breaks, damages] = [record('break'), record('damage')];
    const asset = crateAsset();
    const crate = destruction.spawn(asset, { prop: true });
    crate.damage(9.5, 'axe');
    run(1);
    expect([crate.health, crate.isBroken, crate.state().bodies]).toEqual([0.5, false, 1]);
    crate.damage(3, 'boot');
    crate.damage(3);
    run(3);
    expect([crate.health, crate.isBroken, crate.state().bodies]).toEqual([0, true, 8]);
    expect(damages.map(({ amount }) => amount)).toEqual([9.5, 0.5]);
    expect(breaks).toMatchObject([{ entity: crate, first: true, instigator: 'boot' }]);
    expect(breaks[0].parts.toSorted()).toEqual(asset.leaves.map(({ id }) => id).toSorted());
    expect(crate.damage(1)).toEqual({ accepted: false, reason: 'It is already broken.' });
  });

  test('ten tenths of its health break it, despite rounding', () => {
    const { destruction, run } = weightless();
    const crate = destruction.spawn(crateAsset(), { prop: { health: 1 } });
    for (let hit = 0; hit < 10; hit++) crate.damage(0.1);
    run(1);
    expect(crate.isBroken).toBe(true);
  });

  test('joules, hit points and damage to a part all take health, and never single chunks', () => {
    const { destruction, run } = weightless();
    const asset = crateAsset();
    const crate = destruction.spawn(asset, { prop: { health: 100 } });
    const dear = destruction.spawn(asset, { prop: { health: 100 }, energyPerHealth: 1000, position: [1.1, 0, 0] });
    const { affected } = destruction.impact({ position: [0.55, 0, 0], energy: 2000 });
    destruction.impact({ position: [0, 0.5, 0], hitPoints: 30, radius: 0.1 });
    crate.damagePart(asset.leaves[0].id, 5);
    run(1);
    expect(affected).toEqual([crate, dear]);
    expect([crate.health, dear.health, crate.state().bodies]).toEqual([100 - 20 - 30 - 5, 98, 1]);
  });

  test('with no fragments it does not break', () => {
    const { destruction, run, ball } = weightless();
    const asset = kept(assemble([{ id: 'all', mesh: boxMesh([1, 1, 1]) }]));
    const crate = destruction.spawn(asset, { prop: true, body: 'fixed' });
    expect(crate.damage(100).reason).toMatch('no fragments');
    destruction.impact({ position: [0, 0, 0], energy: 1e9, hitPoints: 1e9 });
    ball({ position: [-2, 0, 0], velocity: [50, 0, 0] });
    run(10);
    expect([crate.isBroken, crate.health]).toEqual([false, 10]);
  });

  test('fragments that touch nothing still all come apart', () => {
    const { destruction, run } = weightless();
    const parts = [0, 1, 2].map((at) => ({ id: `${at}`, mesh: boxMesh([0.2, 0.2, 0.2], [at, 0, 0]) }));
    const prop = destruction.spawn(kept(assemble(parts)), { prop: true });
    prop.damage(10);
    run(1);
    expect(prop.state().bodies).toBe(3);
  });
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test.each([
    [{ prop: true }, 10, false],
    [{ prop: true }, 10.05, true],
    [{ prop: { breakSpeed: 4 } }, 4.05, true],
    [{ collisionDamage: { breakSpeed: 6 } }, 6, false],
    [{ collisionDamage: { breakSpeed: 6 } }, 6.05, true],
    [{ prop: true, collisionDamage: false }, 30, false],
  ])('%j, hit at %d m/s: broken is %s', (options, speed, isBroken) => {
    for (const body of ['fixed', 'dynamic']) {
      const { destruction, run, world } = weightless(rapier);
      const crate = destruction.spawn(crateAsset(), { ...options, body });
      const desc = rapier.RigidBodyDesc.dynamic().setTranslation(-1.5, 0, 0).setLinvel(speed, 0, 0);
      world.createCollider(rapier.ColliderDesc.ball(0.3).setMass(20), world.createRigidBody(desc));
      run(20);
      expect(crate.state().bodies).toBe(isBroken ? 8 : 1);
    }
  });

  test('a lent body breaks by its own speed, wherever in a step it meets the wall', () => {
    const asset = crateAsset();
    for (const [speed, gap] of [9.95, 10.05].flatMap((speed) => [0.34, 0.4, 0.45, 0.499].map((gap) => [speed, gap]))) {
      const { destruction, run, world } = weightless(rapier);
      const { body } = lend(world, rapier, 'dynamic');
      world.createCollider(rapier.ColliderDesc.cuboid(0.5, 5, 5).setTranslation(1 + gap, 0, 0));
      const crate = destruction.spawn(asset, { body, collisionDamage: { breakSpeed: 10 } });
      body.setLinvel({ x: speed, y: 0, z: 0 }, true);
      run(8);
      expect(crate.isBroken).toBe(speed > 10);
    }
  });

  test('props that share their shapes keep their own scale, and outlive each other', () => {
    const { destruction, run, world } = weightless(rapier);
    const parts = Array.from({ length: 20 }, (_, at) => ({ id: `${at}`, mesh: boxMesh([0.5, 1, 1], [at, 0, 0]) }));
    const comb = kept(assemble(parts));
    const kinds = [
      ['dynamic', 1],
      ['fixed', 1],
      ['dynamic', 1],
      ['dynamic', 2],
      ['fixed', 1],
    ];
    const [first, second] = kinds.map(([body, tall], row) =>
      destruction.spawn(comb, { prop: true, body, scale: [1, tall, 1], position: [0, 0, 3 * row] }),
    );
    run(1);
    first.dispose();
    second.respawn();
    run(1);
    const topAt = (x, z) =>
      5 - world.castRay(new rapier.Ray({ x, y: 5, z }, { x: 0, y: -1, z: 0 }), 9, true)?.timeOfImpact;
    for (const row of [1, 2, 3, 4]) {
      expect(parts.map((_, x) => topAt(x, 3 * row))).toEqual(parts.map(() => expect.closeTo(kinds[row][1] / 2, 2)));
    }
  });

  test('a heavy ball carries on through a fixed crate, and takes its fragments along', () => {
    const { destruction, run, ball, bodiesOf } = weightless(rapier);
    const crate = destruction.spawn(crateAsset(), { prop: true, body: 'fixed' });
    const shot = ball({ position: [-2, 0, 0], velocity: [20, 0, 0], radius: 0.3, mass: 500 });
    shot.collider(0).setCollisionGroups(COLLISION_GROUPS.player);
    run(20);
    // It paid for 10 points of health, at 100 J each.
    expect(shot.linvel().x).toBeCloseTo(Math.sqrt(20 ** 2 - (2 * 1000) / 500), 1);
    for (const fragment of bodiesOf(crate)) expect(fragment.linvel().x).toBeCloseTo((20 * 500) / 540, 1);
  });

  test.each([
    ['by volume', { prop: { mass: 30 } }, [3, 9, 18]],
    ['equally', { prop: { mass: 30, shareMass: 'equal' } }, [10, 10, 10]],
    ['as wood by default', { prop: true }, [60, 180, 360]],
    ['5 kg each if it is fixed', { prop: true, body: 'fixed' }, [5, 5, 5]],
    ['5 kg each at a mass of 0', { prop: { mass: 0 } }, [5, 5, 5]],
    ['by its substance if it has one', { prop: true, body: 'fixed', substance: { density: 100 } }, [10, 30, 60]],
    ['from a lent body', { prop: true, lent: 'dynamic' }, [1.2, 3.6, 7.2]],
    ['equally from a lent body', { prop: { shareMass: 'equal' }, lent: 'dynamic' }, [4, 4, 4]],
    ['5 kg each from a lent fixed body', { prop: true, lent: 'fixed' }, [5, 5, 5]],
  ])('fragments get their mass %s', (_name, { lent, ...options }, masses) => {
    const { destruction, run, world } = weightless(rapier);
    if (lent) options.body = lend(world, rapier, lent).body;
    const crate = destruction.spawn(slabs(), options);
    crate.damage(10);
    run(1);
    const { parts } = crate.state();
    for (const [at, id] of ['thin', 'middle', 'thick'].entries()) {
      expect(world.getRigidBody(parts[id]).mass()).toBeCloseTo(masses[at], 3);
    }
  });

  test.each([0, 3])('fragments inherit its motion, plus a burst of %d m/s', (burst) => {
    const { destruction, run, bodiesOf } = weightless(rapier);
    const crate = destruction.spawn(crateAsset(), { prop: { mass: 20, burst } });
    run(1);
    const [whole] = bodiesOf(crate);
    const [linear, angular] = [vector({ x: 2, y: 0, z: 1 }), vector({ x: 0, y: 3, z: 0 })];
    whole.setLinvel(linear, true);
    whole.setAngvel(angular, true);
    const center = vector(whole.worldCom());
    crate.damage(10);
    destruction.beforeStep();
    for (const fragment of bodiesOf(crate)) {
      const arm = vector(fragment.worldCom()).sub(center);
      const expected = angular.clone().cross(arm).add(linear).add(arm.setLength(burst));
      expect(vector(fragment.linvel()).distanceTo(expected)).toBeLessThan(1e-3);
    }
    if (burst === 0) expect(momentumOf(bodiesOf(crate)).distanceTo(linear.multiplyScalar(20))).toBeLessThan(1e-2);
  });

  test('overlapping fragments neither lock nor explode, pass the player, and land on scenery and props', () => {
    const { destruction, run, world, bodiesOf } = createScene(rapier);
    const parts = [0, 1, 2].map((at) => ({ id: `${at}`, mesh: boxMesh([0.4, 0.4, 0.4], [0.1 * at, 0, 0]) }));
    const asset = kept(assemble(parts));
    const onFloor = destruction.spawn(asset, { prop: true, position: [0, 1.5, 0] });
    const onProp = destruction.spawn(asset, { prop: true, position: [4.9, 1.5, 0] });
    destruction.spawn(crateAsset(), { prop: true, position: [5, 0.5, 0] });
    const player = rapier.ColliderDesc.cuboid(1, 0.5, 1).setTranslation(0, 0.5, 0);
    world.createCollider(player.setCollisionGroups(COLLISION_GROUPS.player));
    onFloor.damage(10);
    onProp.damage(10);
    run(90);
    const places = (prop) => bodiesOf(prop).map((body) => body.translation());
    expect(places(onFloor)).toEqual([0, 0.1, 0.2].map((x) => near({ x, y: 0.2, z: 0 })));
    expect(places(onProp)).toEqual([4.9, 5, 5.1].map((x) => near({ x, y: 1.2, z: 0 })));
  });

  test('in a game with groups of its own, fragments still land on its floor, and pass each other', () => {
    const { destruction, run, world, ground, bodiesOf } = createScene(rapier);
    ground.setCollisionGroups(0x0001_0002);
    const parts = [0, 1].map((at) => ({ id: `${at}`, mesh: boxMesh([0.4, 0.4, 0.4], [0, 0.4 * at, 0]) }));
    const { body } = lend(world, rapier, 'dynamic', { groups: 0x0002_0003 });
    const crate = destruction.spawn(kept(assemble(parts)), { prop: true, body });
    crate.damage(10);
    run(90);
    for (const fragment of bodiesOf(crate)) expect(fragment.translation().y).toBeCloseTo(0.2, 1);
  });

  test.each([
    [COLLISION_GROUPS.debris, 0.2],
    [undefined, 0.6],
  ])('any debris can take the preset (%s)', (debrisCollisionGroups, height) => {
    const { destruction, run, world } = createScene(rapier);
    const parts = [0, 1].map((at) => ({ id: `${at}`, mesh: boxMesh([0.4, 0.4, 0.4], [0, 0.4 * at, 0]) }));
    const stack = destruction.spawn(kept(assemble(parts)), { position: [0, 0.2, 0], debrisCollisionGroups });
    stack.damagePart('1', 1e6);
    run(60);
    expect(world.getRigidBody(stack.state().parts[1]).worldCom().y).toBeCloseTo(height, 1);
  });

  test('a lent body is out of play while its prop is broken, and back at the respawn and at disposal', () => {
    const { destruction, run, world } = createScene(rapier);
    const { body, collider } = lend(world, rapier, 'dynamic');
    const crate = destruction.spawn(crateAsset(), { prop: true, body });
    for (const ending of ['respawn', 'respawn', 'dispose']) {
      body.setLinvel({ x: 3, y: 0, z: 0 }, true);
      run(10);
      crate.damage(10);
      run(2);
      expect([body.isEnabled(), collider.isEnabled(), crate.state().bodies]).toEqual([false, false, 8]);
      crate[ending]();
      run(2);
      expect([body.isEnabled(), collider.isEnabled(), world.bodies.len()]).toEqual([true, true, 1]);
      if (ending === 'dispose') break;
      expect(body.translation()).toEqual(near({ x: 0, y: 0.5, z: 0 }));
      expect(body.mass()).toBeCloseTo(12, 3);
      expect(destruction.pick(collider).entity).toBe(crate);
    }
  });
});

const near = ({ x, y, z }) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1), z: expect.closeTo(z, 1) });

describe('respawning', () => {
  test.each(['fixed', 'dynamic'])('a %s prop is whole again after its time, and can break again', (body) => {
    const { destruction, run, record, bodiesOf, world } = createScene();
    const respawns = record('respawn');
    const crate = destruction.spawn(crateAsset(), { id: 'a', body, position: [2, 0.5, 0], prop: { respawn: 0.5 } });
    run(1);
    const whole = destruction.hash();
    for (const round of [1, 2]) {
      crate.damage(10);
      run(30);
      expect(crate.isBroken).toBe(true);
      run(1);
      expect([crate.isBroken, crate.health, world.bodies.len(), respawns.length]).toEqual([false, 10, 1, round]);
      expect(bodiesOf(crate)[0].translation()).toEqual(near({ x: 2, y: 0.5, z: 0 }));
      expect(destruction.hash()).toBe(whole);
    }
  });

  test('a prop whose lent body is gone refuses', () => {
    const { destruction, run, world } = createScene();
    const { body } = lend(world, RAPIER, 'dynamic');
    const crate = destruction.spawn(crateAsset(), { prop: { respawn: 0.1 }, body });
    crate.damage(10);
    run(2);
    world.removeRigidBody(body);
    expect(crate.respawn().reason).toMatch('Its body has left the world');
    run(20);
    expect(crate.isBroken).toBe(true);
  });

  test('persistent fragments outlast the lifetime, under a cap of their own, until the respawn', () => {
    const settings = { 'debris.lifetime': 0.1, 'debris.maxLive': 2, 'debris.maxPersistent': 6 };
    const { destruction, run } = weightless(RAPIER, settings);
    const stays = destruction.spawn(crateAsset(), { prop: { persistent: true } });
    const goes = destruction.spawn(crateAsset(), { prop: true, position: [5, 0, 0] });
    for (const crate of [stays, goes]) crate.damage(10);
    run(1);
    expect(debrisOf(destruction)).toMatchObject({ bodies: 8, live: 2, persistent: 6 });
    run(30);
    expect([stays.state().bodies, goes.state().bodies]).toEqual([6, 0]);
    stays.respawn();
    run(1);
    expect(debrisOf(destruction).bodies).toBe(0);
  });
});

test('a save keeps health, fragments and their masses, and the respawn still comes', () => {
  const asset = slabs();
  const build = () => {
    const scene = weightless();
    const prop = { respawn: 1, mass: 30, shareMass: 'equal' };
    const crates = [0, 1, 2].map((at) =>
      scene.destruction.spawn(asset, { id: `${at}`, position: [3 * at, 0, 0], prop }),
    );
    scene.run(1);
    return { ...scene, crates };
  };
  const [before, after] = [build(), build()];
  before.crates[1].damage(3.3);
  before.crates[2].damage(10);
  before.run(2);
  expect(after.destruction.hash()).not.toBe(before.destruction.hash());
  expect(after.destruction.restore(before.destruction.save())).toEqual({ accepted: true });
  after.run(1);
  expect(after.destruction.hash()).toBe(before.destruction.hash());
  expect(after.crates.map(({ health }) => health)).toEqual([10, 10 - 3.3, 0]);
  expect(after.bodiesOf(after.crates[2]).map((body) => Math.round(body.mass()))).toEqual([10, 10, 10]);
  after.run(61);
  expect(after.crates[2].health).toBe(10);
});

test.each([
  [{ prop: { helth: 1 } }, 'Did you mean "health"'],
  [{ prop: { health: 0 } }, 'prop.health must be'],
  [{ prop: 'crate' }, 'prop must be'],
  [{ prop: { shareMass: 'even' } }, 'prop.shareMass cannot be'],
  [{ prop: true, collisionDamage: { forceToDamage: 1 } }, 'A prop breaks by speed'],
  [{ prop: true, stress: true }, 'cannot have stress'],
  [{ collisionDamage: { breakSpeed: -1 } }, 'collisionDamage.breakSpeed must be'],
  [{ collisionDamage: { breakspeed: 1 } }, 'Did you mean "breakSpeed"'],
  [{ collisionDamage: { breakSpeed: 1, depths: [] } }, 'has no option "depths"'],
  [{ debris: { lifetime: -1 } }, 'debris.lifetime must be'],
  [{ debris: { exemptDepths: 0 } }, 'debris.exemptDepths must be'],
])('%j is refused, and leaves nothing behind', (options, message) => {
  const { destruction } = weightless();
  expect(failure(() => destruction.spawn(crateAsset(), options))).toMatch(message);
  expect(destruction.stats().counters.structure.destructibles).toBe(0);
});
