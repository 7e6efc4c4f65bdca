import { fracture } from 'spall';
import { describe, expect, test } from 'vitest';
import { range, seeded } from '../support/random.js';
import { failure, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { anchorsOf, brick, CALM, createYard, cubes, groupsOf, ON_GROUND, partsOf, wall } from './yard.js';

const WALL = wall(4, 3);
const course = (row, columns = 3) => range(columns).map((column) => brick(row, column));
const BLOCK = box(1, 1, 1, [0, 0.5, 0]);
const [WHOLE, CUT] = [1, 8].map((pieces) => fracture(BLOCK, { pieces }));

describe('anchors', () => {
  test.each([
    [{ below: 0 }, course(0)],
    [{ below: 0.25 }, course(0)],
    [{ below: 0.26 }, [...course(0), ...course(1)]],
    [{ parts: [brick(3, 2), brick(1, 1)] }, [brick(1, 1), brick(3, 2)]],
    [{ below: 0.3, parts: [brick(3, 2), brick(1, 1)] }, [brick(1, 1)]],
  ])('%j holds the right bricks, in the space of the asset', (anchor, held) => {
    expect(anchorsOf(createYard(RAPIER).place(WALL, { anchor, position: [0, 9, 0], scale: 3 }))).toEqual(held);
  });

  test.each([
    [{ anchor: {} }, /options\/invalid.*at least one/],
    [{ anchor: 'ground' }, /options\/invalid.*"ground"/],
    [{ anchor: { below: -1 } }, /options\/invalid.*holds no chunk/],
    [{ anchor: { parts: ['hinge'] } }, /entity\/unknown-part.*"hinge"/],
    [{ anchor: 'world', body: 'dynamic' }, /options\/invalid.*dynamic/],
    [{ supportDepth: 0.5 }, /options\/invalid: supportDepth/],
  ])('%j is refused, and spawns nothing', (options, message) => {
    const { destruction } = createYard(RAPIER);
    expect(failure(() => destruction.spawn(WALL, options))).toMatch(message);
    expect(destruction.stats().entities).toBe(0);
  });

  test('two conditions must be met by one chunk at the support depth', () => {
    const { place } = createYard(RAPIER, { gravity: 0 });
    const post = fracture(box(1, 4, 1, [0, 2, 0]), { levels: [{ slices: [0, 1, 0] }, { slices: [0, 1, 0] }] });
    const [lowest, second] = post.leaves.toSorted((a, b) => a.centroid.y - b.centroid.y).map(({ id }) => id);
    const anchor = { below: 0.1, parts: [second] };
    expect(anchorsOf(place(post, { anchor }))).toEqual([lowest, second].sort());
    expect(failure(() => place(post, { anchor, supportDepth: 1 }))).toMatch(/holds no chunk/);
  });

  test('bonds() tells where bonds and anchors are in the world', () => {
    const rotation = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
    const options = { anchor: { parts: ['foot'] }, position: [10, 5, 0], rotation, scale: 2, bondHealth: 3 };
    const [bond, anchor] = createYard(RAPIER)
      .place(cubes({ foot: [0, 0], head: [0, 1] }), options)
      .bonds();
    const at = (x) => ({ x: expect.closeTo(x, 5), y: expect.closeTo(5, 5), z: expect.closeTo(0, 5) });
    expect(bond).toEqual({ a: 'foot', b: 'head', from: at(9), position: at(8), to: at(7), health: 3, fullHealth: 3 });
    expect(anchor).toMatchObject({ a: 'foot', b: null, position: at(9) });
  });
});

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  const { ColliderDesc, RigidBodyDesc } = rapier;

  test('a wall stands with holes in it, and what loses its way to the ground falls', () => {
    const { place, run, knockOut, loose, bodyOf } = createYard(rapier);
    const entity = place(WALL, { ...ON_GROUND, position: [0, 3, 0] });
    knockOut(entity, brick(1, 0), brick(1, 1));
    expect(loose(entity)).toHaveLength(2);
    knockOut(entity, brick(1, 2));
    expect(groupsOf(entity)).toContainEqual([...course(2), ...course(3)]);
    expect(loose(entity)).toHaveLength(9);
    knockOut(entity, ...course(0));
    run(90);
    expect(bodyOf(entity, brick(3, 0)).translation().y).toBeLessThan(2);
  });

  test('parts that a hit did not touch keep their bodies and colliders', () => {
    const { world, destruction, place, run } = createYard(rapier);
    const asset = wall(30, 30);
    const entity = place(asset, ON_GROUND);
    const before = entity.state().parts;
    const colliderOf = (id) => world.getRigidBody(before[id]).collider(0).handle;
    const far = asset.leaves.filter(({ centroid }) => centroid.x > 0).map(({ id }) => id);
    const colliders = far.map(colliderOf);
    destruction.impact({ position: [-6, 4, 0], energy: 50_000 });
    run(1);
    const after = entity.state().parts;
    const moved = asset.leaves.filter(({ id }) => after[id] !== before[id]);
    expect(moved.length).toBeGreaterThan(0);
    for (const { centroid } of moved) expect(vector(centroid).distanceTo({ x: -6, y: 4, z: 0 })).toBeLessThan(0.6);
    expect(far.map(colliderOf)).toEqual(colliders);
  });

  describe("the anchor 'world'", () => {
    const flat = Float32Array.of(-9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9);
    test.each([
      ['box', () => ColliderDesc.cuboid(9, 0.5, 9).setTranslation(0, -0.5, 0)],
      ['triangle mesh', () => ColliderDesc.trimesh(flat, Uint32Array.of(0, 2, 1, 0, 3, 2))],
      ['height field', () => ColliderDesc.heightfield(8, 8, new Float32Array(81), { x: 18, y: 1, z: 18 })],
      ['half space', () => new ColliderDesc(new rapier.HalfSpace({ x: 0, y: 1, z: 0 }))],
    ])('finds a %s that was made after the spawn, and never stepped', (_, floor) => {
      const { world, destruction, run } = createYard(rapier, { floor: false });
      const entities = [0, 0.004, -0.1].map((y, z) =>
        destruction.spawn(WALL, { anchor: 'world', position: [0, y, z] }),
      );
      world.createCollider(floor());
      run(1);
      for (const entity of entities) expect(anchorsOf(entity)).toEqual(course(0));
    });

    test('holds from the side, and with a height only where both are met', () => {
      const { world, place } = createYard(rapier, { floor: false });
      const cliff = world.createRigidBody(RigidBodyDesc.fixed().setTranslation(1.75, 0, 0));
      world.createCollider(ColliderDesc.cuboid(1, 5, 5), cliff);
      expect(anchorsOf(place(WALL, { anchor: 'world' }))).toEqual(range(4).map((row) => brick(row, 2)));
      expect(anchorsOf(place(WALL, { anchor: { world: true, below: 0.1 }, position: [0, 0, 2] }))).toEqual([
        brick(0, 2),
      ]);
    });

    test('takes no sensor, moving body or distant floor for the world, and then the object falls', () => {
      const { world, destruction, place, loose } = createYard(rapier);
      const under = () => ColliderDesc.cuboid(2, 0.1, 2).setTranslation(0, 0.9, 0);
      world.createCollider(under().setSensor(true));
      world.createCollider(under(), world.createRigidBody(RigidBodyDesc.kinematicPositionBased()));
      expect(loose(place(WALL, { anchor: 'world', position: [0, 1, 0] }))).toHaveLength(12);
      const hovering = (z) => place(WALL, { anchor: 'world', position: [0, 0.02, z] });
      expect(loose(hovering(5))).toHaveLength(12);
      destruction.settings.set('structure.touchGap', 0.03);
      expect(loose(hovering(7))).toHaveLength(0);
    });
  });

  describe.each([
    ['with no anchors', { body: 'fixed' }, {}],
    ['with no anchors and no floor', { body: 'fixed' }, { floor: false }],
    ['anchored to the world', { anchor: 'world' }, {}],
  ])('a column of four objects %s', (_, options, sceneOptions) => {
    const build = (asset, levels = range(4)) => {
      const yard = createYard(rapier, sceneOptions);
      const spawn = (y) => yard.destruction.spawn(asset, { ...CALM, ...options, position: [0, y, 0] });
      const column = levels.map(spawn);
      yard.run(1);
      return { ...yard, column, spawn, stands: () => column.map((entity) => yard.standing(entity).length > 0) };
    };

    test.each([WHOLE, CUT])('drops the top ones, as one body, when the second is cut (%#)', (asset) => {
      const { column, stands, knockOut, bodiesOf } = build(asset);
      expect(stands()).toEqual([true, true, true, true]);
      knockOut(column[1], ...partsOf(column[1]));
      expect(stands()).toEqual([true, false, false, false]);
      expect(new Set([...bodiesOf(column[2]), ...bodiesOf(column[3])]).size).toBe(1);
      expect(column[3].state()).toMatchObject({ status: 'applied', revision: 1 });
    });

    test('falls when its base is disposed, and comes apart when its middle is', () => {
      const { column, run, standing, bodiesOf, massOf } = build(CUT);
      column[0].dispose();
      run(60);
      expect(column.slice(1).flatMap(standing)).toEqual([]);
      expect(bodiesOf(column[1])[0].translation().y).toBeLessThan(1.6);
      column[2].dispose();
      run(1);
      expect([massOf(column[1]), massOf(column[3])].map(Math.round)).toEqual([2400, 2400]);
    });

    test('takes in an object that is put on top later', () => {
      const { column, spawn, run, stands, knockOut } = build(WHOLE, [0, 1, 2]);
      column.push(spawn(3));
      run(1);
      expect(stands()).toEqual([true, true, true, true]);
      knockOut(column[2], '0');
      expect(stands()).toEqual([true, true, false, false]);
    });
  });

  test('an object that stood in the air comes to rest on one that is put under it later', () => {
    const { place, run, loose } = createYard(rapier);
    const [top, base] = [1, 0].map((y) => place(WHOLE, { body: 'fixed', position: [0, y, 0] }));
    expect(top.bonds()).toMatchObject([
      { a: '0', b: '0', other: { id: base.id }, position: { y: expect.closeTo(1, 5) } },
    ]);
    base.dispose();
    run(1);
    expect(loose(top)).toEqual(['0']);
  });

  test.each([true, false])('walls side by side each keep their own footing (floor: %s)', (floor) => {
    const { destruction, run, loose } = createYard(rapier, { floor });
    const [left, right] = [0, 1.5].map((x) => destruction.spawn(WALL, { body: 'fixed', position: [x, 0, 0] }));
    run(1);
    expect(right.bonds().filter(({ other }) => other === left)).toHaveLength(4);
    left.dispose();
    run(1);
    expect([loose(right), anchorsOf(right)]).toEqual([[], course(0)]);
  });

  test('a turned and mirrored object is bonded where it touches, and hangs from its neighbor', () => {
    const { destruction, run, loose, knockOut } = createYard(rapier);
    const beam = destruction.spawn(WHOLE, { anchor: { parts: ['0'] }, position: [0, 5, 0] });
    const rotation = { x: 0, y: Math.sin(0.3), z: 0, w: Math.cos(0.3) };
    const sign = destruction.spawn(CUT, { body: 'fixed', position: [0, 3, 0], rotation, scale: [-0.5, 2, 0.5] });
    run(5);
    expect([loose(sign), anchorsOf(sign)]).toEqual([[], []]);
    knockOut(beam, '0');
    expect(loose(sign)).toEqual(partsOf(sign));
  });

  test('a dynamic object takes no part', () => {
    const { place, loose } = createYard(rapier);
    place(WHOLE, ON_GROUND);
    const middle = place(WHOLE, { position: [0, 1, 0] });
    const top = place(WHOLE, { anchor: 'world', position: [0, 2, 0] });
    expect([middle.bonds(), top.bonds(), loose(top)]).toEqual([[], [], ['0']]);
  });

  test('a cannonball knocks a block of one chunk out of a column', () => {
    const { destruction, run, ball, standing } = createYard(rapier);
    const options = { body: 'fixed', substance: 'ice', scale: 0.5 };
    const column = range(4).map((level) => destruction.spawn(WHOLE, { ...options, position: [0, level / 2, 0] }));
    ball({ position: [0, 1.25, -1], velocity: [0, 0, 20], mass: 5 });
    run(10);
    expect(column.slice(2).flatMap(standing)).toEqual([]);
  });
});

