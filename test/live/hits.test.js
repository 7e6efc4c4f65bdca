import { assemble, fracture, masonry } from 'spall';
import { describe, expect, test } from 'vitest';
import { adjacencyOf } from '../../ts/kernel/adjacency.js';
import { baseForce, createSite, expectWithin, G } from '../stress/works.js';
import { areasByMaterial, isClosed, sum, volumeOf } from '../support/measure.js';
import { seeded } from '../support/random.js';
import { createScene, RAPIER, RAPIERS, vector } from '../support/scene.js';
import { box, knot, vase } from '../support/shapes.js';
import { ball, CALM, chunksOf, DENSITY, STANDING, shot, WALL, wallAsset, whole } from './range.js';

const WALL_VOLUME = WALL[0] * WALL[1] * WALL[2];
const partCount = (entity) => Object.keys(entity.state().parts).length;

function shootWall(hit = shot(0, 1.5), options = {}, settings = {}, rapier = RAPIER) {
  const scene = createScene(rapier, { settings });
  const wall = scene.destruction.spawn(wallAsset(), { ...STANDING, ...options });
  const breaks = scene.record('break');
  scene.run(1);
  scene.destruction.impact(hit);
  scene.run(1);
  return { ...scene, wall, breaks };
}

describe.each(RAPIERS)('Rapier %s', (_, rapier) => {
  test('a hit cuts what is in its reach, fine at the center, and the rest stays one chunk that stands', () => {
    const { wall, breaks, world } = shootWall(shot(0, 1.5), {}, {}, rapier);
    const [rest, ...pieces] = chunksOf(wall);
    expect(rest.id).toBe('0');
    expect(world.getRigidBody(wall.state().parts['0']).isFixed()).toBe(true);
    expect(pieces.length).toBeGreaterThanOrEqual(24);
    expect(pieces.length).toBeLessThanOrEqual(30);
    // A disc of four fifths of the radius, through the wall.
    const disc = Math.PI * 0.4 ** 2 * WALL[2];
    expect(Math.abs(sum(pieces.map(({ volume }) => volume)) / disc - 1)).toBeLessThan(0.35);
    const away = ({ centroid }) => vector(centroid).distanceTo({ x: 0, y: 1.5, z: 0.15 });
    const byDistance = pieces.toSorted((a, b) => away(a) - away(b)).map(({ volume }) => volume);
    expect(sum(byDistance.slice(-8))).toBeGreaterThan(3 * sum(byDistance.slice(0, 8)));
    expect(breaks).toHaveLength(1);
    expect(breaks[0].first).toBe(true);
    // A few at the rim may hang on.
    expect(breaks[0].parts.length).toBeGreaterThan(0.8 * pieces.length);
    expect(pieces.map(({ id }) => id)).toEqual(expect.arrayContaining(breaks[0].parts));
  });

  test('a cannonball goes through a live wall, and a thrown stone leaves no mark', () => {
    const after = (mass, speed) => {
      const scene = createScene(rapier, { gravity: 0 });
      const wall = scene.destruction.spawn(wallAsset(), { live: true, anchor: { below: 0.01 } });
      const body = scene.ball({ position: [0, 1.5, 2], velocity: [0, 0, -speed], radius: 0.15, mass });
      scene.run(90);
      return { parts: partCount(wall), z: body.translation().z };
    };
    expect(after(0.5, 10).parts).toBe(1);
    expect(after(100, 40).parts).toBeGreaterThan(15);
    expect(after(100, 40).z).toBeLessThan(-1);
  });
});

test('the pieces of a wall come out of their hole', () => {
  const { wall, run, bodiesOf } = shootWall(shot(0, 1.5, { impulse: 1500, direction: [0, 0, -1] }));
  run(90);
  const loose = bodiesOf(wall).filter((body) => body.isDynamic());
  expect(loose.filter((body) => body.worldCom().z < -WALL[2]).length).toBeGreaterThan(0.8 * loose.length);
});

test('without live, one chunk cannot break', () => {
  expect(partCount(shootWall(shot(0, 1.5), { live: false }).wall)).toBe(1);
});

test('less energy makes a smaller crater, and too little makes none', () => {
  const crater = (energy) => WALL_VOLUME - chunksOf(shootWall(shot(0, 1.5, { energy })).wall)[0].volume;
  expect(crater(3000)).toBeGreaterThan(0.001);
  expect(crater(3000)).toBeLessThan(crater(30_000) / 4);
  expect(crater(10)).toBeCloseTo(0, 5);
});

