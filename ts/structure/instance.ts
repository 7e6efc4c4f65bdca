import { disposedError } from '../base/error.js';
import type { KernelAsset, Measure } from '../kernel/asset.js';
import type { Body } from '../physics/body.js';
import type { Loan } from '../physics/loan.js';
import type { Entity } from '../runtime/entity.js';
import type { Piece } from './piece.js';
import { ScaledHulls } from './scaled-hulls.js';
import type { SpawnPlan } from './spawn-options.js';
import type { StructureSystem } from './system.js';

export interface DestructibleState {
  /** `unattached` until its first step, `queued` while a hit waits for the next, and then how that went. */
  status: 'unattached' | 'ready' | 'queued' | 'applied' | 'failed';
  error?: string;
  /** Rises with each committed batch of hits. */
  revision: number;
  bodies: number;
  /** Each leaf that is still present, to its Rapier body's handle. */
  parts: Record<string, number>;
}

/** One instance of an asset in the world. */
export interface Destructible extends Entity {
  state(): DestructibleState;
}

export class Instance implements Destructible {
  readonly kind = 'destructible';
  readonly pieces = new Set<Piece>();
  /** For each leaf. Undefined once it is gone. */
  readonly pieceOf: (Piece | undefined)[];
  readonly hulls: ScaledHulls;
  /** The width of an average chunk, and the joules to break an average bond. */
  readonly typical: { width: number; bondJoules: number };
  density: number;
  lentBody: Body | undefined;
  loan: Loan | undefined;
  status: DestructibleState['status'] = 'unattached';
  revision = 0;
  /** Rises whenever chunks change pieces or leave. */
  layoutVersion = 0;
  isIntact = true;
  isDisposed = false;

  constructor(
    readonly system: StructureSystem,
    readonly id: string,
    /** Its number in the graph. */
    readonly index: number,
    readonly asset: KernelAsset,
    readonly plan: SpawnPlan,
    public userData: unknown,
  ) {
    this.pieceOf = new Array(asset.leaves.length).fill(undefined);
    this.hulls = ScaledHulls.of(asset, plan.scale);
    this.density = plan.substance.density;
    const { scale, strength } = plan;
    const growth = Math.cbrt(Math.abs(scale.x * scale.y * scale.z));
    const { width, bondArea } = asset.typical;
    const bondJoules = (strength.bondHealth ?? 1) * (strength.joules + strength.joulesPerArea * bondArea * growth ** 2);
    this.typical = { width: width * growth, bondJoules };
  }

  measure(leaves: Uint32Array): Measure {
    return this.asset.measure(leaves, this.plan.scale, this.plan.substance.density);
  }

  state(): DestructibleState {
    if (this.isDisposed) throw disposedError('This destructible');
    const { physics } = this.system.runtime;
    const parts: [string, number][] = [];
    for (const [leaf, piece] of this.pieceOf.entries()) {
      const rigid = this.status === 'unattached' || physics.isFreed ? undefined : piece?.body.live;
      if (rigid) parts.push([this.asset.leaf(leaf).id, rigid.handle]);
    }
    const bodies = new Set(parts.map(([, handle]) => handle)).size;
    return { status: this.status, revision: this.revision, bodies, parts: Object.fromEntries(parts) };
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.system.remove(this);
  }
}
