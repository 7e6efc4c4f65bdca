// Code that has never run is many times as slow, so a game's first break would be a hitch. The first prop of a level
// has that over with: some small cubes break in worlds of their own, which are then thrown away.
import type { Asset } from './assets/asset.js';
import { fracture } from './assets/fracture.js';
import { vec } from './base/vector.js';
import type { Destruction, DestructionOptions } from './destruction.js';
import type { WorldApi } from './physics/rapier.js';
import type { Runtime } from './runtime/runtime.js';
import type { Prop } from './structure/props/prop.js';
import type { AsProp, SpawnOptions } from './structure/spawn-options.js';

const [PROPS, FRAGMENTS] = [32, 3];
/**
 * The props and the rounds of each act. V8 optimizes a function after about a thousand calls, and starts over when it
 * first meets a disposal or a new world's empty lists, so those come early.
 */
const ACTS = [
  [4, 1],
  [PROPS, 1],
  [PROPS, 2],
  [PROPS, 20],
];
/** Of each prop's fragments one lives, one fades and one is over both caps. All that is for show ends within a round. */
const SETTINGS = {
  'debris.maxLive': PROPS,
  'debris.maxFading': PROPS,
  'debris.fadeTime': 0.02,
  'particles.chipCount': 3,
  'particles.chipLifetime': 0.06,
  'particles.raysPerStep': 4,
};

const CUBE = {
  positions: Float32Array.from({ length: 24 }, (_, at) => (Math.floor(at / 3) >> (at % 3)) & 1),
  indices: Uint16Array.from('021123456576014154263673042246135375', Number),
};

/** What spawns the props of a rehearsal, and draws them. */
export interface Stage {
  spawn(asset: Asset, options: SpawnOptions & AsProp): Prop;
  update?(): void;
  dispose(): void;
}

let hasRehearsed = false;
let hasBeenStaged = false;

/** It runs once, and once more if a stage comes only later. In play it would be a worse hitch than it prevents. */
export function rehearse(
  { physics, settings }: Runtime,
  create: (options: DestructionOptions) => Destruction,
  stageOf?: (destruction: Destruction) => Stage,
): void {
  if (physics.step > 0 || !settings['debris.rehearse'] || (stageOf ? hasBeenStaged : hasRehearsed)) return;
  hasRehearsed = true;
  hasBeenStaged ||= stageOf !== undefined;
  const asset = fracture(CUBE, { pieces: FRAGMENTS });
  for (const [count, rounds] of ACTS) {
    const world = physics.createScratchWorld();
    const destruction = create({ rapier: physics.rapier, world, settings: SETTINGS });
    if (rounds === 1) destruction.on('break', () => {});
    const stage: Stage = stageOf?.(destruction) ?? destruction;
    // Half land too fast, and the rest are broken in the air.
    const props = Array.from({ length: count }, (_, at) =>
      stage.spawn(asset, { position: [2.5 * at, at % 2 ? 2.5 : 0.05, 0.5], prop: { burst: 1.5 } }),
    );
    const step = (): void => {
      destruction.step();
      stage.update?.();
    };
    for (let round = 0; round < rounds; round++) playRound(world, props, step, round === 0);
    stage.dispose();
    destruction.dispose();
    world.free();
  }
  asset.dispose();
}

function playRound({ bodies }: WorldApi, props: readonly Prop[], step: () => void, comesToRest: boolean): void {
  step();
  bodies.forEach((body) => void body.setLinvel(vec(0, -12, 0), true));
  step();
  for (const prop of props) prop.damage(10);
  step();
  if (comesToRest) {
    bodies.forEach((body) => void body.sleep());
    for (let idle = 0; idle < 3; idle++) step();
  }
  for (const prop of props) prop.respawn();
}
