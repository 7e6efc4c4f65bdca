// Drives a page of the examples as a user would, but with time standing still between calls of `advance`.
import { clickAt } from '../../scripts/browser.mjs';

export async function openStage(browser, name) {
  const options = { viewport: { width: 800, height: 450 }, until: () => 'stage' in window };
  const page = await browser.open(`/examples/${name}.html?paused`, options);
  // The panel keeps its size, and software rendering has a sixteenth of the pixels to fill.
  await page.evaluate(() => stage.renderer.setPixelRatio(0.25));
  return {
    page,
    advance: (steps) => page.evaluate((steps) => stage.advance(steps), steps),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    /** Draws a frame, and brings the stats up to date. */
    render: () => page.evaluate(() => [stage.render(), stage.showStats?.()]),
    stateOf: (id) => page.evaluate((id) => stage.level.destruction.get(id)?.state(), id),
    stat: async (name) => Number(await page.locator(`dt:text-is("${name}") + dd`).textContent()),
    message: () => page.getByRole('status').textContent(),

    clickAt: (point) => clickAt(page, point),

    async drop(name, bytes) {
      const drop = ([name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      };
      await page.evaluate(drop, [name, Buffer.from(bytes).toString('base64')]);
      await page
        .getByRole('status')
        .filter({ hasNotText: /^Reading/ })
        .waitFor();
    },
  };
}
