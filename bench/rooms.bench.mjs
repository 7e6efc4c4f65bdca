// How many rooms of the multiplayer example one core holds: the processor time of its real server, with real sockets.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'colyseus.js';
import { Reader, Writer } from '../dist/base/bytes.js';
import { begin, Kind, seal } from '../dist/net/wire/envelope.js';
import { writeNote } from '../dist/net/wire/notes.js';
import { startOnFreePort } from '../scripts/multiplayer.mjs';
import { range, seeded } from '../test/support/random.js';
import { printTable } from './harness.mjs';

const PLAYERS = 4;
const SHELL = { radius: 1.3, energy: 60_000, impulse: 4000 };

if (process.platform !== 'linux') {
  console.log("Skipped: it reads another process's time from /proc.");
  process.exit();
}

const { child: server, address } = await startOnFreePort('colyseus-server');

/** Of all its threads, in seconds. */
function serverTime() {
  const fields = readFileSync(`/proc/${server.pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** It has no world, so that it takes no processor time from the server. */
async function join() {
  const room = await new Client(address).joinOrCreate('derby');
  const player = { room, bytes: 0, time: 0, sequence: 0 };
  room.onMessage('cars', () => {});
  room.onMessage('spall', (message) => {
    player.bytes += message.length;
    player.time = new Reader(message.subarray(4)).whole() / 1000;
  });
  player.tell = (...notes) => {
    const writer = begin(new Writer(), Kind.notes)
      .fixed(0, 2)
      .whole(player.sequence++);
    for (const note of notes) writer.raw(writeNote(note));
    room.sendBytes('spall', seal(writer));
  };
  player.tell();
  return player;
}

const players = [];
for (const _ of range(PLAYERS)) players.push(await join());
const random = seeded(1);

/** By the room's own clock, which on a busy machine falls behind. */
async function waitUntil(time) {
  while (players[0].time < time) await sleep(20);
}

async function measure(play, seconds) {
  await waitUntil(players[0].time + 0.01);
  const [spent, { time, bytes }] = [serverTime(), players[0]];
  for (const round of range(2 * seconds)) {
    play(players[round % PLAYERS], round);
    await waitUntil(time + (round + 1) / 2);
  }
  const elapsed = players[0].time - time;
  const load = (serverTime() - spent) / elapsed;
  const kilobits = (players[0].bytes - bytes) / 125 / elapsed;
  return { 'share of a core': load, 'rooms on a core': Math.floor(1 / load), 'kbit/s': kilobits };
}

function brawl({ room, tell }, round) {
  room.send('drive', { throttle: random() < 0.8 ? 1 : -1, steering: 2 * random() - 1 });
  const position = round % 2 ? [1.8, 3 * random(), 1.2 + 7 * random()] : [1.3, 3 * random(), -7 + 5 * random()];
  tell({ type: 'request', hit: { ...SHELL, position } });
}

const reset = () => {
  for (const { room } of players) room.send('drive', {});
  players[0].room.send('reset');
  return waitUntil(players[0].time + 2);
};

// The first brawl only warms up.
await measure(brawl, 8);
await reset();
const quiet = await measure(() => {}, 5);
const busy = await measure(brawl, 10);
printTable([
  { room: 'Four players, parked', ...quiet },
  { room: 'Four driving, and two shells a second', ...busy },
]);
process.exit();
