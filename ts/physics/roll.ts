import type { Motion } from './motion.js';
import type { RigidBody, WorldApi } from './rapier.js';

/** Of Spall's own fixed bodies, this many are asked in one step whether the game has removed or changed them. */
const ASKED = 32;

/** The world's bodies. They are listed again only when the game's have come or gone, so scenery costs nothing in a step. */
export class Roll {
  /** Spall has borrowed a body, or given one back. */
  isStale = true;
  /** All but Spall's own fixed ones. */
  readonly others: Motion[] = [];
  private readonly scenery: RigidBody[] = [];
  private known = 0;
  private turn = 0;

  constructor(
    private readonly world: WorldApi,
    private readonly motionOf: (rigid: RigidBody) => Motion,
  ) {}

  /** Returns how many of the bodies Spall has a record of. */
  update(): number {
    if (this.isStale || this.hasChanged()) {
      this.isStale = false;
      this.others.length = this.scenery.length = this.known = 0;
      this.world.bodies.forEach(this.list);
    }
    return this.known;
  }

  /** One that Spall has made, or whose type it has changed. */
  add(rigid: RigidBody): void {
    if (!this.isStale) this.list(rigid);
  }

  /** One of Spall's own. */
  remove(rigid: RigidBody): void {
    const { others, scenery } = this;
    const other = others.indexOf(this.motionOf(rigid));
    const fixed = other < 0 ? scenery.lastIndexOf(rigid) : -1;
    if (other >= 0) others.splice(other, 1);
    else if (fixed >= 0) scenery.splice(fixed, 1);
    else return;
    this.known--;
  }

  /** The count alone misses a body that has taken another's place. */
  private hasChanged(): boolean {
    const { others, scenery } = this;
    if (this.world.bodies.len() !== others.length + scenery.length) return true;
    for (const { rigid } of others) if (!rigid.isValid()) return true;
    for (let left = Math.min(ASKED, scenery.length); left > 0; left--) {
      this.turn = (this.turn + 1) % scenery.length;
      if (!scenery[this.turn].isValid() || !scenery[this.turn].isFixed()) return true;
    }
    return false;
  }

  private readonly list = (rigid: RigidBody): void => {
    const motion = this.motionOf(rigid);
    if (motion.body) this.known++;
    if (motion.body?.isLent === false && rigid.isFixed()) this.scenery.push(rigid);
    else this.others.push(motion);
  };
}
