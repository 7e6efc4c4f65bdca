import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

test('the GPU draws an open, dented door as its dented mesh, and dispose frees what that took', async () => {
  const { changed, wrong, start, end } = await browser.call('/test/parts/page.js', 'openDoor');
  expect(changed).toBeGreaterThan(150);
  expect(wrong).toBeLessThan(0.05 * changed);
  expect(end).toEqual(start);
});
