// Starts the multiplayer examples: both servers and their pages. With --colyseus-only, it starts Colyseus alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { Server } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'vite';
import { bundleForNode } from './bundle.mjs';
import { isMain, root } from './shell.mjs';

export async function freePort() {
  const probe = new Server().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Resolves to its process once it listens. */
async function startExample(name, env = {}) {
  const file = await bundleForNode('examples', 'multiplayer', `${name}.ts`);
  const child = spawn(process.execPath, [file], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => String(text).includes('listening') && resolve(child));
    child.once('exit', () => reject(new Error(`${name} ended before it listened.`)));
  }).finally(() => rmSync(file));
}

/** On a busy machine, Colyseus would take a slow process for a dead one, and a slow page for gone. */
const PATIENT = { COLYSEUS_PRESENCE_SHORT_TIMEOUT: '60000', COLYSEUS_SEAT_RESERVATION_TIME: '120' };

/** For tests, benchmarks and pictures. It ends with this process at the latest. */
export async function startOnFreePort(name, env) {
  const port = await freePort();
  const child = await startExample(name, { ...PATIENT, ...env, HOST: '127.0.0.1', PORT: `${port}` });
  process.on('exit', () => child.kill('SIGKILL'));
  child.unref();
  child.stdout.unref();
  return { child, address: `ws://127.0.0.1:${port}` };
}

if (isMain(import.meta.url)) {
  const children = [];
  process.on('exit', () => children.map((child) => child.kill()));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
  children.push(await startExample('colyseus-server'));
  if (process.argv.includes('--colyseus-only')) console.log('Colyseus is listening.');
  else {
    children.push(await startExample('socket-server', { PORT: '2566' }));
    const examples = join(root, 'examples');
    const pages = await createServer({ root: examples, server: { host: process.env.HOST ?? '127.0.0.1' } });
    const { local, network } = (await pages.listen()).resolvedUrls;
    const [address] = [...network, ...local];
    console.log(
      `Open each of these twice:\n  ${address}multiplayer.html (Colyseus)\n  ${address}socket.html (a bare WebSocket)`,
    );
  }
}
