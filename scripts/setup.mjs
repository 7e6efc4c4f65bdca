// Readies a clone: installs the npm packages if the lock file has changed, and embeds the module and the worker.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { embedModules } from './embed-wasm.mjs';
import embedWorker from './embed-worker.mjs';
import { root, run } from './shell.mjs';

const stamp = join(root, 'node_modules', '.spall-lock');
const lock = createHash('sha256')
  .update(readFileSync(join(root, 'package-lock.json')))
  .digest('hex');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock) {
  run('npm', ['install', '--include=dev', '--ignore-scripts', '--no-save']);
  writeFileSync(stamp, lock);
}
await embedModules();
await embedWorker();
