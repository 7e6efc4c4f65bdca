import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ webgpu: true, packages: ['three/webgpu', 'three/tsl'] });

/** 1% of a picture. The renderers blend what is transparent in different color spaces. */
const MOST_APART = 360;

test.each([
  ['breaks', 'webgpu', ['pieces', 'bricks', 'fence', 'heat map']],
  ['car', 'webgpu', ['dents', 'parts', 'dirt']],
  ['voxels', 'webgpu', ['carve', 'fall']],
  ['effects', 'webgpu', ['cracks', 'shards', 'chips', 'dust']],
  ['breaks', 'fallback', ['pieces', 'bricks', 'fence', 'heat map']],
])('the scene of %s looks the same under WebGLRenderer and WebGPURenderer (%s)', async (name, kind, names) => {
  const page = await browser.open();
  const { moments, left } = await page.evaluate(
    `import('/test/browser/pages/webgpu.js').then(({ scene }) => scene('${name}', { kind: '${kind}' }))`,
  );
  const folder = process.env.SPALL_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}-${kind}.png`), fullPage: true });

  expect(Object.keys(moments)).toEqual(names);
  for (const [moment, { changed, apart }] of Object.entries(moments)) {
    expect(Math.min(...changed), moment).toBeGreaterThan(Math.max(300, 0.75 * Math.max(...changed)));
    expect(apart, moment).toBeLessThan(MOST_APART);
  }
  expect(left).toEqual([]);
});
