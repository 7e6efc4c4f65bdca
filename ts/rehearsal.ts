// Code that has never run is several times as slow, so a game's first break would be a hitch. The first prop to be
// spawned has that over with: copies of it break in a world of their own, which is then thrown away.
import { type Asset, SharedAsset } from './assets/asset.js';
import type { Destruction, DestructionOptions } from './destruction.js';
import type { Physics } from './physics/physics.js';
import type { Prop } from './structure/props/prop.js';

/** Enough to pass the caps on fragments that live and that fade. */
const FRAGMENTS = 240;
const MOST_IN_PROP = 120;
const ROUNDS = 3;

/** What else takes part. */
export interface Audience {
  watch(prop: Prop): void;
  update(): void;
  dispose(): void;
}

let hasRehearsed = false;
let hasHadAudience = false;

/** It runs once, and once more if an audience comes only later. */
export function rehearse(
  physics: Physics<unknown>,
  asset: Asset,
  create: (options: DestructionOptions) => Destruction,
  seat?: (destruction: Destruction) => Audience,
): void {
  const { length } = SharedAsset.kernelOf(asset).leaves;
  if ((seat ? hasHadAudience : hasRehearsed) || length < 2 || length > MOST_IN_PROP) return;
  hasRehearsed = true;
  hasHadAudience ||= seat !== undefined;
  const world = physics.createScratchWorld();
  const destruction = create({ rapier: physics.rapier, world });
  const audience = seat?.(destruction);
  const step = (): void => {
    destruction.step();
    audience?.update();
  };
  try {
    const props = Array.from({ length: Math.min(32, FRAGMENTS / length) }, (_, at) => {
      const prop = destruction.spawn(asset, {
        position: [2.5 * at, 0.5, 0.5],
        body: 'dynamic',
        prop: { burst: 1.5 },
        collisionGroups: 0,
      });
      audience?.watch(prop);
      return prop;
    });
    for (let round = 0; round < ROUNDS; round++) {
      step();
      for (const prop of props) prop.damage(prop.health);
      step();
      for (const prop of props) prop.respawn();
    }
  } finally {
    audience?.dispose();
    destruction.dispose();
    world.free();
  }
}
