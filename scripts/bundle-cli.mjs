// Bundles the command with the parts of three that it uses, so that it runs whichever three a project has, or none.
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { root } from './shell.mjs';

export async function bundleCli() {
  const file = join(root, 'dist', 'bin', 'spall.js');
  const license = readFileSync(join(root, 'node_modules', 'three', 'LICENSE'), 'utf8');
  await build({
    input: join(root, 'dist', 'cli', 'main.js'),
    platform: 'node',
    external: ['draco3dgltf', /^\.\.\/\.\.\/wasm\//],
    output: {
      file,
      codeSplitting: false,
      comments: { legal: true, jsdoc: false },
      footer: `/*! This file holds parts of three.js.\n\n${license}*/`,
    },
  });
  chmodSync(file, 0o755);
}
