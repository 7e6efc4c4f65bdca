// Builds wasm/ from the crates, and records a hash of their sources beside it.
// --check only fails if that hash is stale. --profiling keeps function names, for a profiler.
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { embedModule } from './embed-wasm.mjs';
import embedWorker from './embed-worker.mjs';
import { fail, root, run } from './shell.mjs';
import { toolchain } from './toolchain.mjs';

const FLAGS = ['-Ctarget-feature=+simd128'];
const hashFile = join(root, 'wasm', 'sources.sha256');

function hashSources() {
  const inCrates = readdirSync(join(root, 'crates'), { recursive: true }).map((file) => file.replaceAll('\\', '/'));
  const built = inCrates.filter((file) => /(\/src\/.*\.rs|Cargo\.toml)$/.test(file) && !file.endsWith('/tests.rs'));
  const hash = createHash('sha256').update(FLAGS.join(' '));
  for (const file of ['Cargo.toml', 'Cargo.lock', ...built.sort().map((file) => `crates/${file}`)]) {
    hash.update(`${file}\0${readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return `${hash.digest('hex')}\n`;
}

/** Keeps the builder's folders out of the module's panic messages. */
function pathRemaps(env) {
  run('cargo', ['fetch', '--quiet', '--target', 'wasm32-unknown-unknown'], { env });
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  const folders = [root, ...readdirSync(registries).map((name) => join(registries, name))];
  return folders.map((folder) => `--remap-path-prefix=${folder}=`);
}

async function build(profiling) {
  const env = toolchain({ wasm: true });
  // A target folder of its own, since this toolchain may not be the one that runs the tests.
  env.CARGO_TARGET_DIR = join(root, 'target', 'wasm');
  env.CARGO_ENCODED_RUSTFLAGS = [...FLAGS, ...pathRemaps(env)].join('\x1f');
  const out = join(env.CARGO_TARGET_DIR, 'package');
  const options = ['--target', 'web', '--mode', 'no-install', '--no-pack', '--out-dir', out, '--out-name', 'spall'];
  run('wasm-pack', ['--quiet', 'build', 'crates/spall-wasm', profiling ? '--profiling' : '--release', ...options], {
    env,
  });

  mkdirSync(join(root, 'wasm'), { recursive: true });
  for (const file of ['spall_bg.wasm', 'spall.d.ts']) copyFileSync(join(out, file), join(root, 'wasm', file));
  // The facade always passes the module. Left in, this URL makes bundlers ship a second copy.
  const glue = readFileSync(join(out, 'spall.js'), 'utf8');
  writeFileSync(
    join(root, 'wasm', 'spall.js'),
    glue.replace(/new URL\('spall_bg\.wasm', import\.meta\.url\)/, 'undefined'),
  );
  writeFileSync(hashFile, profiling ? 'a profiling build\n' : hashSources());
  embedModule();
  await embedWorker();
}

if (!process.argv.includes('--check')) await build(process.argv.includes('--profiling'));
else if (readFileSync(hashFile, 'utf8').trim() !== hashSources().trim()) {
  fail('wasm/ is stale: the Rust sources have changed. Run "npm run build:wasm" and commit the result.');
}
