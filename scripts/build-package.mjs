// Builds dist/ from ts/. npm runs this for an install from git, so it must not need Rust.
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bundleCli } from './bundle-cli.mjs';
import { embedModules } from './embed-wasm.mjs';
import embedWorker from './embed-worker.mjs';
import { root, run } from './shell.mjs';

await embedModules();
await embedWorker();
rmSync(join(root, 'dist'), { recursive: true, force: true });
run(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')]);
await bundleCli();
