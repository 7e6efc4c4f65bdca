// What a game downloads of Spall: each is bundled and minified from the built package, with three and Rapier left out.
// Fails if the one that only breaks props is over its limit.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { fail, root } from './shell.mjs';

const LIMIT_KB = 300;
const PROPS = `export { init, createDestruction } from 'spall'; export { DestructionView } from 'spall/three';`;
const GAMES = {
  'Only breaks props': PROPS,
  'With cars': `${PROPS} export * as logic from 'spall/vehicle'; export * as view from 'spall/three/vehicle';`,
};

/** Of every chunk, also those that are fetched later. */
async function gzippedKb(source) {
  const input = join(root, 'game.js');
  const { output } = await build({
    input,
    external: /^three/,
    plugins: [
      { name: 'game', resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? source : null) },
    ],
    write: false,
    output: { minify: true },
  });
  return output.map(({ code }) => gzipSync(code, { level: 9 }).length / 1000);
}

for (const [name, source] of Object.entries(GAMES)) {
  const chunks = await gzippedKb(source);
  const total = chunks.reduce((sum, size) => sum + size, 0);
  console.log(`${name}: ${total.toFixed(0)} KB gzipped (${chunks.map((size) => size.toFixed(0)).join(' + ')})`);
  if (source === PROPS && total > LIMIT_KB) fail(`That is over the limit of ${LIMIT_KB} KB.`);
}
