import { expect, test, vi } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const dent = (pause) => browser.call('/test/blocks/pages/worker.js', 'dent', pause);

test('a worker builds the same blocks as a wait does, with no special headers', async () => {
  const late = await dent(0);
  // The worker may take a while to start.
  const inTime = await vi.waitUntil(() => dent(300).then((result) => result.waits === 0 && result), 60_000);
  expect([late.waits, late.blocks.length > 5, inTime.isIsolated]).toEqual([1, true, false]);
  expect(inTime.blocks).toEqual(late.blocks);
});
