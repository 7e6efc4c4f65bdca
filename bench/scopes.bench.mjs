// What scopes cost: off, on, and in a trace, against the same steps with their calls emptied.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init, masonry } from 'spall';
import { deformable } from 'spall/vehicle';
import { Scope } from '../dist/diagnostics/profiler.js';
import { Runtime } from '../dist/runtime/runtime.js';
import { checkGoal, leastOfEach, printTable, race, referenceStep, timeOnce } from './harness.mjs';

await Promise.all([init(), RAPIER.init()]);
const [STEPS, RUNS, CALLS] = [120, 7, 10_000];
const wall = masonry({ rows: 8, columns: 6, size: [3, 1.6, 0.2] });
const { begin, end } = Scope.prototype;

function create(mode) {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const settings = { 'profiler.enabled': mode === 'on', 'collision.deferFrames': 0 };
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  if (mode === 'in a trace') destruction.command('trace start');
  return { world, destruction };
}

/** Six cars run into each other and a brick wall. Returns Spall's own time in each step. */
function crash(mode) {
  Object.assign(Scope.prototype, mode === 'emptied' ? { begin() {}, end() {} } : { begin, end });
  const { world, destruction } = create(mode);
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 0.5, 100).setTranslation(0, -0.5, 0));
  destruction.spawn(wall, { position: [0, 0, -4], anchor: { below: 0.1 }, substance: 'brick' });
  for (let car = 0; car < 6; car++) {
    const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(0.2 * car, 0.7, 5.5 * car);
    const body = world.createRigidBody(desc.setLinvel(0, 0, -12 - 4 * car));
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.9, 0.7, 2.2).setMass(1200), body);
    deformable(destruction, { body });
  }
  const times = Array.from({ length: STEPS }, () => {
    const before = timeOnce(destruction.beforeStep);
    world.step();
    return before + timeOnce(destruction.afterStep);
  });
  const calls = Object.values(destruction.stats().scopes).reduce((sum, scope) => sum + scope.calls, 0);
  destruction.dispose();
  world.free();
  return { times, calls };
}

const MODES = ['off', 'on', 'in a trace'];
const pairs = race(
  MODES.map((mode) => {
    const scope = Runtime.of(create(mode).destruction).profiler.scope('bench.empty');
    return () => {
      for (let call = 0; call < CALLS; call++) {
        scope.begin();
        scope.end();
      }
    };
  }),
).map((milliseconds) => milliseconds / CALLS);

// The same case twice shows the noise.
const CASES = ['emptied', ...MODES, 'emptied'];
const runs = Array.from({ length: RUNS }, () => CASES.map(crash));
const means = CASES.map((_, at) => leastOfEach(runs.map((run) => run[at].times)).reduce((sum, ms) => sum + ms) / STEPS);
const callsInStep = runs[0][CASES.indexOf('on')].calls / STEPS;
printTable(
  CASES.map((mode, at) => ({
    scopes: mode,
    'ns a scope': MODES.includes(mode) ? 1e6 * pairs[at - 1] : '',
    'ms a step': means[at],
    'over the first': means[at] / means[0],
  })),
);
console.log(
  `A step has ${callsInStep.toFixed(0)} scopes. The reference step is ${referenceStep(RAPIER).toFixed(1)} ms.`,
);
checkGoal("Scopes that are off, as a share of Spall's own step", (callsInStep * pairs[0]) / means[0], {
  atMost: 0.002,
});
