import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const HTML = '<img src=x onerror="window.ran=1"><u>&amp;</u>';

test('the overlay takes commands, shows HTML as text, saves a trace, and keeps its input from the game', async () => {
  const page = await browser.open(undefined, { viewport: { width: 640, height: 600 } });
  await page.evaluate(`import('/test/tools/pages/overlay.js').then(({ start }) => start(${JSON.stringify(HTML)}))`);
  const [prompt, log] = [page.getByRole('textbox'), page.getByRole('log')];
  const enter = async (line) => {
    await prompt.fill(line);
    await prompt.press('Enter');
  };

  await prompt.fill('stat body');
  expect(await page.locator('.hints').textContent()).toBe(`body ${HTML}`);
  await prompt.press('Tab');
  expect(await prompt.inputValue()).toBe(`stat body ${HTML} `);
  await prompt.press('Enter');
  await page.getByRole('button', { name: 'trace' }).click();
  for (const line of ['stats', HTML, `bookmark ${HTML}`]) await enter(line);
  const text = await log.textContent();
  for (const said of [`body ${HTML}: colliders`, `Bookmarked: ${HTML}`]) expect(text).toContain(said);
  expect([await page.locator('img, u').count(), await page.evaluate(() => window.ran)]).toEqual([0, undefined]);
  await prompt.press('ArrowUp');
  expect(await prompt.inputValue()).toBe(`bookmark ${HTML}`);

  await enter('set debris.maxBodies 3');
  await page.getByRole('button', { name: 'hulls' }).click();
  await page.evaluate(async () => {
    game.destruction.impact({ position: [0, 0.5, 0], radius: 2, energy: 1e6 });
    await game.play(1100);
  });
  expect(await page.getByRole('listitem').filter({ hasText: 'debris.maxBodies' }).textContent()).toMatch(/3\/3$/);
  expect(await page.locator('.header').textContent()).toMatch(/\d+ fps · 3 bodies/);
  expect(await page.evaluate(() => game.view.getObjectByName('show hulls').visible)).toBe(true);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'save' }).click(),
  ]);
  const names = JSON.parse(readFileSync(await download.path(), 'utf8')).traceEvents.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining([HTML, 'step.world', 'view.update']));
  expect(await page.evaluate(() => game.heard)).toEqual([]);

  await page.keyboard.press('Backquote');
  expect(await prompt.isVisible()).toBe(false);
  await page.keyboard.press('KeyW');
  expect(await page.evaluate(() => game.heard)).toContain('KeyW');
  await page.evaluate(() => game.view.dispose());
  expect(await page.locator('spall-devtools').count()).toBe(0);
});
