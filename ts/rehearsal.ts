// Code that has never run is many times as slow, so a game's first break would be a hitch. The first prop of a level
// has that over with: some small cubes break in a world of their own, which is then thrown away.
import type { Asset } from './assets/asset.js';
import { fracture } from './assets/fracture.js';
import type { Destruction, DestructionOptions } from './destruction.js';
import type { Runtime } from './runtime/runtime.js';
import type { Prop } from './structure/props/prop.js';
import type { AsProp, SpawnOptions } from './structure/spawn-options.js';

/** Their fragments pass the caps on those that live and that fade. */
const [PROPS, FRAGMENTS] = [32, 8];
const ROUNDS = 6;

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
  const world = physics.createScratchWorld();
  const destruction = create({ rapier: physics.rapier, world });
  const stage: Stage = stageOf?.(destruction) ?? destruction;
  const asset = fracture(CUBE, { pieces: FRAGMENTS });
  const step = (): void => {
    destruction.step();
    stage.update?.();
  };
  destruction.on('break', () => {});
  // Every fourth lands too fast in its second step. The rest are broken in the air.
  const props = Array.from({ length: PROPS }, (_, at) =>
    stage.spawn(asset, { position: [2.5 * at, at % 4 ? 2.5 : 0.004, 0.5], prop: { burst: 1.5, breakSpeed: 0.1 } }),
  );
  for (let round = 0; round < ROUNDS; round++) {
    step();
    step();
    for (const prop of props) prop.damage(10);
    step();
    for (const prop of props) prop.respawn();
  }
  for (const made of [stage, destruction, asset]) made.dispose();
  world.free();
}
