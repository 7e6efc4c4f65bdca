import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { startServer } from './servers.js';

const browser = useBrowser();
const PATIENCE = { timeout: 120_000, interval: 250 };

/** Steps the page, which is paused, and tells what it sees. */
const look = (page) =>
  page.evaluate(() => {
    stage.advance(15);
    const { destruction, world } = stage.level;
    const handles = new Set(Object.values(destruction.get('wall').state().parts));
    const { snapshots, moving, mismatches } = destruction.stats().counters.net ?? {};
    const places = [...handles].map((handle) => world.getRigidBody(handle).translation());
    return { snapshots, moving, mismatches, hash: destruction.hash(), voxels: destruction.get('house').count, places };
  });

test.each([
  ['colyseus-server', 'multiplayer'],
  ['socket-server', 'socket'],
])('two pages on the real %s see the same break', async (name, pageName) => {
  const address = await startServer(name);
  const open = async () => {
    const page = await browser.open(`/examples/${pageName}.html?paused&server=${address}`, {
      until: () => window.stage,
    });
    await expect.poll(async () => (await look(page)).snapshots, PATIENCE).toBe(1);
    return page;
  };
  const pages = [await open(), await open()];
  const whole = await look(pages[1]);

  await pages[0].evaluate(() => {
    const shell = { radius: 1.3, energy: 60_000, impulse: 4000 };
    stage.level.destruction.impact({ ...shell, position: [1.8, 2.4, 4.6] });
    stage.level.destruction.impact({ ...shell, position: [1.3, 1, -6.5] });
  });
  await expect
    .poll(async () => {
      const [first, second] = await Promise.all(pages.map(look));
      expect(second.places.length).toBeGreaterThan(whole.places.length + 5);
      expect(second.voxels).toBeLessThan(whole.voxels);
      expect(second).toMatchObject({ moving: 0, mismatches: 0, hash: first.hash });
      return second.places.every(
        (p, at) => Math.hypot(...['x', 'y', 'z'].map((axis) => p[axis] - first.places[at][axis])) < 0.02,
      );
    }, PATIENCE)
    .toBe(true);
});
