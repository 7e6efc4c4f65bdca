import type { Counters } from '../diagnostics/profiler.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Part } from './parts/part.js';
import type { Report } from './report.js';

/** Something that keeps up with one body's lattice, as its collision blocks do. */
export interface Follower {
  /** In a commit, once nodes have moved. Scratches do not count. */
  changed?(): void;
  /** In a commit, once the lattice has been cleared. A restore calls this and then `changed`. */
  repaired?(isRestore: boolean): void;
  /** In a commit, for each report. `moved` is the farthest that a node went. */
  struck?(report: Report, moved: number): void;
  /** After a step, for each collision that could hurt the body. It may only queue, with `Inbox.afterCollision`. */
  collided?(collision: Collision<ColliderOwner>, side: 0 | 1): void;
  /** In a commit, when a torn part leaves the world. */
  partLost?(part: Part): void;
  /** At the call to `dispose`, or when the game has removed the body. `VehicleSystem.defer` reaches the next flush. */
  dispose?(): void;
  /** For the body's line of stats. */
  counters?(): Counters;
}
