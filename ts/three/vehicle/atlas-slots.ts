// Who holds which slot of the atlas, and which slots need an upload. Nothing here needs a GPU.

export const NO_SLOT = -1;

export interface Tenant {
  /** Whether it has damage to show. */
  readonly wantsSlot: boolean;
  /** From the camera. Only the order matters. */
  readonly distance: number;
  /** Changes whenever its lattice does. */
  readonly version: number;
  slot: number;
}

export class AtlasSlots<T extends Tenant> {
  queued = 0;
  evicted = 0;
  uploaded = 0;
  private holders: (T | undefined)[] = [];
  /** Of what each slot holds now. */
  private versions: number[] = [];
  private readonly waiting: T[] = [];

  get capacity(): number {
    return this.holders.length;
  }

  get used(): number {
    return this.holders.reduce((sum, holder) => sum + (holder ? 1 : 0), 0);
  }

  /** Empties every slot. Their holders get new ones in the next `assign`. */
  reset(capacity: number): void {
    for (const holder of this.holders) if (holder) this.release(holder);
    this.holders = new Array(capacity).fill(undefined);
    this.versions = new Array(capacity).fill(Number.NaN);
  }

  release(tenant: T): void {
    if (tenant.slot === NO_SLOT) return;
    this.holders[tenant.slot] = undefined;
    tenant.slot = NO_SLOT;
  }

  /** Settles who holds what, and then calls `upload` for each holder whose slot is out of date. */
  assign(tenants: Iterable<T>, upload: (tenant: T) => void): void {
    const { waiting, holders, versions } = this;
    for (const tenant of tenants) {
      if (!tenant.wantsSlot) this.release(tenant);
      else if (tenant.slot === NO_SLOT) waiting.push(tenant);
    }
    this.queued = waiting.length;
    // Nearest first, so that none is let in only to be evicted by the next.
    if (waiting.length > 1 && !this.hasRoomFor(waiting)) waiting.length = 0;
    if (waiting.length > 1) waiting.sort(byDistance);
    for (const tenant of waiting) if (!this.admit(tenant)) break;
    waiting.length = 0;

    for (let slot = 0; slot < holders.length; slot++) {
      const holder = holders[slot];
      if (!holder || versions[slot] === holder.version) continue;
      versions[slot] = holder.version;
      this.uploaded++;
      upload(holder);
    }
  }

  private hasRoomFor(waiting: readonly T[]): boolean {
    let nearest = Infinity;
    for (const { distance } of waiting) nearest = Math.min(nearest, distance);
    return this.holders.some((holder) => !holder || holder.distance > nearest);
  }

  private admit(tenant: T): boolean {
    let slot = this.holders.indexOf(undefined);
    if (slot >= 0) this.queued--;
    else {
      let farthest = tenant;
      for (const holder of this.holders as T[]) if (holder.distance > farthest.distance) farthest = holder;
      if (farthest === tenant) return false;
      slot = farthest.slot;
      this.release(farthest);
      this.evicted++;
    }
    this.holders[slot] = tenant;
    this.versions[slot] = Number.NaN;
    tenant.slot = slot;
    return true;
  }
}

const byDistance = (a: Tenant, b: Tenant): number => a.distance - b.distance;
