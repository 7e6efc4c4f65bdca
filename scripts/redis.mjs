// Finds or installs redis-server, for the test of two server processes. SPALL_REDIS names it, if it is not on PATH.
// Usage: node scripts/redis.mjs [--required]
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt, fail, installFromDebian, isMain, which } from './shell.mjs';

const prefix = join(homedir(), '.cache', 'spall', 'redis');
const MISSING = 'The test of two server processes needs redis-server. Put it on PATH, or set SPALL_REDIS to it.';

export function findRedis() {
  const given = process.env.SPALL_REDIS;
  if (given && !existsSync(given)) throw new Error(`SPALL_REDIS is "${given}", but there is no such file.`);
  return given || which('redis-server') || [join(prefix, 'bin', 'redis-server')].find(existsSync);
}

function installFromConda() {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => which(name));
  return conda && attempt(conda, ['create', '-q', '-y', '-p', prefix, '-c', 'conda-forge', 'redis-server']);
}

if (isMain(import.meta.url) && !findRedis()) {
  // Debian's comes second, because it also sets up a service.
  if (!installFromConda()) installFromDebian('redis-server');
  if (!findRedis()) (process.argv.includes('--required') ? fail : console.warn)(MISSING);
}
