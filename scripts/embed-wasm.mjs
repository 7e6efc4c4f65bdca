// Writes the module into a JavaScript file, which every bundler and runtime can load with no configuration.
// It is gzipped first, so that over the wire it costs about what the bare module does.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from './shell.mjs';

export function embedModule() {
  const packed = gzipSync(readFileSync(join(root, 'wasm', 'spall_bg.wasm')), { level: 9 });
  writeFileSync(join(root, 'wasm', 'embedded.js'), `export default '${packed.toString('base64')}';\n`);
  writeFileSync(join(root, 'wasm', 'embedded.d.ts'), 'declare const gzipBase64: string;\nexport default gzipBase64;\n');
}
