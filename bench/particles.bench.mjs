// What 10,000 particles cost, stepped and drawn, against the reference step.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, emitParticles, glassPane, init } from 'spall';
import { bindGlass, DestructionView } from 'spall/three';
import { PerspectiveCamera } from 'three';
import { checkGoal, median, printTable, referenceStep, timeOnce } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);

const [STEPS, ROUNDS] = [120, 5];

/** Each step's median over the rounds, which do the same work. The yard has 100 pillars to bounce off. */
function measure(act) {
  const steps = Array.from({ length: STEPS }, () => ({ times: [], particles: 0 }));
  let drawCalls = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    world.createCollider(RAPIER.ColliderDesc.cuboid(50, 0.5, 50).setTranslation(0, -0.5, 0));
    for (let pillar = 0; pillar < 100; pillar++) {
      const [x, z] = [pillar % 10, Math.floor(pillar / 10)].map((slot) => 2 * slot - 9);
      world.createCollider(RAPIER.ColliderDesc.cuboid(0.3, 1, 0.3).setTranslation(x, 1, z));
    }
    const destruction = createDestruction({ rapier: RAPIER, world });
    const [view, camera] = [new DestructionView(destruction), new PerspectiveCamera().translateZ(20)];
    destruction.step();
    for (let step = 0; step < STEPS; step++) {
      let time = timeOnce(() => {
        act(destruction, step, view);
        destruction.beforeStep();
      });
      world.step();
      time += timeOnce(() => {
        destruction.afterStep();
        view.update(camera);
      });
      const { debris, glass } = destruction.stats().counters;
      steps[step].times.push(time);
      steps[step].particles = debris.chips + debris.crumbs + debris.dust + (glass?.shards ?? 0);
      drawCalls = Math.max(drawCalls, view.children.filter((child) => child.visible).length);
    }
    view.dispose();
    destruction.dispose();
    world.free();
  }
  const particles = Math.max(...steps.map((step) => step.particles));
  // Steps with fewer particles would flatter the mean.
  const full = steps.filter((step) => step.particles === particles).map(({ times }) => median(times));
  const mean = full.reduce((sum, time) => sum + time, 0) / full.length;
  return { particles, drawCalls, mean, worst: Math.max(...steps.map(({ times }) => median(times))) };
}

const burst = (destruction, index, options) =>
  emitParticles(destruction, {
    kind: 'crumb',
    position: [4 * (index % 5) - 8, 1.5, 4 * (index % 4) - 6],
    radius: 0.3,
    speed: 4,
    count: 500,
    ...options,
  });

const cases = {
  '20 bursts at once, until they lie still': (destruction, step) => {
    for (let index = 0; step === 0 && index < 20; index++) burst(destruction, index);
  },
  'A fountain, with all in the air': (destruction, step) =>
    burst(destruction, step, { count: 250, direction: [0, 1, 0] }),
  'Dust at its cap': (destruction, step) => burst(destruction, step, { kind: 'dust', count: 8 }),
  'Eight panes of tempered glass': (destruction, step, view) => {
    for (let index = 0; step === 0 && index < 8; index++) {
      const pane = glassPane(destruction, { size: [1.5, 2], position: [2 * index - 8, 1.2, 0] });
      bindGlass(view, pane, { teeth: false });
      pane.shatter();
    }
  },
};

const reference = referenceStep(RAPIER);
const rows = Object.entries(cases).map(([name, act]) => {
  const { particles, drawCalls, mean, worst } = measure(act);
  return {
    case: name,
    particles,
    'draw calls': drawCalls,
    'mean, % of a reference step': (100 * mean) / reference,
    'worst, %': (100 * worst) / reference,
  };
});
console.log(`The reference step takes ${reference.toFixed(1)} ms.\n`);
printTable(rows);
if (rows.slice(0, 2).some(({ particles }) => particles < 10_000)) throw new Error('Too few particles flew.');
checkGoal('10,000 particles, % of a reference step', rows[0]['mean, % of a reference step'], { atMost: 10 });
checkGoal('10,000 particles in the air, % of a reference step', rows[1]['mean, % of a reference step'], {
  atMost: 10,
});
checkGoal('Draw calls for them', rows[0]['draw calls'], { atMost: 3 });
