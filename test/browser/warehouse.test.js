import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { openStage } from '../support/stage.js';

const browser = useBrowser();

test('in the warehouse, the ram goes through fence, glass and crates, and the counters keep to the profile', async () => {
  const { page, advance, clickAt, press, render } = await openStage(browser, 'warehouse');
  const counters = () => page.evaluate(() => stage.level.destruction.stats().counters);
  await advance(30);
  expect((await counters()).breakables.broken).toBe(0);
  await clickAt([0.3, 1.5, 2]);
  await advance(70);
  const { fences, glass, breakables, feedback } = await counters();
  expect([fences.broken, glass.broken, breakables.broken, feedback.soundsStarted]).not.toContain(0);
  await press('Low');
  await advance(1);
  await render();
  expect((await counters()).debris.live).toBe(32);
});

test('a storm of 10,000 breaks leaves no buffer on the GPU', async () => {
  const { before, most, after, disposed } = await browser.call('/test/browser/pages/storm.js', 'countBuffers', 10_000);
  expect(most).toBeGreaterThan(before.buffers + 10);
  expect([after.buffers, disposed]).toEqual([before.buffers, before]);
});
