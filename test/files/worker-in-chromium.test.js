import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const PAGE = '/test/files/pages/worker.js';

test('fractureAsync gives the same asset in a worker, with no special headers', async () => {
  const { hashes, shares, isIsolated } = await browser.call(PAGE, 'fractureBothWays', { pieces: 40, seed: 3 });
  expect(hashes[0]).toBe(hashes[1]);
  expect(isIsolated).toBe(false);
  expect(shares.length).toBeGreaterThan(10);
  expect(shares.at(-1)).toBe(1);
});

test('an abort and an error leave the next job unharmed', async () => {
  expect(await browser.call(PAGE, 'failThenSucceed')).toEqual(['AbortError', 'SpallError', 'fulfilled']);
});
