import { checkOptions, invalid, readNumber } from '../base/check.js';
import type { Scope } from '../diagnostics/profiler.js';
import { KernelLattice } from '../kernel/vehicle/lattice.js';
import { boxOfColliders } from '../physics/extent.js';
import type { Collider } from '../physics/rapier.js';
import type { Entity } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import type { Replicator } from '../runtime/replication.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';
import type { Ignorable } from './api.js';
import { Deformable } from './deformable.js';
import { queueImpact } from './impacts.js';
import { type Profile, readProfile } from './profile.js';
import { dentReplicator } from './replica.js';
import { DentSaver } from './saving.js';
import { type AtlasStats, atlasCounters, atlasLine } from './stats.js';

export interface DeformableOptions {
  /** Only a body with an ID is saved. */
  id?: string;
  /** A Rapier body, which stays yours. */
  body: { handle: number };
  profile?: Profile;
  /** Bodies, colliders and entities that leave no mark on it. */
  ignore?: Ignorable[];
  userData?: unknown;
}

export type { AtlasStats };

export const DEFORMABLE_OPTIONS = ['id', 'body', 'profile', 'ignore', 'userData'] as const;

/** Bodies that dent. */
export class VehicleSystem implements System {
  readonly bodies = new Set<Deformable>();
  /** Each view's atlas adds its reader here, and removes it when disposed. */
  readonly atlases = new Set<() => AtlasStats>();
  readonly saver = new DentSaver(this);
  readonly replicator: Replicator = dentReplicator(this);
  readonly scopes: Record<'hit' | 'touches' | 'reports' | 'lattice', Scope>;
  /** Simulated seconds. */
  time = 0;
  /** Bodies ever made. */
  made = 0;
  /** Those that may have moved in the last step. */
  readonly moved: Deformable[] = [];
  private wasLinked = false;
  private readonly deferred: (() => void)[] = [];

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.scopes = {
      hit: profiler.scope('dents.hit'),
      touches: profiler.scope('dents.touches'),
      reports: profiler.scope('dents.reports'),
      lattice: profiler.scope('dents.lattice'),
    };
    profiler.addCounters('dents', () => atlasCounters(this.atlases));
    profiler.wordings.set('dents', atlasLine);
  }

  add(options: DeformableOptions): Deformable {
    checkOptions('deformable()', options, DEFORMABLE_OPTIONS);
    const { entities, physics } = this.runtime;
    const id = entities.readId(options.id);
    const { ignore = [] } = options;
    if (!Array.isArray(ignore)) throw invalid('ignore', 'an array', ignore);
    const ignored = Array.from(ignore, (other, index) => this.readIgnorable(`ignore[${index}]`, other));
    const body = physics.borrow(readNumber('body.handle', options.body?.handle));
    let deformable: Deformable;
    try {
      const plan = readProfile(options.profile ?? {}, () => body.live && boxOfColliders(body.live));
      deformable = new Deformable(this, id, body, plan, new KernelLattice(plan), options.userData);
    } catch (error) {
      physics.forget(body);
      throw error;
    }
    for (const other of ignored) deformable.skin.ignored.add(other);
    this.made++;
    this.bodies.add(deformable);
    entities.add(deformable, options.id !== undefined);
    return deformable;
  }

  /** Rapier keeps one object for each body and collider, which unlike a handle never comes to mean another. */
  readIgnorable(name: string, other: Ignorable): object {
    const isRapiers = typeof (other as Partial<Collider>)?.isValid === 'function';
    if (isRapiers || typeof (other as Partial<Entity>)?.kind === 'string') return other;
    throw invalid(name, 'a Rapier body, a Rapier collider or an entity', other);
  }

  /** The one that a collider belongs to, if any. */
  bodyOf(collider: Collider): Deformable | undefined {
    const owner = this.runtime.physics.owners.get(collider);
    return owner instanceof Deformable ? owner : undefined;
  }

  remove(deformable: Deformable): void {
    this.bodies.delete(deformable);
    this.runtime.entities.remove(deformable);
    this.runtime.physics.forget(deformable.body);
  }

  /** Runs `work` at the start of the next flush, where Rapier may be changed. The world may have been freed by then. */
  defer(work: () => void): void {
    this.deferred.push(work);
  }

  commit(): void {
    for (const body of this.bodies) body.commit();
  }

  flush(): void {
    if (this.deferred.length > 0) for (const work of this.deferred.splice(0)) work();
    const isLinked = this.runtime.link !== undefined;
    for (const body of this.bodies) {
      body.blocks.flush();
      if (isLinked || this.wasLinked) body.replica.flush();
    }
    this.wasLinked = isLinked;
  }

  afterStep(): void {
    const { step, world } = this.runtime.physics;
    this.time += world.timestep;
    let count = 0;
    for (const car of this.bodies) {
      if (car.body.movedAt !== step) continue;
      this.moved[count++] = car;
      car.afterMove();
    }
    this.moved.length = count;
  }

  impact(hit: Hit): Entity[] {
    return this.runtime.physics.isFreed ? [] : queueImpact(this.bodies, hit);
  }

  hash(): string {
    const { entities } = this.runtime;
    const marks = [...this.bodies].map((body) => `${entities.isNamed(body) ? body.id : ''}:${body.lattice.hash()};`);
    return marks.sort().join('');
  }
}