test('hit points cut too', () => {
  const { wall } = shootWall(
    { position: [0, 1.5, 0.15], hitPoints: 100 },
    { hitPoints: { threshold: 10, damageToRadius: 0.02 } },
  );
  const lost = WALL_VOLUME - sum(chunksOf(wall).map(({ volume }) => volume));
  // The points reach 0.62 m, and what they reach crumbles.
  expect(lost).toBeGreaterThan(0.1);
  expect(lost).toBeLessThan(Math.PI * 0.62 ** 2 * WALL[2]);
});

test('live.pieces and live.minSize set how fine a cut is', () => {
  const count = (settings) => partCount(shootWall(shot(0, 1.5, { energy: 1e6 }), {}, settings).wall);
  expect(count({ 'live.pieces': 8 })).toBeLessThanOrEqual(9);
  expect(count({ 'live.pieces': 100 })).toBeGreaterThan(70);
  expect(count({ 'live.pieces': 100, 'live.minSize': 0.2 })).toBeLessThan(25);
});

test('wood splinters along its length, and glass cracks straight through', () => {
  const sizes = (substance, axis) => {
    const { asset, pieceOf } = shootWall(shot(0, 1.5), { substance }).wall;
    const loose = [...pieceOf.keys()].filter((leaf) => pieceOf[leaf]?.isLoose).map((leaf) => asset.leaf(leaf));
    return sum(loose.map(({ min, max }) => max[axis] - min[axis])) / loose.length;
  };
  expect(sizes('wood', 'x') / sizes('wood', 'y')).toBeGreaterThan(2);
  expect(sizes('concrete', 'x') / sizes('concrete', 'y')).toBeLessThan(1.3);
  expect(sizes('glass', 'z')).toBeGreaterThan(0.9 * WALL[2]);
});

test('a piece can be cut again, down to the smallest size', () => {
  const scene = createScene(RAPIER, { gravity: 0, settings: { 'live.minSize': 0.1 } });
  const block = scene.destruction.spawn(whole(box()), CALM);
  const counts = Array.from({ length: 12 }, () => {
    const [largest] = chunksOf(block);
    const position = scene.world.getRigidBody(block.state().parts[largest.id] ?? 0)?.worldCom() ?? [0, 0, 0];
    scene.destruction.impact({ position, radius: 1, energy: 1e5 });
    scene.run(1);
    return partCount(block);
  });
  expect(counts[1]).toBeGreaterThan(counts[0]);
  expect(counts.at(-1)).toBeLessThan(1 / 0.1 ** 3);
  expect(scene.massOf(block)).toBeCloseTo(DENSITY, 0);
});

test('pieces take over anchors only where they reach the foundation, so a column falls when its foot is shot away', () => {
  const scene = createScene();
  const column = scene.destruction.spawn(whole(box(0.4, 4, 0.4, [0, 2, 0])), STANDING);
  scene.destruction.impact({ position: [0, 3.5, 0.2], radius: 0.25, energy: 3000 });
  scene.run(2);
  const bodyOfRest = () => scene.world.getRigidBody(column.state().parts[chunksOf(column)[0].id]);
  expect(bodyOfRest().isFixed()).toBe(true);
  expect(
    Math.max(
      ...column
        .bonds()
        .filter(({ b }) => b === null)
        .map(({ from }) => from.y),
    ),
  ).toBeLessThan(2);
  scene.destruction.impact({ position: [0, 0.8, 0], radius: 0.6, energy: 1e5 });
  scene.run(2);
  expect(bodyOfRest().isDynamic()).toBe(true);
});

test('pieces share the area and the health of the bond that they take over', () => {
  const scene = createScene();
  const asset = assemble(['low', 'high'].map((id, y) => ({ id, mesh: box(1, 1, 1, [0, 0.5 + y, 0]) })));
  const tower = scene.destruction.spawn(asset, { ...STANDING, stress: true, energyPerHealth: 1e15 });
  tower.damagePart('high', 0.25);
  scene.run(1);
  scene.destruction.impact({ position: [0.5, 1, 0], radius: 0.4, energy: 1 });
  scene.run(20);
  expect(partCount(tower)).toBeGreaterThan(20);
  const isAcross = ({ a, b }) => b !== null && a.startsWith('low') !== b.startsWith('low');
  for (const { health } of tower.bonds().filter(isAcross)) expect(health).toBeCloseTo(0.75, 3);
  const { converged, bonds } = tower.loads();
  expect(converged).toBe(true);
  expect(bonds.filter(({ a, b }) => a === b)).toEqual([]);
  const carried = (rows) => sum(rows.map(({ a, force }) => (a.startsWith('low') ? force.y : -force.y)));
  expect(Math.abs(carried(bonds.filter(isAcross))) / (DENSITY * 9.81)).toBeCloseTo(1, 2);
  expect(Math.abs(carried(bonds.filter(({ b }) => b === null))) / (DENSITY * 9.81)).toBeCloseTo(2, 2);
});

