// The installed command, before three is installed. Any arguments are more models to cook.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { init, loadAsset } from 'spall';

const shell = process.platform === 'win32';
writeFileSync('corner.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n');
await init();
for (const model of ['corner.obj', ...process.argv.slice(2)]) {
  const args = ['--no', 'spall', 'cook', model, '-o', 'cooked.spall', '--glb', 'pieces.glb', '--json', '--quiet'];
  assert.equal(JSON.parse(execFileSync('npx', args, { shell })).hash, loadAsset(readFileSync('cooked.spall')).hash);
}
assert.equal(spawnSync('npx', ['--no', 'spall', 'cook', 'none.obj'], { shell }).status, 1);
assert.equal(createRequire(import.meta.url)('spall/recipe.schema.json').title, 'Spall recipe');
