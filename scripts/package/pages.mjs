// Plays the scratch project's pages by mouse and keyboard. SPALL_SCREENSHOTS names a folder for a picture of each.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { openPage, waitFor } from '../browser.mjs';

const VIEWPORT = { width: 900, height: 560 };

/** Runs in the page. Frames come only from `advance`, and fill no pixels unless asked, since that is the slow part. */
function takeOverFrames() {
  let [time, isDrawing] = [0, false];
  const calls = WebGL2RenderingContext.prototype;
  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const call = calls[name];
    calls[name] = function (...args) {
      if (isDrawing) call.apply(this, args);
    };
  }
  window.waiting = [];
  window.requestAnimationFrame = (callback) => window.waiting.push(callback);
  window.advance = (steps, draws) => {
    isDrawing = draws;
    for (let left = steps; left > 0; left -= 4) {
      time += (Math.min(left, 4) * 1000) / 60;
      for (const callback of window.waiting.splice(0)) callback(time + 1);
    }
    return document.querySelector('output')?.value.match(/\d+/g).map(Number);
  };
}

/** Each gets the page, and a function that takes some steps and returns the numbers of the page's score. */
export const SCRIPTS = {
  async vase(page, advance) {
    await advance(4 * 60);
    const facts = Object.entries(await page.evaluate(() => window.report()));
    assert.deepEqual([facts.length, facts.filter(([, holds]) => !holds)], [6, []]);
  },
  async worker(page) {
    assert.ok((await page.evaluate(() => window.broken)).length > 5);
  },
  async babylon(page, advance) {
    await advance(4 * 50);
    assert.match(await page.title(), /^\d+ pieces came off/);
  },
  async tutorial(page, advance) {
    assert.deepEqual(await advance(30), [0, 0]);
    await page.mouse.click(450, 440);
    assert.deepEqual(await advance(8), [1, 0]);
    await page.keyboard.down('Shift');
    await page.mouse.click(600, 250);
    const [, bricks] = await advance(20);
    assert.ok(bricks > 5, `The shell took out ${bricks} bricks.`);
  },
  async gallery(page, advance) {
    const shoot = (x, y) => page.mouse.click(x, y).then(() => advance(8));
    assert.deepEqual(await advance(30), [0]);
    assert.deepEqual(await shoot(322, 330), [1]);
    assert.deepEqual(await shoot(450, 200), [1], 'The pane stops the first shot.');
    for (let shot = 0; shot < 2; shot++) await shoot(450, 200);
    assert.deepEqual(await shoot(450, 200), [6]);
  },
  async derby(page, advance) {
    assert.deepEqual(await advance(4), [0, 0]);
    await page.keyboard.down('ArrowUp');
    const [centimeters, loose] = await advance(200);
    assert.ok(centimeters > 20 && loose > 0, `The crash dealt ${centimeters} cm, and loosened ${loose} parts.`);
  },
  async digger(page, advance) {
    const click = (x, y) => page.mouse.click(x, y).then(() => advance(4));
    const [, whole] = await advance(4);
    const [gold, dug] = await click(470, 386);
    assert.ok(gold > 0 && dug < whole, `It found ${gold} gold, and left ${dug} of ${whole} voxels.`);
    await page.keyboard.down('Shift');
    await click(560, 230);
    const [, blasted] = await advance(24);
    assert.ok(whole - dug < dug - blasted, 'A blast takes more than a spade.');
  },
};

export async function play(browser, url, script, name) {
  const opened = await openPage(browser, url, VIEWPORT, takeOverFrames);
  const { page, problems } = opened;
  try {
    await waitFor(opened, () => window.waiting.length > 0 || 'broken' in window);
    await script(page, (steps) => page.evaluate((steps) => window.advance(steps, false), steps));
    assert.deepEqual(problems, []);
  } finally {
    if (process.env.SPALL_SCREENSHOTS) {
      await page.evaluate(() => window.advance(1, true));
      await page.screenshot({ path: join(process.env.SPALL_SCREENSHOTS, `${name.replace(/\W+/g, '-')}.png`) });
    }
    await page.close();
  }
}
