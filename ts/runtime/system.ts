import type { Entity } from './entity.js';
import type { Hit } from './hit.js';
import type { Replicator } from './replication.js';
import type { Runtime } from './runtime.js';
import type { Saver } from './saving.js';

/** A feature, as the runtime sees it. The hooks are listed in the order that a step calls them. */
export interface System {
  /** Applies what was queued. New loose bodies join the debris pool here, as records. */
  commit?(): void;
  /** Brings Rapier up to date, after the pool has dropped what is over its cap. */
  flush?(): void;
  /** After the world's step and its collisions, and before any listener. */
  afterStep?(): void;

  /** Queues a hit, and returns the entities in its reach. */
  impact?(hit: Hit): Entity[];
  /** A fingerprint of committed damage. */
  hash?(): string;
  /** Its part in world saves. */
  readonly saver?: Saver;
  /** Its part in replication. */
  readonly replicator?: Replicator;
  /** Called after its entities were disposed and a last `flush`. */
  dispose?(): void;
}

export type SystemClass<T extends System> = new (runtime: Runtime) => T;
