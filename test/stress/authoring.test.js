import { checkStress, fitStrength, loadRecipe, masonry } from 'spall';
import { expect, test } from 'vitest';
import { failure, RAPIER } from '../support/scene.js';
import { arch, baseForce, beam, bondOf, createSite, expectWithin, G } from './works.js';

const HELD = { anchor: { parts: ['b0'] } };
const ROOT_STRESS = (3 * 2400 * G * 4 ** 2) / 0.2;
const cantilever = () => beam(11, [0.4, 0.2, 0.3]);

test.each([0.5, 3])('checkStress() finds a margin of %f and the weakest bonds, and changes nothing', (margin) => {
  const site = createSite(RAPIER);
  const entity = site.build(cantilever(), { ...HELD, substance: { tension: margin * ROOT_STRESS } });
  const [hash, report] = [site.destruction.hash(), checkStress(entity, { count: 3 })];
  expect(report.stands).toBe(margin > 1);
  expectWithin(report.margin, margin, 1e-3);
  expect(report.weakest.map(({ a }) => a)).toEqual(['b0', 'b1', 'b2']);
  expect(site.destruction.hash()).toBe(hash);
});

test('checkStress() knows that an arch may crack and stand', () => {
  const site = createSite(RAPIER);
  const check = (thickness, z) =>
    checkStress(
      site.build(arch(21, 4, thickness), {
        position: [0, 0, z],
        anchor: { parts: ['v0', 'v20'] },
        substance: { tension: 0 },
      }),
    );
  expect(check(0.44, 0).margin).toBeLessThan(1);
  expect([check(0.44, 3).stands, check(0.24, 6).stands]).toEqual([true, false]);
});

test('checkStress() counts the objects that are joined on', () => {
  const site = createSite(RAPIER);
  const asset = beam(5, [0.4, 0.2, 0.3]);
  const entity = site.build(asset, { ...HELD, substance: { tension: 1e7 } });
  site.destruction.spawn(asset, { body: 'fixed', position: [2, 0, 0] });
  expectWithin(checkStress(entity).margin, 1e7 / (0.81 * ROOT_STRESS), 1e-3);
});

test('fitStrength() makes a structure stand with the margin given', () => {
  const site = createSite(RAPIER);
  const entity = site.build(cantilever(), { ...HELD, substance: 'brick' });
  const limits = fitStrength(entity, { margin: 1.5 });
  expectWithin(limits.tension, (1.5 * ROOT_STRESS * 1900) / 2400, 1e-3);
  expectWithin(limits.compression / limits.tension, 20, 1e-9);
  site.run(120);
  expectWithin(bondOf(entity.loads().bonds, 'b0', 'b1').usage, 1 / 1.5, 1e-3);
  fitStrength(entity, { margin: 0.7 });
  site.run(120);
  expect(site.loose(entity).length).toBe(10);
});

test('a recipe can turn stress on', async () => {
  const sources = [{ type: 'masonry', id: 'wall', rows: 4, columns: 4, size: [2, 1, 0.25], anchor: { below: 0.01 } }];
  const asset = await loadRecipe({
    version: 1,
    root: { stress: true, substance: { density: 1000, tension: 1e5 } },
    sources,
  });
  const site = createSite(RAPIER);
  expectWithin(baseForce(site.settle(site.destruction.spawn(asset))), 500 * G, 1e-4);
});

test('misuse gets an error that names the cause', () => {
  const site = createSite(RAPIER);
  const asset = masonry({ rows: 3, columns: 3, size: [1, 1, 0.2] });
  const [plain, loose] = [site.destruction.spawn(asset), site.build(asset)];
  const dry = site.build(asset, { body: 'fixed', substance: { tension: 0 } });
  expect(failure(() => plain.loads())).toMatch(/^stress\/off.*stress: true/);
  expect(failure(() => checkStress(plain))).toMatch(/^stress\/off/);
  expect(failure(() => checkStress(loose))).toMatch(/^stress\/not-anchored/);
  expect(failure(() => checkStress(asset))).toMatch(/^options\/invalid.*a destructible/);
  expect(failure(() => fitStrength(dry))).toMatch(/^stress\/cannot-fit/);
  expect(failure(() => fitStrength(dry, { margin: 0 }))).toMatch(/^options\/invalid.*margin/);
  expect(failure(() => site.build(asset, { stress: 1 }))).toMatch(/^options\/invalid.*stress/);
  expect(failure(() => site.build(asset, { substance: { tension: -1 } }))).toMatch(/substance\.tension/);
  expect(dry.loads()).toEqual({ converged: false, bonds: [] });
});
