import { checkOptions, readNumber } from '../base/check.js';
import { KernelLattice } from '../kernel/lattice.js';
import { boxOfColliders } from '../physics/extent.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';
import { Deformable } from './deformable.js';
import { type Profile, readProfile } from './profile.js';

export interface DeformableOptions {
  /** Only a body with an ID is saved. */
  id?: string;
  /** A Rapier body, which stays yours. */
  body: { handle: number };
  profile?: Profile;
  userData?: unknown;
}

export interface AtlasStats {
  /** In use, of `capacity`. */
  slots: number;
  capacity: number;
  queued: number;
  evicted: number;
  uploaded: number;
}

/** Bodies that dent. */
export class VehicleSystem implements System {
  readonly bodies = new Set<Deformable>();
  /** Each view's atlas adds its reader here, and removes it when disposed. */
  readonly atlases = new Set<() => AtlasStats>();
  private readonly deferred: (() => void)[] = [];

  constructor(readonly runtime: Runtime) {}

  add(options: DeformableOptions): Deformable {
    checkOptions('deformable()', options, ['id', 'body', 'profile', 'userData']);
    const { entities, physics } = this.runtime;
    const id = entities.readId(options.id);
    const body = physics.borrow(readNumber('body.handle', options.body?.handle));
    let deformable: Deformable;
    try {
      const plan = readProfile(options.profile ?? {}, () => body.live && boxOfColliders(body.live));
      deformable = new Deformable(this, id, body, plan, new KernelLattice(plan), options.userData);
    } catch (error) {
      physics.forget(body);
      throw error;
    }
    this.bodies.add(deformable);
    entities.add(deformable, options.id !== undefined);
    return deformable;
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
    for (const body of this.bodies) for (const follower of body.followers) follower.flush?.();
  }
}
