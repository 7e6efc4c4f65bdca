import { setImmediate as breathe } from 'node:timers/promises';
import { test } from 'vitest';
import { RAPIERS } from '../support/scene.js';
import { handles } from './handles.js';
import { Soak } from './soak.js';
import { census } from './checks.js';

for (const seed of (process.env.SEEDS ?? '1').split(',').map(Number))
test(`seed ${seed}`, async () => {
  const soak = new Soak(RAPIERS[seed % 4 === 0 ? 1 : 0][1], seed);
  const t = process.cpuUsage(); let n = 0;
  while (soak.steps < Number(process.env.STEPS ?? 10000)) {
    soak.round();
    if (process.env.V && ++n % 20 === 0) console.log(soak.steps, JSON.stringify(handles), soak.game.destruction.stats().memoryBytes, soak.game.buffers.held.size, JSON.stringify(Object.entries(census(soak.game)).filter(([,c])=>c>25)));
    await breathe();
  }
  soak.dispose();
  console.log(seed, process.cpuUsage(t).user/1e6, JSON.stringify(handles), process.env.V ? JSON.stringify(soak.tally):'');
}, 900000);
