// A server and its clients, each with a Rapier world of its own, on a seeded link:
//   const net = createNetwork({ setup: (scene) => scene.destruction.spawn(asset, { id: 'wall' }) });
//   net.server.made.damagePart(…);   `made` is what `setup` returned at that end
//   net.settle();
//   net.expectAgreement();
import { createClient, createServer } from 'spall/net';
import { expect } from 'vitest';
import { Runtime } from '../../ts/runtime/runtime.js';
import { Link, LOSSY, PERFECT } from './link.js';
import { createScene, RAPIER } from './scene.js';

export { LOSSY, PERFECT };

/** Each replicated body of a scene, by its feature, entity and key. */
export function bodiesOf({ destruction }) {
  const { replicators, entities } = Runtime.of(destruction);
  const named = entities.all().filter((entity) => entities.isNamed(entity));
  const rows = replicators.flatMap((replicator) =>
    named
      .filter((entity) => replicator.holds(entity))
      .flatMap((entity) =>
        [...(replicator.bodies?.(entity) ?? [])]
          .filter(([, body]) => !body.isLent && body.live)
          .map(([key, body]) => [`${replicator.feature} ${entity.id} ${key}`, body.live]),
      ),
  );
  return new Map(rows);
}

export const netCounters = ({ destruction }) => destruction.stats().counters.net;

export function createNetwork(options) {
  const {
    setup = () => {},
    clients: count = 2,
    link = LOSSY,
    seed = 1,
    rapier = RAPIER,
    scene: sceneOptions,
  } = options;
  const errors = [];
  const onError = (error) => errors.push(error);
  const server = createScene(rapier, sceneOptions);
  server.made = setup(server, 'server');
  server.net = createServer(server.destruction, { authorize: options.authorize, onError });
  const clients = [];
  let links = 0;

  function connect(client, clientOptions) {
    const { peer, destruction } = client;
    client.down = new Link(link, 1000 * seed + links++, (bytes) => client.net.receive(bytes));
    client.up = new Link(link, 1000 * seed + links++, (bytes) => client.connection.receive(bytes));
    client.connection = server.net.connect(client.down.send, { peer });
    client.net = createClient(destruction, client.up.send, { onError, ...clientOptions });
    clients.push(client);
    return client;
  }

  const network = {
    server,
    /** Those connected: scenes that also have `peer`, `made`, `net`, and the links `up` and `down`. */
    clients,
    /** What any end gave to `onError`. */
    errors,
    /** A new client, or with `scene` one that has left. Other options go to `createClient`. */
    join({ scene, setup: build = setup, ...clientOptions } = {}) {
      if (scene) return connect(scene, clientOptions);
      const client = Object.assign(createScene(rapier, sceneOptions), { peer: `peer ${links / 2}` });
      client.made = build(client, 'client');
      return connect(client, clientOptions);
    },
    /** What is in flight is lost. */
    leave(client) {
      clients.splice(clients.indexOf(client), 1);
      client.connection.dispose();
      client.net.dispose();
    },
    run(steps) {
      for (let step = 0; step < steps; step++) {
        server.destruction.step();
        for (const client of clients) {
          client.down.advance(server.world.timestep);
          client.destruction.step();
          client.up.advance(server.world.timestep);
        }
      }
    },
    /** Runs until the server has been at rest and unchanged for long enough that all has arrived. */
    settle(mostSteps = 3000) {
      for (let [steps, quiet] = [0, 0]; quiet < 5; steps += 10) {
        expect(steps, 'steps until the server is at rest').toBeLessThan(mostSteps);
        const before = server.destruction.hash();
        network.run(10);
        quiet = netCounters(server).moving === 0 && server.destruction.hash() === before ? quiet + 1 : 0;
      }
    },
    /** Equal hashes, the same bodies within 2 cm, no errors, and unless `mayRepair`, no check that failed on the way. */
    expectAgreement({ mayRepair = false } = {}) {
      expect(errors).toEqual([]);
      const expected = bodiesOf(server);
      for (const client of clients) {
        expect(client.destruction.hash(), `the hash of ${client.peer}`).toBe(server.destruction.hash());
        if (!mayRepair) expect(netCounters(client).mismatches, `the failed checks of ${client.peer}`).toBe(0);
        const actual = bodiesOf(client);
        expect([...actual.keys()].sort()).toEqual([...expected.keys()].sort());
        const far = [...expected].filter(([name, body]) => !(gapBetween(body, actual.get(name)) < 0.02));
        expect(
          far.map(([name]) => name),
          `the bodies of ${client.peer} that are out of place`,
        ).toEqual([]);
      }
    },
  };
  for (let index = 0; index < count; index++) network.join();
  return network;
}

/** The farthest apart of their origins, their centers of mass, and points a meter out. */
function gapBetween(a, b) {
  const apart = (p, q) => Math.hypot(p.x - q.x, p.y - q.y, p.z - q.z);
  const [p, q] = [a.rotation(), b.rotation()];
  const angle = 2 * Math.acos(Math.min(1, Math.abs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w)));
  return Math.max(apart(a.translation(), b.translation()), apart(a.worldCom(), b.worldCom()), angle);
}
