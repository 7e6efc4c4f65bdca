import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

test('a worker builds the same blocks as a wait does, with no special headers', async () => {
  const { late, inTime, isIsolated } = await browser.call('/test/blocks/pages/worker.js', 'dentBothWays');
  expect([late.waits, inTime.waits, isIsolated]).toEqual([1, 0, false]);
  expect(late.blocks.length).toBeGreaterThan(5);
  expect(inTime.blocks).toEqual(late.blocks);
});
