import type { Body } from '../physics/body.js';
import type { Debris, Ending, Quota } from '../runtime/debris-pool.js';
import type { Piece } from './piece.js';

/** Chunks that are still joined. A loose island is one body; a standing one may be tiled over several. */
export class Island implements Debris {
  readonly pieces = new Set<Piece>();
  lifetime: number | undefined;
  quota: Quota | undefined;
  isLocal = false;
  private carrier: Body | undefined;

  constructor(
    /** Rises with the time at which it was made. */
    readonly birth: number,
    /** Whether it reaches the foundation. */
    readonly isStanding: boolean,
    /** Whether it came away from something. */
    readonly isDebris: boolean,
    private readonly onCrumble: (island: Island, ending: Ending) => void,
  ) {}

  /** Kept, since the pool asks again once the pieces have gone. */
  get freezable(): Body | undefined {
    this.carrier ??= this.pieces.values().next().value?.body;
    return this.carrier;
  }

  get hasBonds(): boolean {
    if (this.isStanding || this.pieces.size > 1) return true;
    return (this.pieces.values().next().value?.leaves.length ?? 0) > 1;
  }

  get mass(): number {
    let mass = 0;
    for (const piece of this.pieces) mass += piece.mass;
    return mass;
  }

  crumble(ending: Ending): void {
    this.onCrumble(this, ending);
  }
}
