// The example on two processes. It needs redis-server, which `npm test` installs.
import { spawn } from 'node:child_process';
import http from 'node:http';
import { Client } from 'colyseus.js';
import { followRoom } from 'spall/net';
import { deformable } from 'spall/vehicle';
import { expect, onTestFinished, test } from 'vitest';
import { CARS, createChassis, PROFILE, SHELL, spawnBuildings } from '../../examples/multiplayer/arena.ts';
import { freePort } from '../../scripts/multiplayer.mjs';
import { findRedis } from '../../scripts/redis.mjs';
import { netCounters } from '../support/network.js';
import { createScene, RAPIER } from '../support/scene.js';
import { startServer } from './servers.js';

const redis = findRedis();
const PATIENCE = { timeout: 120_000, interval: 100 };

// On a busy machine, a request would time out, or use a kept socket that the server has just closed.
http.globalAgent.keepAlive = false;
http.globalAgent.options.timeout = 0;

async function startRedis() {
  const port = await freePort();
  const child = spawn(redis, ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '']);
  onTestFinished(() => void child.kill('SIGKILL'));
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve());
    child.once('error', reject).once('exit', reject);
  });
  return `redis://127.0.0.1:${port}`;
}

function enter(room) {
  const scene = createScene();
  const { world, destruction } = scene;
  const { wall } = spawnBuildings(destruction);
  for (const [seat, { place }] of CARS.entries()) {
    const body = createChassis(world, RAPIER.RigidBodyDesc.kinematicPositionBased(), place);
    deformable(destruction, { id: `car-${seat}`, body, profile: PROFILE });
  }
  room.onMessage('cars', () => {});
  followRoom(destruction, room);
  onTestFinished(() => room.connection.close());
  return { ...scene, room, wall, host: new URL(room.connection.transport.ws.url).host };
}

test.skipIf(!redis)('two processes that share a Redis spread their rooms, and either leads to any room', async () => {
  const REDIS_URL = await startRedis();
  const addresses = [
    await startServer('colyseus-server', { REDIS_URL }),
    await startServer('colyseus-server', { REDIS_URL }),
  ];
  const [first, second] = addresses.map((address) => new Client(address));

  const shooter = enter(await first.create('derby'));
  // Each process tells the others of its load once a second.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const stranger = enter(await first.create('derby'));
  expect([shooter.host, stranger.host].sort()).toEqual(addresses.map((address) => new URL(address).host).sort());
  const elsewhere = addresses[0].endsWith(shooter.host) ? second : first;
  const witness = enter(await elsewhere.joinById(shooter.room.roomId));
  expect(witness.host).toBe(shooter.host);

  const players = [shooter, witness, stranger];
  const until = (condition) =>
    expect
      .poll(() => {
        for (const player of players) player.run(6);
        return condition();
      }, PATIENCE)
      .toBe(true);
  await until(() => players.every((player) => netCounters(player).snapshots === 1));
  const whole = stranger.destruction.hash();
  shooter.destruction.impact({ ...SHELL, position: [1.8, 2.4, 4.6] });
  await until(() => witness.wall.state().bodies > 5 && witness.destruction.hash() === shooter.destruction.hash());
  expect(stranger.destruction.hash()).toBe(whole);

  witness.room.send('reset');
  await until(() => players.every(({ destruction }) => destruction.hash() === whole));
});
