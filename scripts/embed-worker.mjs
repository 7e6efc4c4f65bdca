// Bundles the worker into a string, so that a game's bundler has nothing to find or configure.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

export default async function embedWorker() {
  const { build } = await import('rolldown');
  const { output } = await build({
    input: join(root, 'ts', 'worker', 'main.ts'),
    // The main thread sends the modules, already compiled.
    plugins: [{ name: 'no-modules', load: (id) => (id.endsWith('.embedded.js') ? "export default '';" : null) }],
    write: false,
    output: { format: 'iife', minify: true, codeSplitting: false },
  });
  writeFileSync(join(root, 'wasm', 'worker.js'), `export default ${JSON.stringify(output[0].code)};\n`);
  writeFileSync(join(root, 'wasm', 'worker.d.ts'), 'declare const source: string;\nexport default source;\n');
}
