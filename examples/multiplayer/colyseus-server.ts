// The derby's server. With REDIS_URL set, any number of these processes share their rooms.
import { type Client, Room, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'spall';
import { serveRoom } from 'spall/net';
import { CARS } from './arena.js';
import { Match } from './match.js';

const clamp = (value: unknown): number => Math.max(-1, Math.min(1, Number(value) || 0));

class DerbyRoom extends Room {
  override maxClients = CARS.length;
  private readonly match = new Match(CARS.length);
  /** The session that drives each car. */
  private readonly drivers: (string | undefined)[] = CARS.map(() => undefined);

  override onCreate(): void {
    const { match, drivers } = this;
    serveRoom(this, match.server);
    this.setSimulationInterval((milliseconds) => match.advance(milliseconds / 1000));

    // The cars' bodies are the game's own, so the game sends where they are. Spall sends their dents.
    this.clock.setInterval(() => this.broadcast('cars', { drivers, stances: match.cars.map((car) => car.stance) }), 33);
    this.onMessage('drive', ({ sessionId }, controls) => {
      const car = match.cars[drivers.indexOf(sessionId)];
      if (car) car.controls = { throttle: clamp(controls?.throttle), steering: clamp(controls?.steering) };
    });
    this.onMessage('reset', () => match.reset());
  }

  override onJoin({ sessionId }: Client): void {
    this.drivers[this.drivers.indexOf(undefined)] = sessionId;
  }

  override onLeave({ sessionId }: Client): void {
    const seat = this.drivers.indexOf(sessionId);
    this.drivers[seat] = undefined;
    this.match.cars[seat].controls = { throttle: 0, steering: 0 };
  }

  override onDispose(): void {
    this.match.dispose();
  }
}

const { HOST = '127.0.0.1', PORT = '2567', REDIS_URL, PUBLIC_ADDRESS = `${HOST}:${PORT}` } = process.env;
await Promise.all([init(), RAPIER.init()]);
const server = new Server({
  greet: false,
  // A page that is compiling its shaders answers no ping for a while.
  transport: new WebSocketTransport({ pingMaxRetries: 20 }),
  ...(REDIS_URL && {
    presence: new RedisPresence(REDIS_URL),
    driver: new RedisDriver(REDIS_URL),
    publicAddress: PUBLIC_ADDRESS,
  }),
});
server.define('derby', DerbyRoom);
await server.listen(Number(PORT), HOST);
console.log(`Colyseus is listening on ${HOST}:${PORT}.`);
