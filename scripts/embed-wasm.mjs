// Writes each module into a JavaScript file, which every bundler and runtime can load with no configuration.
// The core is gzipped first, so that over the wire it costs about what the bare module does. A feature's is not,
// since it starts inside a synchronous call and a browser only unpacks asynchronously.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { MODULES } from './modules.mjs';
import { root } from './shell.mjs';

export function embedModules() {
  for (const { name, isCore } of MODULES) {
    const bytes = readFileSync(join(root, 'wasm', `${name}_bg.wasm`));
    const text = (isCore ? gzipSync(bytes, { level: 9 }) : bytes).toString('base64');
    const file = join(root, 'wasm', `${name}.embedded`);
    writeFileSync(`${file}.js`, `export default '${text}';\n`);
    writeFileSync(`${file}.d.ts`, 'declare const base64: string;\nexport default base64;\n');
  }
}
