// The WebAssembly modules: the core, and one for each crate named spall-<feature>-wasm.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const features = readdirSync(join(root, 'crates')).flatMap((crate) => crate.match(/^spall-(.+)-wasm$/)?.[1] ?? []);

/** `name` names its files in wasm/, `bindings` is the crate to build, and `logic` the crates under that. */
export const MODULES = [
  { name: 'spall', bindings: 'spall-wasm', logic: ['spall-core', 'spall-glue'], isCore: true },
  ...features.map((name) => ({
    name,
    bindings: `spall-${name}-wasm`,
    logic: ['spall-core', 'spall-glue', `spall-${name}`],
  })),
];
