// What the other scripts need from the system: finding programs and running them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const isWindows = process.platform === 'win32';

export function which(name, env = process.env) {
  const names = isWindows ? [`${name}.exe`, `${name}.cmd`] : [name];
  const folders = (env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(existsSync);
}

function spawn(command, args, options) {
  // On Windows, npm is a batch file.
  return spawnSync(command, args, { cwd: root, shell: isWindows && command === 'npm', encoding: 'utf8', ...options });
}

/** Shows the program's output, and says whether it succeeded. */
export function attempt(command, args, options = {}) {
  return spawn(command, args, { stdio: 'inherit', ...options }).status === 0;
}

export function run(command, args, options = {}) {
  if (!attempt(command, args, options)) fail(`Failed: ${command} ${args.join(' ')}`);
}

/** What the program prints, or undefined if it is missing or fails. */
export function output(command, args, options = {}) {
  const result = spawn(command, args, options);
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** Says whether it succeeded. It needs root. */
export function installFromDebian(name) {
  if (process.getuid?.() !== 0 || !which('apt-get')) return false;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  attempt('apt-get', ['update', '-qq'], options);
  return attempt('apt-get', ['install', '-qq', '-y', '--no-install-recommends', name], options);
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export function isMain(url) {
  return process.argv[1] === fileURLToPath(url);
}
