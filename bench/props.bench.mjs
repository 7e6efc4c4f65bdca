// What crates that all break at once, and a long fence that stands, cost Spall in a step.
import RAPIER from '@dimforge/rapier3d-compat';
import { BoxGeometry, Mesh, MeshStandardMaterial, PerspectiveCamera } from 'three';
import { createDestruction, init } from '../dist/index.js';
import { breakableFence, DestructionView } from '../dist/three/index.js';
import { loadObject } from '../test/support/models.js';
import { ASSETS } from '../test/support/shared-assets.js';
import { checkGoal, median, printTable, referenceStep, timeOnce } from './harness.mjs';

const CRATES = 50;
/** The engine goes on optimizing for dozens of rounds, so the first and the last so many are each shown. */
const [ROUNDS, SOME] = [63, 21];
const STEPS = 70;

await Promise.all([init(), RAPIER.init()]);
const camera = new PerspectiveCamera();
const box = (...size) => new Mesh(new BoxGeometry(...size), new MeshStandardMaterial());

function createGame() {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(500, 0.5, 500).setTranslation(0, -0.5, 0));
  const destruction = createDestruction({ rapier: RAPIER, world });
  const view = new DestructionView(destruction);
  /** The milliseconds of each party. */
  const step = () => {
    const before = timeOnce(() => destruction.beforeStep());
    const rapier = timeOnce(() => world.step());
    const spall = before + timeOnce(() => destruction.afterStep());
    return { spall, rapier, view: timeOnce(() => view.update(camera)) };
  };
  return { world, destruction, view, step };
}

/** Each step's median over the rounds, and then the worst step. */
function breakCrates(name, object, options, isThrown = false) {
  const { world, view, step } = createGame();
  const crates = Array.from({ length: CRATES }, (_, at) => {
    const position = [3 * (at % 10), 0.8, 3 * Math.floor(at / 10)];
    const holder = object.clone();
    view.add(holder);
    return view.breakable(holder, { ...options, position, prop: { burst: 2 } });
  });
  const rounds = Array.from({ length: ROUNDS }, () => {
    for (const crate of crates) crate.respawn();
    for (let settling = 0; settling < 45; settling++) step();
    for (const crate of isThrown ? crates : []) {
      const body = world.getRigidBody(Object.values(crate.state().parts)[0]);
      body.setTranslation({ ...body.translation(), y: 0.9 }, true);
      body.setLinvel({ x: 0, y: -12, z: 0 }, true);
    }
    const calls = isThrown ? 0 : timeOnce(() => crates.map((crate) => crate.damage(10)));
    const steps = Array.from({ length: STEPS }, step);
    steps[0].spall += calls;
    if (!crates.every((crate) => crate.isBroken)) throw new Error('Not all crates broke.');
    return steps;
  });
  const worst = (some, costOf) => Math.max(...some[0].map((_, at) => median(some.map((steps) => costOf(steps[at])))));
  const [alone, withView] = [({ spall }) => spall, ({ spall, view }) => spall + view];
  const reference = referenceStep(RAPIER);
  return {
    [`${CRATES} crates`]: name,
    'Worst step': worst(rounds.slice(0, SOME), alone) / reference,
    'With the view': worst(rounds.slice(0, SOME), withView) / reference,
    'With it, in the last rounds': worst(rounds.slice(-SOME), withView) / reference,
    'With it, in round 1': worst(rounds.slice(0, 1), withView) / reference,
  };
}

/** The mean step of a world with a driving car, and with a fence beside its road or none. */
function driveAlong(hasFence) {
  const { world, view, step } = createGame();
  const path = Array.from({ length: 50 }, (_, row) => [-200, 200].map((x) => [row % 2 ? -x : x, 0.5, 4 * row])).flat();
  const units = hasFence ? breakableFence(view, box(2, 1, 0.1), { path, breakOnApproach: true }).count : 0;
  const car = world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic().setTranslation(-190, 0.6, 2).setGravityScale(0).setLinvel(15, 0, 0),
  );
  world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.5, 0.9), car);
  const lap = () => {
    const steps = Array.from({ length: 60 }, step);
    return steps.reduce((sum, { spall, rapier, view }) => sum + spall + rapier + view, 0) / steps.length;
  };
  return { units, lap };
}

const cut = [box(1, 1, 1), { fracture: { pieces: 12 } }];
const crates = [breakCrates('12 cut fragments', ...cut), breakCrates('The same, thrown at the floor', ...cut, true)];
if (ASSETS) {
  const [intact, fragments] = await Promise.all(
    ['intact', 'fragments'].map((one) => loadObject(`meshes/crate-${one}.glb`)),
  );
  crates.push(breakCrates("The artist's, 6 fragments", intact, { fragments }));
}
const [fenced, open] = [driveAlong(true), driveAlong(false)];
const fenceMs = median(Array.from({ length: 21 }, () => fenced.lap() - open.lap()));
const reference = referenceStep(RAPIER);

console.log(`One reference step: ${reference.toFixed(2)} ms. Costs are in reference steps.\n`);
printTable(crates);
for (const cost of ['Worst step', 'With the view']) {
  checkGoal(`${CRATES} crates breaking. ${cost}`, Math.max(...crates.map((row) => row[cost])), { atMost: 0.5 });
}
checkGoal(`${fenced.units} whole fence units, with Rapier's share`, fenceMs / reference, { atMost: 0.02 });
