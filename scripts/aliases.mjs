// Lets tests and examples import 'spall' and its subpaths as users do, and get the source.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

export const sourceAliases = Object.entries(exports)
  .filter(([, target]) => target.default)
  .map(([path, target]) => ({
    find: new RegExp(`^spall${path.slice(1)}$`),
    replacement: join(root, target.default.replace('dist', 'ts').replace(/\.js$/, '.ts')),
  }));