test('pieces keep holding a neighbor up', () => {
  const scene = createScene();
  const asset = whole(box(2, 1, 1, [0, 0.5, 0]));
  scene.destruction.spawn(asset, STANDING);
  const top = scene.destruction.spawn(asset, { ...CALM, body: 'fixed', position: [0, 1, 0] });
  scene.run(1);
  scene.destruction.impact({ position: [1, 1, 0], radius: 0.4, energy: 20_000 });
  scene.run(2);
  expect(partCount(top)).toBeGreaterThan(8);
  expect(scene.world.getRigidBody(top.state().parts['0']).isFixed()).toBe(true);
  expect(top.bonds().some(({ b, other }) => b !== null && other)).toBe(true);
});

test.each([
  ['a vase', () => whole(vase(0.02)), [0, 0.3, 0.15], 0.2],
  ['a knot', () => whole(knot()), [0.5, 0, 0], 0.4],
  ['a heavy mesh', () => whole(ball(15)), [0, 0, 1], 0.7],
  [
    'a cooked tree',
    () => fracture(box(), { levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 0] }] }),
    [0, 0, 0.5],
    0.4,
  ],
  ['rough faces', () => fracture(box(), { pieces: 3, roughness: 0.5 }), [0, 0, 0.5], 0.4],
  ['masonry', () => masonry({ rows: 2, columns: 2, size: [2, 1, 0.3] }), [0, 0.5, 0.15], 0.4],
])('%s stays closed and keeps its volume, scaled and mirrored too', (_, make, position, radius) => {
  const scene = createScene(RAPIER, { gravity: 0 });
  const asset = make();
  const volume = sum(asset.leaves.map((leaf) => volumeOf(leaf.mesh)));
  const scale = [-1, 1.5, 1];
  const entity = scene.destruction.spawn(asset, { ...CALM, scale });
  scene.run(1);
  const before = partCount(entity);
  expect(before).toBe(asset.leaves.length);
  scene.destruction.impact({ position: position.map((value, axis) => value * scale[axis]), radius, energy: 1e5 });
  scene.run(3);
  const chunks = chunksOf(entity);
  expect(chunks.length).toBeGreaterThan(before + 8);
  expect(chunks.flatMap(({ meshes }) => meshes).every(isClosed)).toBe(true);
  expect(chunks.every(({ islands }) => islands.size === 1)).toBe(true);
  expect(sum(chunks.map((chunk) => chunk.volume)) / volume).toBeCloseTo(1, 4);
  expect(scene.massOf(entity) / (1.5 * volume * DENSITY)).toBeCloseTo(1, 3);
});

test('a job past live.budget takes more steps, holds back later calls, and gives the same result', () => {
  const asset = whole(ball(30));
  const run = (budget) => {
    const scene = createScene(RAPIER, { gravity: 0, settings: { 'live.budget': budget } });
    const boulder = scene.destruction.spawn(asset, { ...CALM, body: 'fixed' });
    scene.run(1);
    scene.destruction.impact({ position: [0, 0, 1], radius: 0.6, energy: 1e5 });
    boulder.damagePart('0', 0.5);
    let steps = 1;
    for (scene.run(1); boulder.state().status === 'queued'; steps++) {
      expect(boulder.state().bodies).toBe(1);
      expect(() => boulder.checkpoint()).toThrow(expect.objectContaining({ code: 'save/commands-queued' }));
      scene.run(1);
    }
    return { steps, hash: scene.destruction.hash(), chunks: chunksOf(boulder).map(({ id, volume }) => [id, volume]) };
  };
  const [atOnce, spread] = [run(0), run(1000)];
  expect(atOnce.steps).toBe(1);
  expect(spread.steps).toBeGreaterThan(3);
  expect({ ...spread, steps: 1 }).toEqual(atOnce);
});

test.each([
  ['fixed', { body: 'fixed' }, 1e5],
  ['fixed and too strong to break', { body: 'fixed', energyPerHealth: 1e15 }, 1],
  ['dynamic', { body: 'dynamic' }, 1e5],
])('an object that is %s is solid, and weighs the same, in each step of a cut', (_, options, energy) => {
  const asset = whole(ball(30));
  const run = (budget) => {
    const scene = createScene(RAPIER, { gravity: 0, settings: { 'live.budget': budget } });
    const boulder = scene.destruction.spawn(asset, { ...CALM, ...options });
    scene.run(1);
    const mass = scene.massOf(boulder);
    scene.destruction.impact({ position: [0, 0, 1], radius: 0.6, energy });
    for (scene.run(1); boulder.state().status === 'queued'; scene.run(1)) {
      for (const x of [-0.6, -0.3, -0.1, 0.1, 0.3, 0.6]) {
        const hit = scene.world.castRay(new RAPIER.Ray({ x, y: 0.05, z: 2 }, { x: 0, y: 0, z: -1 }), 4, true);
        expect(2 - hit.timeOfImpact).toBeCloseTo(Math.sqrt(1 - x * x), 1);
      }
      if (options.body === 'dynamic') expect(scene.massOf(boulder) / mass).toBeCloseTo(1, 4);
    }
    const volumes = scene.world.colliders.getAll().map((collider) => collider.volume());
    boulder.dispose();
    scene.run(1);
    expect(scene.world.colliders.len()).toBe(0);
    return volumes.sort((a, b) => a - b);
  };
  expect(run(1000)).toEqual(run(0));
});

