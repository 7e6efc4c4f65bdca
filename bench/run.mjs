// Runs each bench/*.bench.mjs in a process of its own, against the built package.
// Usage: npm run bench [-- name ...]
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, fail, root } from '../scripts/shell.mjs';

const all = readdirSync(join(root, 'bench')).flatMap((file) => file.match(/^(.+)\.bench\.mjs$/)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : new Set(['fracture', ...all]);
for (const name of names)
  if (!all.includes(name)) fail(`There is no benchmark "${name}". There are: ${all.join(', ')}.`);

for (const name of names) {
  console.log(`\n## ${name}\n`);
  if (!attempt(process.execPath, ['--expose-gc', join('bench', `${name}.bench.mjs`)])) process.exitCode = 1;
}
