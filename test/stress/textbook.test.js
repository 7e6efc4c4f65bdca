import { assemble, fracture, masonry } from 'spall';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { range } from '../support/random.js';
import { RAPIER, RAPIERS } from '../support/scene.js';
import { box } from '../support/shapes.js';
import { arch, baseForce, beam, blocks, bondOf, createSite, expectWithin, G, UNBREAKABLE } from './works.js';

const ON_GROUND = { anchor: { below: 0.01 } };
const HELD = { anchor: { parts: ['b0'] } };

describe('a column', () => {
  const column = (top) =>
    assemble(
      range(10).map((at) => ({
        id: `b${at}`,
        mesh: box(1, 0.5, 1, [0, at / 2 + 0.25, 0]),
        density: at < 9 ? 2000 : top,
      })),
    );

  test.each([1, 1000])('carries its weight at the base, with a top block %i times as heavy', (factor) => {
    const site = createSite(RAPIER);
    const bonds = site.settle(site.build(column(2000 * factor), ON_GROUND));
    const [weight, base, lowest] = [(9 + factor) * 1000 * G, bondOf(bonds, 'b0', null), bondOf(bonds, 'b0', 'b1')];
    expectWithin(base.force.y, weight, 1e-4);
    expectWithin(base.compression, weight, 1e-4);
    expectWithin(lowest.force.y, 1000 * G - weight, 1e-4);
    expectWithin(lowest.compression, weight - 1000 * G, 1e-4);
    expect(lowest.tension).toBe(0);
    expect(lowest.shear).toBeLessThan(1e-4 * weight);
  });

  test('is crushed past its limit, and not under it', () => {
    const pressure = 9 * 1000 * G;
    for (const [share, falls] of [
      [1.05, false],
      [0.9, true],
    ]) {
      const site = createSite(RAPIER);
      const entity = site.build(column(2000), { ...ON_GROUND, substance: { compression: share * pressure } });
      site.run(120);
      expect(site.loose(entity).length > 0).toBe(falls);
    }
  });

  test("follows the world's gravity", () => {
    const site = createSite(RAPIER);
    const entity = site.build(column(2000), ON_GROUND);
    site.settle(entity);
    site.world.gravity = { x: 0, y: -1.62, z: 0 };
    expectWithin(baseForce(site.settle(entity)), 10_000 * 1.62, 1e-4);
  });
});

describe.each([0.05, 0.02])('a cube of 1,000 blocks with one corner on a peg %f m wide', (width) => {
  const cells = range(1000).map((at) => [at % 10, Math.floor(at / 100), Math.floor(at / 10) % 10]);
  const build = (substance) => {
    const site = createSite(RAPIER, { settings: { 'stress.budget': 1e9 } });
    const asset = assemble([
      { id: 'foot', mesh: box(0.5, 0.5, 0.5, [0, 0.25, 0]) },
      { id: 'peg', mesh: box(width, 0.5, width, [0, 0.75, 0]) },
      ...cells.map(([x, y, z]) => ({ id: `${x},${y},${z}`, mesh: box(0.5, 0.5, 0.5, [x / 2, y / 2 + 1.25, z / 2]) })),
    ]);
    return [site, site.build(asset, { ...ON_GROUND, substance })];
  };

  test('puts its weight and its moment on the peg', () => {
    const [site, entity] = build(UNBREAKABLE);
    const [{ force, moment }, weight] = [bondOf(site.settle(entity), 'peg', '0,0,0'), 2400 * G * 125];
    expectWithin(force.y, -weight, 0.002);
    expectWithin(moment.z, -2.25 * weight, 0.002);
    expectWithin(moment.x, 2.25 * weight, 0.002);
  });

  test('falls if it is concrete', () => {
    const [site, entity] = build('concrete');
    site.run(3);
    expect(site.loose(entity).length).toBeGreaterThan(0);
  });
});

