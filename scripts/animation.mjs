// Records the README's animation: the first seconds of the city's show.
import { writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { waitFor } from './browser.mjs';
import { fail } from './shell.mjs';

const VIEWPORT = { width: 832, height: 468 };
const [SECONDS, STEPS_A_FRAME] = [9, 4];
const MAX_BYTES = 3_000_000;
/** A camera that stands still lets each frame hold only what has moved. */
const [EYE, TARGET] = [
  [7, 10, 47],
  [5.5, 12, 0],
];

/** Runs in the page. Returns a PNG in base 64. */
function nextFrame([steps, eye, target]) {
  stage.overlays.clear();
  stage.camera.position.fromArray(eye);
  stage.camera.lookAt(...target);
  stage.advance(steps);
  stage.render();
  return stage.renderer.domElement.toDataURL().split(',')[1];
}

export async function film(browser) {
  const opened = await browser.open('/examples/index.html?paused', VIEWPORT);
  await waitFor(opened, () => 'stage' in window);
  const frames = [];
  while (frames.length < (60 * SECONDS) / STEPS_A_FRAME)
    frames.push(Buffer.from(await opened.page.evaluate(nextFrame, [STEPS_A_FRAME, EYE, TARGET]), 'base64'));
  await opened.page.close();
  return frames;
}

/** Writes an animated WebP, at the best quality that fits. */
export async function encode(frames, path) {
  const delay = frames.map((_, at) => (at === frames.length - 1 ? 700 : Math.round((1000 * STEPS_A_FRAME) / 60)));
  for (let quality = 72; quality > 20; quality -= 12) {
    const bytes = await sharp(frames, { join: { animated: true } })
      .webp({ quality, delay, loop: 0 })
      .toBuffer();
    if (bytes.length <= MAX_BYTES) return writeFileSync(path, bytes);
  }
  fail(`${path} does not fit in ${MAX_BYTES} bytes.`);
}
