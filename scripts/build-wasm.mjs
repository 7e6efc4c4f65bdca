// Builds the modules in wasm/ whose sources have changed, and records a hash of those sources beside each.
// --check only fails if one is stale, and --stale lists those.
// --force builds all. --profiling does too, and keeps function names.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { embedModules } from './embed-wasm.mjs';
import embedWorker from './embed-worker.mjs';
import { MODULES } from './modules.mjs';
import { fail, root, run } from './shell.mjs';
import { toolchain } from './toolchain.mjs';
import { trapPanics } from './trap-panics.mjs';

const FLAGS = ['-Ctarget-feature=+simd128'];
/** The core is in every game's download. Its loops are short, and gain nothing from being unrolled. */
const CORE_FLAGS = [
  '-Cno-vectorize-loops',
  '-Cllvm-args=-unroll-runtime=false',
  '-Cllvm-args=-unroll-allow-partial=false',
];
const flagsOf = ({ isCore }) => (isCore ? [...FLAGS, ...CORE_FLAGS] : FLAGS);
const OPTIMIZE = [
  '-O3',
  // Merged into their one caller, functions pack worse and are slower for an engine to optimize.
  '--one-caller-inline-max-function-size=60',
  // A field's offset can then be part of its load. The first kilobyte is the far end of a stack of a megabyte.
  '--low-memory-unused',
  '--enable-simd',
  '--enable-bulk-memory',
  '--enable-nontrapping-float-to-int',
  '--enable-sign-ext',
];
const isProfiling = process.argv.includes('--profiling');
const inWasm = (file) => join(root, 'wasm', file);

function hashSources(module) {
  const { bindings, logic } = module;
  const files = [bindings, ...logic].flatMap((crate) =>
    readdirSync(join(root, 'crates', crate), { recursive: true }).map((file) => `crates/${crate}/${file}`),
  );
  const built = files
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /(\/src\/.*\.rs|Cargo\.toml)$/.test(file) && !file.endsWith('/tests.rs'));
  const hash = createHash('sha256').update([...flagsOf(module), ...OPTIMIZE].join(' '));
  for (const file of ['Cargo.toml', 'Cargo.lock', ...built.sort()]) {
    hash.update(`${file}\0${readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex');
}

function isStale(module) {
  const file = inWasm(`${module.name}.sha256`);
  return !existsSync(file) || readFileSync(file, 'utf8').trim() !== hashSources(module);
}

/** Keeps the builder's folders out of the module's panic messages. */
function pathRemaps(env) {
  run('cargo', ['fetch', '--quiet', '--target', 'wasm32-unknown-unknown'], { env });
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const folders = [root, ...readdirSync(registries).map((name) => join(registries, name))];
  return folders.map((folder) => `--remap-path-prefix=${folder}=`);
}

function build(module) {
  const { name, bindings } = module;
  const env = toolchain({ wasm: true });
  // A target folder of its own, since this toolchain may not be the one that runs the tests.
  env.CARGO_TARGET_DIR = join(root, 'target', module.isCore ? 'wasm-core' : 'wasm');
  env.CARGO_ENCODED_RUSTFLAGS = [...flagsOf(module), ...pathRemaps(env)].join('\x1f');
  const out = join(env.CARGO_TARGET_DIR, 'package');
  const options = ['--target', 'web', '--mode', 'no-install', '--no-pack', '--out-dir', out, '--out-name', name];
  run('wasm-pack', ['--quiet', 'build', `crates/${bindings}`, '--release', '--no-opt', ...options], { env });

  const built = join(out, `${name}_bg.wasm`);
  writeFileSync(built, trapPanics(readFileSync(built)));
  run('wasm-opt', [...OPTIMIZE, ...(isProfiling ? ['-g'] : []), built, '-o', inWasm(`${name}_bg.wasm`)], { env });
  copyFileSync(join(out, `${name}.d.ts`), inWasm(`${name}.d.ts`));
  // The facade always passes the module. Left in, this URL makes bundlers ship a second copy.
  const glue = readFileSync(join(out, `${name}.js`), 'utf8');
  writeFileSync(inWasm(`${name}.js`), glue.replace(`new URL('${name}_bg.wasm', import.meta.url)`, 'undefined'));
  writeFileSync(inWasm(`${name}.sha256`), `${isProfiling ? 'a profiling build' : hashSources(module)}\n`);
}

if (process.argv.includes('--stale')) {
  for (const module of MODULES.filter(isStale)) console.log(module.name, hashSources(module));
} else if (!process.argv.includes('--check')) {
  for (const module of isProfiling || process.argv.includes('--force') ? MODULES : MODULES.filter(isStale))
    build(module);
  await embedModules();
  await embedWorker();
} else if (MODULES.some(isStale)) {
  fail('wasm/ is stale: the Rust sources have changed. Run "npm run build:wasm" and commit the result.');
}