describe('a cantilever', () => {
  const rootStress = (length, height) => (3 * 2400 * G * length ** 2) / height;

  test.each([
    [20, [0.25, 0.2, 0.6]],
    [8, [0.5, 0.6, 0.2]],
    [400, [0.1, 0.1, 0.1]],
  ])('of %i blocks of %j has the root moment w L² / 2', (count, size) => {
    const site = createSite(RAPIER);
    const bonds = site.settle(site.build(beam(count + 1, size), { ...HELD, substance: UNBREAKABLE }));
    const [root, length] = [bondOf(bonds, 'b0', 'b1'), count * size[0]];
    const weight = 2400 * G * length * size[1] * size[2];
    expectWithin(root.force.y, -weight, 1e-3);
    expectWithin(root.moment.z, (-weight * length) / 2, 1e-3);
    expectWithin(root.tension, rootStress(length, size[1]), 1e-3);
    expectWithin(root.compression, rootStress(length, size[1]), 1e-3);
    expectWithin(root.shear, weight / (size[1] * size[2]), 0.01);
  });

  test.each([
    [1500, [0.1, 0.1, 0.1]],
    [5000, [0.1, 0.1, 0.1]],
    [1200, [1, 0.05, 0.05]],
  ])('of %i blocks of %j in a row, turned off the axes, carries its weight and its moment', (count, size) => {
    const site = createSite(RAPIER, { settings: { 'stress.budget': 1e9 } });
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 0.6);
    const bonds = site.settle(site.build(beam(count + 1, size), { ...HELD, rotation, substance: UNBREAKABLE }));
    const [{ force, moment }, length] = [bondOf(bonds, 'b0', 'b1'), count * size[0]];
    const weight = 2400 * G * length * size[1] * size[2];
    expectWithin(force.y, -weight, 0.002);
    expectWithin(Math.hypot(moment.x, moment.z), (weight * length) / 2, 0.002);
  });

  describe.each([
    [1000, 2],
    [800, 3],
  ])('that is %i blocks long and %i across', (length, side) => {
    const build = (substance) => {
      const site = createSite(RAPIER, { settings: { 'stress.budget': 1e9 } });
      const asset = blocks([length, side, side], () => true);
      const parts = asset.leaves.map(({ id }) => id).filter((id) => id.startsWith('0,'));
      return [site, site.build(asset, { anchor: { parts }, substance })];
    };

    test('carries its weight', () => {
      const [site, entity] = build(UNBREAKABLE);
      expectWithin(baseForce(site.settle(entity)), 2400 * G * length * side * side, 0.002);
    });

    test('breaks if it is concrete', () => {
      const [site, entity] = build('concrete');
      site.run(3);
      expect(site.loose(entity).length).toBeGreaterThan(0);
    });
  });

  test('has the same when it is turned, moved far away and scaled', () => {
    const site = createSite(RAPIER);
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 0.7);
    const placing = { position: [5000, 0, -3000], rotation, scale: [-2, 0.5, 3], substance: UNBREAKABLE };
    const root = bondOf(site.settle(site.build(beam(11, [0.25, 0.4, 0.1]), { ...HELD, ...placing })), 'b0', 'b1');
    expectWithin(root.tension, rootStress(5, 0.2), 1e-3);
    expectWithin(root.force.y, -2400 * G * 5 * 0.2 * 0.3, 1e-3);
  });

  test('has the same when each block is an object of its own, with or without stress', () => {
    const site = createSite(RAPIER);
    const block = assemble([{ id: 'block', mesh: box(0.5, 0.2, 0.6) }]);
    const [first] = range(6).map((at) =>
      site.build(block, {
        position: [at / 2, 5, 0],
        body: 'fixed',
        stress: at < 3,
        anchor: at ? undefined : { parts: ['block'] },
      }),
    );
    expectWithin(site.settle(first).find(({ other }) => other).tension, rootStress(2.5, 0.2), 1e-3);
  });

  test.each([
    [38, false],
    [42, true],
  ])('that should fail at 40 blocks has %i, and fails: %s', (count, fails) => {
    const site = createSite(RAPIER, { floor: false });
    const entity = site.build(beam(count + 1, [0.1, 0.2, 0.3]), {
      ...HELD,
      substance: { tension: rootStress(4, 0.2) },
    });
    site.run(120);
    expect(site.loose(entity).length).toBe(fails ? count : 0);
    expect(entity.state().bodies).toBe(fails ? 2 : 1);
  });
});

describe('a beam fixed at both ends', () => {
  const options = { anchor: { parts: ['b0', 'b43'] }, substance: { ...UNBREAKABLE, density: 1 } };
  const nearShare = (bonds) => bondOf(bonds, 'b0', null).force.y / baseForce(bonds);

  test('puts 27/32 of a load at a quarter of its span on the near end', () => {
    const site = createSite(RAPIER);
    const bonds = site.settle(site.build(beam(44, [0.2, 0.2, 0.6], { 11: { density: 1e6 } }), options));
    expectWithin(nearShare(bonds), 27 / 32, 0.005);
  });

  test.each(RAPIERS)('does so with a body that rests there, on Rapier %s', (_, rapier) => {
    const site = createSite(rapier);
    const entity = site.build(beam(44, [0.2, 0.2, 0.6]), options);
    site.crate([2.1, 5.3, 0], 5000);
    site.run(60);
    const bonds = site.settle(entity);
    expectWithin(baseForce(bonds), 5000 * G, 0.01);
    expectWithin(nearShare(bonds), 27 / 32, 0.01);
  });
});

describe('an arch with no tensile strength', () => {
  const DRY = { anchor: { parts: ['v0', 'v20'] }, substance: { base: 'stone', tension: 0, shear: 0 } };

  test.each([0.25, 0.11])('stands at a thickness of %f of its radius, and falls without its keystone', (ratio) => {
    const site = createSite(RAPIER);
    const entity = site.build(arch(21, 4, 4 * ratio), DRY);
    site.run(240);
    expect(site.loose(entity)).toEqual([]);
    const { converged, bonds } = entity.loads();
    expect(converged).toBe(true);
    expect(Math.max(...bonds.map(({ tension }) => tension))).toBeLessThan(1000);

    site.knockOut(entity, 'v10');
    site.run(10);
    expect(site.loose(entity)).toEqual(expect.arrayContaining(['v8', 'v9', 'v11', 'v12']));
  });

  // Its springers are held, which leaves 163 degrees. Such an arch needs a thickness of about 0.073 of its radius.
  test('falls if it is too thin for any line of thrust', () => {
    const site = createSite(RAPIER);
    const entity = site.build(arch(21, 4, 4 * 0.06), DRY);
    site.run(60);
    expect(site.loose(entity)).toContain('v10');
  });
});

test('a dry wall stands, and a cut solid carries its weight', () => {
  const site = createSite(RAPIER);
  const wall = masonry({ rows: 30, columns: 20, size: [8, 6, 0.2], staggered: true });
  const dry = site.build(wall, { ...ON_GROUND, substance: { tension: 0, shear: 0 } });
  const solid = site.build(fracture(box(1, 4, 1, [0, 2, 0]), { pieces: 300 }), { ...ON_GROUND, position: [0, 0, 5] });
  site.run(120);
  expect([...site.loose(dry), ...site.loose(solid)]).toEqual([]);
  expectWithin(baseForce(site.settle(dry)), 2400 * G * 9.6, 1e-3);
  expectWithin(baseForce(site.settle(solid)), 2400 * G * 4, 1e-3);
});
