import { onTestFinished } from 'vitest';
import { startOnFreePort } from '../../scripts/multiplayer.mjs';

/** One of the examples' servers in a process of its own, until the test ends. Returns its address. */
export async function startServer(name, env) {
  const { child, address } = await startOnFreePort(name, env);
  onTestFinished(() => void child.kill('SIGKILL'));
  return address;
}
