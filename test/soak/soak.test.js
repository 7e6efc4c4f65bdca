// SPALL_SOAK_SEED=7 plays another game.
import { setImmediate as breathe } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { RAPIERS } from '../support/scene.js';
import { STAT_GROUPS } from '../tools/groups.js';
import { CALLS } from './calls.js';
import { census } from './checks.js';
import { handles } from './handles.js';
import { bytesInUse } from './memory.js';
import { EVENTS, Soak } from './soak.js';

const SEED = Number(process.env.SPALL_SOAK_SEED ?? 1);

test.each([
  [100_000, ...RAPIERS[0]],
  [4000, ...RAPIERS[1]],
])(
  '%i steps of random calls on Rapier %s end with no panic, no leak and no NaN',
  async (steps, _, rapier) => {
    const held = () => Object.entries(handles).filter(([name, count]) => count > 0 && name !== 'MesherHandle');
    const before = held();
    const soak = new Soak(rapier, SEED);
    const [rounds, weights] = [[], []];
    const untimed = new Set(STAT_GROUPS);
    while (soak.steps < steps) {
      soak.round();
      if (soak.steps > 15_000 && rounds.length % 8 === 0) weights.push(bytesInUse());
      rounds.push({ counts: census(soak.game) });
      for (const group of untimed)
        if (/: calls [1-9]/.test(soak.game.destruction.command(`stat ${group}`))) untimed.delete(group);
      await breathe();
    }
    soak.dispose();
    expect(held()).toEqual(before);
    if (steps < 100_000) return;

    const idle = [...CALLS.map(({ name }) => name), ...EVENTS, 'contact', 'agreed'].filter((name) => !soak.tally[name]);
    expect(idle).toEqual([]);
    expect([...untimed]).toEqual([]);
    // A leak raises the least that is ever held. A pool or a cache only its most.
    const [early, late] = [rounds.slice(rounds.length / 4, rounds.length / 2), rounds.slice(-rounds.length / 4)];
    const least = (some, name) => Math.min(...some.map(({ counts }) => counts[name] ?? 0));
    const grown = Object.keys(rounds.at(-1).counts).filter((name) => least(late, name) > least(early, name) + 30);
    expect(grown.map((name) => `${name}: ${least(early, name)} to ${least(late, name)}`)).toEqual([]);
    // A graph keeps the room of its largest round, so it grows in a few leaps. A leak grows all the time.
    const rises = weights.filter((bytes, at) => bytes > weights[at - 1] + 4096);
    expect(rises.length, weights.join()).toBeLessThan(weights.length / 4);
    expect(bytesInUse()).toBeLessThan(weights[0]);
  },
  600_000,
);
