import type { Scope } from '../../diagnostics/profiler.js';
import type { Entity } from '../../runtime/entity.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import type { Deformable } from '../deformable.js';
import type { Dirt } from './dirt.js';
import { DirtReplicator } from './replication.js';
import { DirtSaver } from './saving.js';

export const isCar = (entity: Entity | undefined): entity is Deformable => entity?.kind === 'deformable';

/** Commits the bodies' dirt. One that is clean or stands still costs nothing. */
export class DirtSystem implements System {
  /** Those that have a grid. */
  readonly dirty = new Set<Dirt>();
  /** Those with something to commit or to tell. */
  readonly busy = new Set<Dirt>();
  readonly saver: DirtSaver;
  readonly replicator = new DirtReplicator();
  updates = 0;
  private time = 0;
  private readonly scope: Scope;

  constructor(readonly runtime: Runtime) {
    this.saver = new DirtSaver(runtime.entities);
    this.scope = runtime.profiler.scope('dirt.update');
    runtime.profiler.addCounters('dirt', () => ({ grids: this.dirty.size, updates: this.updates }));
  }

  commit(): void {
    if (this.busy.size === 0) return;
    this.scope.begin();
    for (const dirt of this.busy) if (!dirt.commit(this.time)) this.busy.delete(dirt);
    this.scope.end();
  }

  afterStep(): void {
    this.time += this.runtime.physics.world.timestep;
  }

  hash(): string {
    const { entities } = this.runtime;
    const marks = [...this.dirty].map(
      ({ car, grid }) => `dirt ${entities.isNamed(car) ? car.id : ''}:${grid?.hash()};`,
    );
    return marks.sort().join('');
  }
}
