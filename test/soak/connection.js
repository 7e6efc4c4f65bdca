import { createClient, createServer } from 'spall/net';
import { Link, LOSSY } from '../support/link.js';

/** Makes one end the server of the other, over a lossy link. `planOf` tells the client how to make what it lacks. */
export function connect(game, client, planOf, seed) {
  const errors = [];
  const onError = (error) => errors.push(error);
  const server = createServer(game.destruction, { authorize: () => true, onError });
  const onMissing = (id) => {
    const plan = planOf(id.split('/')[0]);
    client.remove(plan);
    client.add(plan);
  };
  let [up, down, near, far] = [];
  function rejoin() {
    near?.dispose();
    far?.dispose();
    down = new Link(LOSSY, seed, (bytes) => far.receive(bytes));
    up = new Link(LOSSY, seed + 1, (bytes) => near.receive(bytes));
    near = server.connect(down.send, { peer: 'player' });
    far = createClient(client.destruction, up.send, { onError, onMissing });
  }
  rejoin();
  return {
    server,
    rejoin,
    step(alpha) {
      down.advance(game.world.timestep);
      client.step(alpha);
      up.advance(game.world.timestep);
      if (errors.length > 0) throw errors[0];
    },
    dispose() {
      for (const end of [near, far, server]) end.dispose();
    },
  };
}
