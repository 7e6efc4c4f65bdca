import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({
  packages: ['react', 'react/jsx-dev-runtime', 'react-dom/client', '@react-three/fiber', '@react-three/rapier'],
  sharesPage: true,
  known: /Clock: This module has been deprecated|using deprecated parameters for the initialization/,
});
const call = (...args) => browser.call('/test/react/pages/scenes.jsx', ...args);

test('the example breaks under StrictMode, and leaves nothing behind, even if the world is freed first', async () => {
  const { before, first, after, second, afterWorld } = await call('leaks');
  expect(before).toMatchObject({ bodies: 0, colliders: 0, stepHooks: 0, handles: 0, geometries: 0, objects: 1 });
  expect(first.score).toBe(5);
  for (const name in before) expect(first[name], name).toBeGreaterThan(before[name]);
  expect(after).toEqual(before);
  expect(second).toEqual(first);
  expect(afterWorld).toEqual(before);
});

test.each(['around', 'inside'])(
  'a <RigidBody> %s a <Breakable> lends its body, under a transformed parent',
  async (where) => {
    const { whole, box, pieces, ...broken } = await call('lending', where);
    expect(whole).toEqual({ bodies: 1, colliders: 1, isLent: true });
    expect(box[3] - box[0]).toBeCloseTo(2, 4);
    for (const [side, at] of box.entries()) expect(Math.abs(pieces[side] - at)).toBeLessThan(0.02);
    expect(broken).toEqual({ events: ['cube'], isColliding: false, isShown: false });
  },
);

test.each([
  [{}, {}],
  [{ timeStep: 1 / 30 }, {}],
  [{ interpolate: false }, { interpolate: false }],
  [{ timeStep: 'vary' }, { interpolate: false }],
])('it is drawn in time with the bodies of <Physics %j>', async (physics, provider) => {
  const { apart, fallen } = await call('interpolation', physics, provider);
  expect(fallen).toBeGreaterThan(0.8);
  expect(apart).toBeLessThan(0.001);
});

test('a long first frame does not drop objects through the floor that mounts with them', async () => {
  expect(await call('slowStart')).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
});

test('a paused world keeps a hit until it goes on', async () => {
  const { still, resumed, isSame } = await call('paused');
  expect(still).toMatchObject({ y: 5, isShown: true });
  expect(resumed).toMatchObject({ bodies: 6, isShown: false });
  expect(isSame).toBe(true);
});

test.each([
  ['inside', 1],
  ['outside', 0],
])('children that load late are cut when they come, with the boundary %s', async (boundary, meanwhile) => {
  const { widths, ...rest } = await call('lateChildren', boundary);
  expect(widths[0]).toBeCloseTo(meanwhile, 2);
  expect(widths[1]).toBeCloseTo(2, 2);
  expect(rest).toEqual({ whileEmpty: null, hasPane: true, entities: 2 });
});

test('equal props keep the object, a new place makes it anew, and settings and listeners follow', async () => {
  const { limits, ...rest } = await call('props');
  expect(limits).toEqual([limits[0], 33, limits[0]]);
  expect(rest).toEqual({
    isKept: true,
    userData: 7,
    entities: 1,
    heard: ['new'],
    hitsHidden: false,
    moved: { x: 4, isShown: true, bodies: 1, colliders: 1 },
  });
});

test("the game's step hooks run before Spall's, whenever they were added", async () => {
  expect(await call('stepHooks')).toEqual([0, 1, 2]);
});

test('after setWorld, all is made anew in the new world', async () => {
  expect(await call('newWorld')).toEqual({ bodies: 1, colliders: 1, id: 'cube' });
});

test.each([
  ['option', /^options\/unknown.*Did you mean "substance"/],
  ['bodies', /^react\/many-bodies/],
  ['provider', /^react\/no-provider.*<Breakable>/],
])('a fault of the %s reaches an error boundary', async (name, message) => {
  expect(await call('fault', name)).toMatch(message);
});

test('the example page throws a ball that breaks a vase, and unmounts', async () => {
  const page = await browser.open('/examples/react.html', { viewport: { width: 240, height: 300 } });
  // Drawn in software, its shadow map would leave a few frames a minute on a busy machine.
  await page.evaluate(() => {
    for (const name of ['clear', 'drawArrays', 'drawElements', 'drawElementsInstanced'])
      WebGL2RenderingContext.prototype[name] = () => {};
  });
  const status = page.getByRole('status');
  await expect
    .poll(
      async () => {
        await page.mouse.click(120, 135);
        await page.waitForTimeout(500);
        return status.textContent();
      },
      { timeout: 120_000 },
    )
    .toMatch(/Broken: [1-9]/);
  await page.getByRole('button', { name: 'Unmount' }).click();
});
