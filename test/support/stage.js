// Drives a page of the examples as a user would, but with time standing still between calls of `advance`.

export async function openStage(browser, name) {
  const options = { viewport: { width: 800, height: 450 }, until: () => 'stage' in window };
  const page = await browser.open(`/examples/${name}.html?paused`, options);
  // The panel keeps its size, and software rendering has a sixteenth of the pixels to fill.
  await page.evaluate(() => stage.renderer.setPixelRatio(0.25));
  return {
    page,
    advance: (steps) => page.evaluate((steps) => stage.advance(steps), steps),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    stateOf: (id) => page.evaluate((id) => stage.level.destruction.get(id)?.state(), id),
    stat: async (name) => Number(await page.locator(`dt:text-is("${name}") + dd`).textContent()),
    message: () => page.getByRole('status').textContent(),

    async clickAt(point) {
      const { x, y } = await page.evaluate((point) => {
        const { x, y } = stage.camera.position.clone().fromArray(point).project(stage.camera);
        return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
      }, point);
      await page.mouse.click(x, y);
    },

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
