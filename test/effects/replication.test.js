import { glassPane } from 'spall';
import { expect, test } from 'vitest';
import { createNetwork } from '../support/network.js';
import { shardsOf } from './support.js';

test('clients get cracks, breaks and repairs, and shards fly only for those who were there', () => {
  const setup = ({ destruction }) =>
    ['laminated', 'tempered'].map((type, index) =>
      glassPane(destruction, { id: type, type, position: [3 * index, 2, 0] }),
    );
  const net = createNetwork({ setup, clients: 1 });
  const [client] = net.clients;
  const states = ({ made }) => made.map(({ state }) => state);
  net.run(40);
  const breaks = client.record('break');
  expect(client.made[1].shatter().accepted).toBe(false);

  net.server.made[0].hit({ position: [0.2, 2, 1], energy: 100 });
  net.server.made[1].shatter();
  net.run(40);
  const late = net.join();
  net.run(40);
  net.expectAgreement();
  expect([states(client), states(late)]).toEqual(Array(2).fill(['cracked', 'broken']));
  expect(late.made[0].cracks).toEqual(net.server.made[0].cracks);
  expect([breaks.length, shardsOf(client.destruction).length, shardsOf(late.destruction).length]).toEqual([1, 64, 0]);

  for (const pane of net.server.made) pane.repair();
  net.run(40);
  net.expectAgreement();
  expect([states(client), shardsOf(client.destruction)]).toEqual([['intact', 'intact'], []]);
});
