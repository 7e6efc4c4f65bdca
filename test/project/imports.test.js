import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { objection } from '../../scripts/check-imports.mjs';

test.each([
  ['kernel/a.ts', '../runtime/b.js', 'lower layer'],
  ['runtime/a.ts', '../structure/b.js', 'lower layer'],
  ['physics/deep/a.ts', '../../runtime/b.js', 'lower layer'],
  ['structure/a.ts', '../index.js', 'lower layer'],
  ['index.ts', './three/view.js', 'lower layer'],
  ['runtime/a.ts', '../unlisted/b.js', 'no layer'],
  ['unlisted/a.ts', '../base/b.js', 'no layer'],
  ['assets/a.ts', '../../wasm/spall.js', 'only ts/kernel'],
  ['index.ts', 'three', 'only the outer edge'],
  ['three/a.ts', '@dimforge/rapier3d-compat', 'passed in'],
])('%s may not import %s', (file, specifier, reason) => {
  expect(objection(file, specifier)).toContain(reason);
});

test.each([
  ['runtime/a.ts', '../kernel/b.js'],
  ['runtime/a.ts', './b.js'],
  ['glass/a.ts', '../structure/b.js'],
  ['kernel/a.ts', '../../wasm/spall.js'],
  ['three/a.ts', '../destruction.js'],
  ['three/a.ts', 'three'],
])('%s may import %s', (file, specifier) => {
  expect(objection(file, specifier)).toBeUndefined();
});

test('the check fails on each form of import, and names it', () => {
  const folder = mkdtempSync(join(tmpdir(), 'spall-imports-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'base'));
  const lines = ["import { a } from 'a';", "import type { B } from 'b';", "export * from 'c';", "await import('d');"];
  writeFileSync(join(folder, 'base', 'bad.ts'), lines.join('\n'));

  const { status, stderr } = spawnSync(process.execPath, ['scripts/check-imports.mjs', folder], { encoding: 'utf8' });
  expect(status).toBe(1);
  for (const name of 'abcd') expect(stderr).toContain(`bad.ts imports "${name}"`);
});
