import type { Vec3 } from '../base/vector.js';
import type { Settings } from '../settings/definitions.js';
import type { DebrisPool } from './debris-pool.js';
import type { Viewers } from './viewers.js';

const COARSEST = 3;

/** How coarsely things break. It reads only inputs to the step, since the answer changes the hash. */
export class Detail {
  /** Hits that were committed above level 0, ever. */
  coarseHits = 0;

  constructor(
    private readonly settings: Readonly<Settings>,
    private readonly viewers: Viewers,
    private readonly debris: DebrisPool,
  ) {}

  /** The level for a blow that is being committed. */
  take(position: Vec3): number {
    const level = this.levelAt(position);
    if (level > 0) this.coarseHits++;
    return level;
  }

  /** 0 is full detail. One more for each doubling of the distance, and one when the pool is crowded. */
  levelAt(position: Vec3): number {
    const { settings, viewers, debris } = this;
    const crowd =
      settings['lod.crowding'] * Math.min(settings['debris.maxBodies'], settings['lod.maxMoving'] || Infinity);
    let level = crowd > 0 && debris.count - debris.freezer.count >= crowd ? 1 : 0;
    const near = settings['lod.distance'];
    if (near === 0 || viewers.given.length === 0) return level;
    for (let away = viewers.distanceTo(position); away > near && level < COARSEST; away /= 2) level++;
    return level;
  }
}
