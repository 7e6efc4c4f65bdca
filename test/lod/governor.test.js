import { glassPane, governor } from 'spall';
import { expect, test } from 'vitest';
import { createYard, ON_GROUND, wall } from '../structures/yard.js';
import { failure, RAPIER } from '../support/scene.js';

function governed(settings) {
  const yard = createYard(RAPIER, { settings });
  const budgets = governor(yard.destruction);
  const frames = (count, seconds) => {
    for (let frame = 0; frame < count; frame++) budgets.update(seconds);
    return budgets.scale;
  };
  return { ...yard, budgets, frames, get: yard.destruction.settings.get };
}

test('long frames lower the budgets to lod.minScale, and short ones raise them again', () => {
  const { frames, get, destruction } = governed({ 'particles.maxChips': 1000, 'lod.minScale': 0.25 });
  expect([frames(15, 1 / 30), get('particles.maxChips')]).toEqual([0.7, 700]);
  expect([frames(300, 1 / 30), get('particles.maxChips'), get('debris.maxBodies')]).toEqual([0.25, 250, 512]);
  expect(destruction.stats().counters.lod.cosmeticPercent).toBe(25);
  expect([frames(660, 1 / 60), get('particles.maxChips')]).toEqual([1, 1000]);
});

test('a hitch changes nothing, nor do frames within lod.frameTime', () => {
  const { frames } = governed();
  frames(1, 5);
  expect(frames(29, 1 / 60)).toBe(1);
  expect(governed({ 'lod.frameTime': 0.04 }).frames(60, 1 / 30)).toBe(1);
});

test('on a device that can take half, it stays near half and seldom tries more', () => {
  const { budgets } = governed();
  const scales = Array.from({ length: 7200 }, () => {
    budgets.update(budgets.scale > 0.5 ? 1 / 30 : 1 / 60);
    return budgets.scale;
  }).slice(3600);
  expect(Math.min(...scales)).toBeGreaterThan(0.33);
  expect(scales.filter((scale) => scale > 0.5).length / scales.length).toBeLessThan(0.03);
});

test("it follows the game's values, spares the console's, keeps a cap a cap, and gives all back", () => {
  const { frames, get, destruction, budgets } = governed({ 'glass.maxLiveShards': 1 });
  frames(300, 1);
  destruction.settings.set('particles.maxDust', 100);
  destruction.command('set particles.maxChips 100');
  const read = () => ['particles.maxDust', 'particles.maxChips', 'glass.maxLiveShards'].map(get);
  expect(read()).toEqual([20, 100, 1]);
  expect(failure(() => budgets.update(Number.NaN))).toMatch(/^options\/invalid: frameSeconds/);
  budgets.dispose();
  budgets.dispose();
  expect(read()).toEqual([100, 100, 1]);
  expect(failure(() => budgets.update(0))).toMatch(/disposed/);
});

test('it makes fewer particles, and neither the hash nor a save can tell', () => {
  const play = (seconds) => {
    const { destruction, frames, place, run } = governed({ 'debris.maxBodies': 10 });
    frames(120, seconds);
    place(wall(6, 6), { id: 'wall', ...ON_GROUND, crumbleParticles: true });
    glassPane(destruction, { id: 'pane', size: [1, 1], position: [0, 1, 0.5] });
    run(1);
    destruction.impact({ position: [0, 1, 0.2], radius: 1, energy: 1e7, impulse: 300 });
    run(20);
    return { chips: destruction.stats().counters.debris.chips, state: [destruction.hash(), destruction.save()] };
  };
  const [fast, slow] = [play(0.01), play(0.1)];
  expect(slow.chips).toBeLessThan(fast.chips / 2);
  expect(slow.state).toEqual(fast.state);
});
