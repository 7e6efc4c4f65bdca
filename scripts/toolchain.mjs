// Finds or installs the Rust toolchain: what is on PATH, else rustup's, else conda-forge's.
// Usage: node scripts/toolchain.mjs cargo test
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { attempt, fail, isMain, output, root, run, which } from './shell.mjs';

const RUST = '1.96.0';
const TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`];
const CONDA_TOOLS = ['wasm-pack=0.14.0', 'binaryen=121'];
const prefix = process.env.SPALL_TOOLCHAIN ?? join(homedir(), '.cache', 'spall', 'toolchain');

const withPath = (...folders) => ({ ...process.env, PATH: folders.join(delimiter) });
const setting = (file, pattern) => readFileSync(join(root, file), 'utf8').match(pattern)[1];

function isUsable(env, wasm) {
  const minor = Number(output('rustc', ['--version'], { env })?.match(/ 1\.(\d+)/)?.[1]);
  if (!(minor >= Number(setting('Cargo.toml', /rust-version = "1\.(\d+)/)))) return false;
  if (!wasm) return ['fmt', 'clippy'].every((tool) => output('cargo', [tool, '--version'], { env }));
  return existsSync(output('rustc', ['--print', 'target-libdir', '--target', TARGET], { env }) ?? '');
}

function installWithRustup(wasm) {
  const extras = wasm ? ['--target', TARGET] : ['--component', 'clippy,rustfmt'];
  return which('rustup') && attempt('rustup', ['toolchain', 'install', RUST, '--profile', 'minimal', ...extras]);
}

function installWithConda(packages) {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => which(name));
  const verb = existsSync(join(prefix, 'conda-meta')) ? 'install' : 'create';
  return conda && attempt(conda, [verb, '-y', '-p', prefix, '-c', 'conda-forge', ...packages]);
}

function findRust(wasm) {
  const onPath = withPath(process.env.PATH, join(prefix, 'bin'));
  const fromRustup = { ...onPath, RUSTUP_TOOLCHAIN: RUST };
  const fromConda = withPath(join(prefix, 'bin'), process.env.PATH);
  if (isUsable(onPath, wasm)) return onPath;
  if (isUsable(fromConda, wasm)) return fromConda;
  const hasOurs = which('rustup') && output('rustup', ['toolchain', 'list'])?.includes(RUST);
  if (hasOurs && isUsable(fromRustup, wasm)) return fromRustup;
  if (installWithRustup(wasm) && isUsable(fromRustup, wasm)) return fromRustup;
  if (installWithConda(CONDA_RUST) && isUsable(fromConda, wasm)) return fromConda;
  return fail('No usable Rust toolchain. Install rustup or micromamba, and run this again.');
}

function installWasmTools(env) {
  const install = (...args) => run('cargo', ['install', '--force', '--root', prefix, ...args], { env });
  const bindgen = setting('Cargo.lock', /name = "wasm-bindgen"\r?\nversion = "(.+)"/);
  // Compiling these two takes a quarter of an hour.
  if (!which('wasm-pack', env) || !which('wasm-opt', env)) installWithConda(CONDA_TOOLS);
  if (!which('wasm-pack', env)) install('wasm-pack', '--version', '0.14.0');
  if (!which('wasm-opt', env)) install('wasm-opt');
  if (!output('wasm-bindgen', ['--version'], { env })?.includes(bindgen)) {
    install('wasm-bindgen-cli', '--version', bindgen, '--bin', 'wasm-bindgen');
  }
}

/** The environment in which `cargo` runs and, with `wasm`, `wasm-pack` too. */
export function toolchain({ wasm = false } = {}) {
  const env = findRust(wasm);
  if (wasm) installWasmTools(env);
  return env;
}

if (isMain(import.meta.url)) run(process.argv[2], process.argv.slice(3), { env: toolchain() });
