import { masonry } from 'spall';
import { expect, test } from 'vitest';
import { FLAT } from '../structures/yard.js';
import { range, seeded } from '../support/random.js';
import { RAPIER, vector } from '../support/scene.js';
import { baseForce, beam, blocks, createSite, expectWithin, G, UNBREAKABLE } from './works.js';

const ON_GROUND = { anchor: { below: 0.01 } };
const withBudget = (budget, options) => createSite(RAPIER, { settings: { 'stress.budget': budget }, ...options });
const countsOf = (site) => site.destruction.stats().counters.stress;

/** The most work that one of the steps took. */
function mostWork(site, count, step) {
  const works = range(count).map((at) => {
    const before = countsOf(site).work;
    step(at);
    return countsOf(site).work - before;
  });
  return Math.max(...works);
}

const WINDOW = { x: 0, y: 1, width: 3, height: 3 };
const wallWith = (openings) => masonry({ rows: 40, columns: 40, size: [16, 8, 0.2], openings });

test('the first guess all but solves a plain wall, whose courses sink evenly', () => {
  const [plain, pierced] = [[], [WINDOW]].map((openings) => {
    const site = withBudget(50_000);
    site.settle(site.build(wallWith(openings), ON_GROUND));
    return countsOf(site).work;
  });
  expect(plain).toBeLessThan(0.8 * pierced);
});

test('a structure at rest costs nothing, and a hit is solved from the last answer', () => {
  const site = withBudget(50_000);
  const entity = site.build(wallWith([WINDOW]), ON_GROUND);
  site.settle(entity);
  const cold = countsOf(site).work;
  expect(mostWork(site, 60, () => site.run(1))).toBe(0);
  entity.damagePart('brick-38-20', 0.1);
  expect(entity.loads().converged).toBe(false);
  site.settle(entity);
  expect(countsOf(site).work - cold).toBeLessThan(0.8 * cold);
});

test('the solver gives up more than half of its budget in a step that builds many pieces', () => {
  const site = withBudget(100_000);
  const entity = site.build(masonry({ rows: 60, columns: 60, size: [24, 12, 0.2] }), ON_GROUND);
  site.settle(entity);
  site.destruction.impact({ position: [0, 11.8, 0], radius: 1, energy: 1e9 });
  const [breaking, next] = [0, 1].map(() => mostWork(site, 1, () => site.run(1)));
  expectWithin(breaking, 40_000, 0.1);
  expect(next).toBeGreaterThan(70_000);
});

test("the solver gives way to rubble that moves, and not to the game's own bodies", () => {
  const [rubble, balls] = [true, false].map((isRubble) => {
    const site = createSite(RAPIER, { settings: { 'stress.budget': 100_000, 'stress.contactsPerStep': 0 } });
    const position = [0, isRubble ? 200 : 0.1, 20];
    const heap = site.destruction.spawn(masonry({ rows: 12, columns: 12, size: [6, 3, 0.2] }), {
      position,
      rotation: FLAT,
    });
    site.run(1);
    site.destruction.impact({ target: heap, position, radius: 10, energy: 1e9 });
    site.run(200);
    expect(site.destruction.stats().counters.debris.bodies).toBeGreaterThan(140);
    if (!isRubble) for (const at of range(150)) site.ball({ position: [at, 200, 30] });
    site.build(masonry({ rows: 60, columns: 60, size: [24, 12, 0.2] }), ON_GROUND);
    site.run(2);
    return mostWork(site, 2, () => site.run(1));
  });
  expectWithin(rubble, 40_000, 0.1);
  expectWithin(balls, 100_000, 0.1);
});

test.each([1, 2, 3])('a wall that loses bricks in every step gets answers within the budget (seed %i)', (seed) => {
  const [site, random] = [withBudget(10_000), seeded(seed)];
  const asset = masonry({ rows: 20, columns: 30, size: [12, 4, 0.2] });
  const entity = site.build(asset, { ...ON_GROUND, substance: UNBREAKABLE, collisionDamage: false });
  site.run(1);
  const knockOne = () => {
    const standing = site.standing(entity);
    entity.damagePart(standing[Math.floor(random() * standing.length)], 1e9);
    entity.retireDebris();
    site.run(1);
  };
  expect(mostWork(site, 200, knockOne)).toBeLessThan(16_000);
  expect(countsOf(site).answers).toBeGreaterThan(1);

  entity.retireDebris();
  site.run(8);
  const standing = new Set(site.standing(entity));
  const volume = asset.leaves.reduce((total, { id, volume }) => total + (standing.has(id) ? volume : 0), 0);
  expectWithin(baseForce(site.settle(entity)), 2400 * G * volume, 1e-3);
});

test('a spinning bar that is cut shorter in every step ends with the pull of what is left', () => {
  const site = withBudget(1500, { floor: false });
  const entity = site.build(beam(200, [0.1, 0.1, 0.1]), { body: 'dynamic', substance: UNBREAKABLE });
  site.run(1);
  site.bodiesOf(entity)[0].setAngvel({ x: 0, y: 2, z: 0 }, true);
  for (const at of range(40)) site.knockOut(entity, `b${at % 2 ? 199 - (at >> 1) : at >> 1}`);
  site.run(60);
  const middle = site.settle(entity).find(({ a, b }) => a === 'b99' && b === 'b100');
  expectWithin(vector(middle.force).length(), (2400 * 0.01 * 2 ** 2 * 16 ** 2) / 8, 0.05);
});

test('a blow counts even if it lands on a chunk that an answer in the making has passed', () => {
  const site = withBudget(3000, { floor: false });
  const entity = site.build(
    blocks([1, 150, 1], () => true),
    ON_GROUND,
  );
  site.settle(entity);
  entity.damagePart('0,149,0', 0.01);
  site.run(2);
  site.destruction.impact({ position: [0.5, 5.5, 0], radius: 0.1, impulse: 1e6, direction: [-1, 0, 0] });
  site.run(120);
  expect(site.standing(entity).length).toBeLessThan(10);
});

test('a collapse that is followed with focused models keeps to the budget', () => {
  const site = withBudget(60_000);
  const entity = site.build(masonry({ rows: 60, columns: 50, size: [20, 12, 0.2] }), ON_GROUND);
  site.settle(entity);
  for (const column of range(38)) entity.damagePart(`brick-2-${12 + column}`, 1e9);
  entity.retireDebris();
  expect(mostWork(site, 120, () => site.run(1))).toBeLessThan(90_000);
  expect(site.standing(entity).length).toBeLessThan(500);
}, 60_000);

test('loads have not converged while a live cut waits', () => {
  const site = createSite(RAPIER, { settings: { 'live.budget': 100 } });
  const entity = site.build(
    blocks([1, 2, 1], () => true),
    { ...ON_GROUND, live: true },
  );
  site.settle(entity);
  site.destruction.impact({ position: [0.5, 1.5, 0], radius: 0.4, energy: 1000 });
  let steps = 0;
  for (; entity.state().status === 'queued'; steps++) {
    expect(entity.loads().converged).toBe(false);
    site.run(1);
  }
  expect(steps).toBeGreaterThan(2);
});
