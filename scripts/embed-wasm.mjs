// Writes each module into a JavaScript file, which every bundler and runtime can load with no configuration.
// The core is packed with LZMA first. A feature's is not, since it starts inside a game's frame, with no time to unpack.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODULES } from './modules.mjs';
import { root } from './shell.mjs';

const STREAMS = join(root, 'ts', 'kernel', 'streams.ts');

async function pack(bytes) {
  const [{ compress }, { runnerImport }] = await Promise.all([import('lzma1'), import('vite')]);
  return compress((await runnerImport(STREAMS)).module.splitStreams(bytes), 7);
}

export async function embedModules() {
  for (const { name, isCore } of MODULES) {
    const bytes = readFileSync(join(root, 'wasm', `${name}_bg.wasm`));
    const file = join(root, 'wasm', `${name}.embedded`);
    // Packing takes seconds.
    const stamp = `// ${createHash('sha256').update(bytes).update(readFileSync(STREAMS)).digest('hex')}\n`;
    if (existsSync(`${file}.js`) && readFileSync(`${file}.js`, 'utf8').startsWith(stamp)) continue;
    const text = Buffer.from(isCore ? await pack(bytes) : bytes).toString('base64');
    writeFileSync(`${file}.js`, `${stamp}export default '${text}';\n`);
    writeFileSync(`${file}.d.ts`, 'declare const base64: string;\nexport default base64;\n');
  }
}