test('in each step of a cut, a ray that is far from the crater picks the rest of the wall', () => {
  const { destruction, world, run } = createScene(RAPIER, { gravity: 0, settings: { 'live.budget': 300 } });
  const wall = destruction.spawn(wallAsset(), STANDING);
  run(1);
  destruction.impact(shot(0, 1.5));
  const picked = [];
  do {
    run(1);
    for (const x of [-2.5, -1, 1, 2.5]) {
      const ray = new RAPIER.Ray({ x, y: 1.4, z: 2 }, { x: 0, y: 0, z: -1 });
      const { collider, timeOfImpact } = world.castRay(ray, 4, true);
      picked.push(destruction.pick(collider, ray.pointAt(timeOfImpact)).part);
    }
  } while (wall.state().status === 'queued');
  expect(picked).toEqual(Array(12).fill('0'));
});

test('a weight that is far from a crater does not leave with its pieces', () => {
  const site = createSite(RAPIER, { settings: { 'live.budget': 300 } });
  const wall = site.build(wallAsset(), STANDING);
  site.crate([2.5, 3.15, 0], 20_000, 0.15);
  // So that weights are summed in the step between the graft and the break.
  site.run(30);
  site.destruction.impact(shot(0, 1.5));
  site.run(3);
  expectWithin(baseForce(wall.loads().bonds), G * (20_000 + DENSITY * WALL_VOLUME), 0.03);
});

test('after cuts across the cells of a heavy mesh, the bonds of each leaf add up to its cut faces', () => {
  const { destruction, run } = createScene(RAPIER, { gravity: 0, settings: { 'live.budget': 0 } });
  const boulder = destruction.spawn(whole(ball(30)), { ...CALM, body: 'fixed' });
  for (const x of [0, 0.4]) {
    run(1);
    destruction.impact({ position: [x, 0, 0.9], radius: 0.6, energy: 1e5 });
  }
  run(1);
  const { asset } = boulder;
  const { starts, rows, bonds } = adjacencyOf(asset);
  const present = [...asset.leaves.keys()].filter((leaf) => !asset.isCut(leaf));
  expect(present.length).toBeGreaterThan(60);
  for (const leaf of present) {
    const bonded = sum([...rows.subarray(starts[leaf], starts[leaf + 1])].map((row) => bonds[row + 2]));
    expect(bonded).toBeCloseTo(areasByMaterial([asset.mesh(asset.leaves[leaf])]).get(asset.interiorMaterial), 3);
  }
});

test('a hit whose cut takes several steps throws its chips in the first, and only then', () => {
  const scene = createScene(RAPIER, { gravity: 0, settings: { 'live.budget': 1000 } });
  const boulder = scene.destruction.spawn(whole(ball(30)), { ...CALM, body: 'fixed' });
  const thrown = () => scene.destruction.stats().counters.debris.particlesEmitted;
  scene.run(1);
  scene.destruction.impact({ position: [0, 0, 1], radius: 0.6, energy: 1e5 });
  scene.run(1);
  expect([boulder.state().status, thrown()]).toEqual(['queued', 16]);
  scene.run(60);
  expect([boulder.state().status, thrown()]).toEqual(['applied', 16]);
});

test('an object may be disposed while it is being cut, and its memory is used again', () => {
  const scene = createScene(RAPIER, { gravity: 0, settings: { 'live.budget': 500 } });
  const asset = whole(ball(15));
  const random = seeded(1);
  const memory = Array.from({ length: 24 }, () => {
    const boulder = scene.destruction.spawn(asset, CALM);
    scene.destruction.impact({ position: [0, 0, 1], radius: 0.6, energy: 1e5 });
    scene.run(1 + Math.floor(12 * random()));
    boulder.dispose();
    scene.run(1);
    return scene.destruction.stats().memoryBytes;
  });
  expect(scene.world.bodies.len()).toBe(0);
  expect(scene.destruction.stats().counters.fracture.waiting).toBe(0);
  expect(memory.at(-1)).toBe(memory[10]);
});

test('a prop cannot be live', () => {
  const { destruction } = createScene();
  expect(() => destruction.spawn(wallAsset(), { live: true, prop: true })).toThrow(/cannot be live/);
});