describe('the search budget', () => {
  const TALL = wall(40, 10);
  const cut = (settings, columns = 10) => {
    const yard = createYard(RAPIER, { gravity: 0, settings });
    const entity = yard.place(TALL, ON_GROUND);
    yard.knockOut(entity, ...course(10, columns));
    return { ...yard, entity, counters: () => yard.destruction.stats().counters.structure };
  };

  test('holds in each step, and the search goes on until nothing floats', () => {
    const { entity, run, standing, counters } = cut({ 'structure.searchBudget': 100 });
    expect(standing(entity)).toHaveLength(390);
    for (let steps = 0; counters().searching; steps++) {
      const before = counters().bondsVisited;
      run(1);
      expect(counters().bondsVisited - before).toBeLessThanOrEqual(104);
      expect(steps).toBeLessThan(30);
    }
    expect(groupsOf(entity)).toEqual(groupsOf(cut({}).entity));
    expect(standing(entity)).toHaveLength(100);
  });

  test('with dropUnreached, what the search does not reach from the anchors comes loose at once', () => {
    const settings = { 'structure.searchBudget': 20, 'structure.dropUnreached': true };
    const { entity, standing, counters } = cut(settings, 9);
    // Twenty bonds lead from the anchored course to a part of the next.
    expect(standing(entity)).toEqual([...course(0, 10), ...course(1, 5)].sort());
    expect(counters().searching).toBe(0);
    const ample = cut({ ...settings, 'structure.searchBudget': 5000 }, 9);
    expect(ample.standing(ample.entity)).toHaveLength(391);
  });

  test.each(range(6))('bodies match a flood fill of the live bonds once it ends (seed %i)', (seed) => {
    const settings = { 'structure.searchBudget': 10 * 4 ** seed };
    const { destruction, run, standing, loose } = createYard(RAPIER, { gravity: 0, settings });
    const [random, asset] = [seeded(seed), wall(8, 8, { staggered: true })];
    const walls = range(3).map((y) => destruction.spawn(asset, { ...CALM, body: 'fixed', position: [0, 2 * y, 0] }));
    for (const _ of range(25)) {
      destruction.impact({ position: [4 * random() - 2, 6 * random(), 0], radius: 0.8, energy: 30_000 });
      run(1);
    }
    while (destruction.stats().counters.structure.searching) run(1);

    const edges = walls.flatMap((entity) =>
      entity.bonds().map(({ a, b, other = entity }) => [entity.id + a, b === null ? 'ground' : other.id + b]),
    );
    const fill = (start) => {
      const seen = new Set([start]);
      for (const node of seen) for (const edge of edges) if (edge.includes(node)) seen.add(edge[0]).add(edge[1]);
      return [...seen].sort();
    };
    expect(fill('ground')).toEqual(
      ['ground', ...walls.flatMap((one) => standing(one).map((id) => one.id + id))].sort(),
    );
    const bodies = new Map();
    for (const entity of walls) {
      const { parts } = entity.state();
      for (const id of loose(entity)) bodies.set(parts[id], [...(bodies.get(parts[id]) ?? []), entity.id + id]);
    }
    expect(bodies.size).toBeGreaterThan(5);
    for (const members of bodies.values()) expect(members.sort()).toEqual(fill(members[0]));
  });
});
