// The steady loads on structures under stress: what rests on them and, on loose ones, what they rest on and their spin.
import { unrotate } from '../../base/pose.js';
import { distance, dot, length, normalize, times, type Vec3, vec } from '../../base/vector.js';
import type { KernelStress, Wrench } from '../../kernel/stress.js';
import { readFooting } from '../../physics/footing.js';
import type { Collider, RigidBody } from '../../physics/rapier.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Instance } from '../instance.js';
import { Piece } from '../piece.js';
import { addForce, noLoad, type Spot, spotOn } from './spot.js';

/** Steps between two sums of the weights, and the same while things break. */
const [INTERVAL, BUSY_INTERVAL] = [4, 16];
/** A load that changes by less than this share is not worth a new answer. */
const LEAST_CHANGE = 0.005;
/** In m/s², at the rim of what spins. */
const LEAST_WHIRL = 2;

/** A body as it was last read. */
interface Rest {
  /** With its gravity scale. */
  readonly mass: number;
  readonly feet: { share: number; on: RigidBody | null; spots: Spot[] }[];
  readonly hangers: readonly RigidBody[];
  /** While weights are summed: who stands on it with what share, and the mass that it passes on. */
  readonly above: [Rest, number][];
  total: number | undefined;
}

type Loads = Map<Instance, Map<number, Wrench>>;

export class Burdens {
  readonly rests = new Map<RigidBody, Rest>();
  /** Whether weights must be summed again. */
  isStale = false;
  /** Bodies that have moved since they were read, in their turn. */
  private readonly unread = new Set<RigidBody>();
  private readonly spins = new WeakMap<RigidBody, Vec3>();
  private sent: Loads = new Map();

  constructor(
    private readonly runtime: Runtime,
    private readonly kernel: KernelStress,
    private readonly bears: (instance: Instance) => boolean,
    /** Whether a body here could weigh on a structure. */
    private readonly isNear: (point: Vec3) => boolean,
  ) {}

  /** Returns about how many contacts it read. */
  update(): number {
    const { physics, settings } = this.runtime;
    for (const { rigid } of physics.moved) this.unread.add(rigid);
    const work = this.unread.size > 0 ? this.readSome(settings['stress.contactsPerStep'] * physics.leisure) : 0;
    if (physics.step % (physics.leisure < 1 ? BUSY_INTERVAL : INTERVAL) !== 0) return work;
    this.rests.forEach(this.forgetIfGone);
    if (this.isStale) this.send(this.sum());
    this.isStale = false;
    return work;
  }

  /** The solver no longer knows the instance, nor any load on it. */
  remove(instance: Instance): void {
    if (this.sent.delete(instance)) this.isStale = true;
  }

  private readonly forgetIfGone = (_: Rest, rigid: RigidBody): void => {
    if (!rigid.isValid() || !rigid.isEnabled() || !this.hasWeight(rigid)) this.forget(rigid);
  };

  private hasWeight(rigid: RigidBody): boolean {
    return rigid.isDynamic() || this.runtime.physics.motionOf(rigid).body?.isFrozen === true;
  }

  private forget(rigid: RigidBody): void {
    if (this.rests.delete(rigid)) this.isStale = true;
  }

  private readSome(budget: number): number {
    let work = 0;
    for (const rigid of this.unread) {
      if (work >= budget) break;
      this.unread.delete(rigid);
      work += rigid.isValid() ? this.read(rigid) : 0;
    }
    return work;
  }

  /** Returns the work that it took. */
  private read(rigid: RigidBody): number {
    const { physics } = this.runtime;
    const own = rigid.numColliders() > 0 ? this.pieceOf(rigid.collider(rigid.numColliders() - 1)) : undefined;
    if (own) this.noteSpin(rigid, own);
    this.forget(rigid);
    if (!this.hasWeight(rigid) || !(own || this.isNear(rigid.worldCom()))) return 0.1;
    const down = normalize(physics.world.gravity);
    const up = times(down, -1);
    const { feet, hangers, work } = readFooting(physics, rigid, up);
    if (feet.length + hangers.length === 0) return 1 + work;
    const placed = feet.map(({ point, share, own, ground }) => {
      const spots = [this.spotOn(ground, point, down), own && this.spotOn(own, point, up)];
      return { share, on: ground.parent(), spots: spots.filter((spot) => spot !== undefined) };
    });
    this.rests.set(rigid, { mass: rigid.mass() * rigid.gravityScale(), feet: placed, hangers, above: [], total: 0 });
    this.isStale = true;
    return 1 + work + feet.length / 2;
  }

  /** The piece that a collider stands for, if it has bonds under stress. */
  private pieceOf(collider: Collider): Piece | undefined {
    const owner = this.runtime.physics.owners.get(collider);
    return owner instanceof Piece && this.bears(owner.entity) && owner.island.hasBonds ? owner : undefined;
  }

  private spotOn(collider: Collider, point: Vec3, direction: Vec3): Spot | undefined {
    const piece = this.pieceOf(collider);
    return piece && spotOn(piece.represented, point, direction);
  }

  private noteSpin(rigid: RigidBody, piece: Piece): void {
    if (piece.island.isStanding) return;
    const [spin, last] = [unrotate(piece.pose().rotation, rigid.angvel()), this.spins.get(rigid) ?? vec()];
    const most = Math.max(dot(spin, spin), dot(last, last));
    const isFelt = most * piece.measure.radius * piece.island.pieces.size > LEAST_WHIRL;
    if (!isFelt || distance(spin, last) < 0.1 * Math.sqrt(most)) return;
    this.spins.set(rigid, spin);
    this.kernel.spin(piece.entity, piece.leaves[0], spin);
  }

  /** Weight flows down through whatever is stacked or joined. */
  private sum(): Loads {
    const { rests } = this;
    for (const rest of rests.values()) {
      rest.above.length = 0;
      rest.total = undefined;
    }
    for (const rest of rests.values()) {
      for (const { on, share } of rest.feet) if (on) rests.get(on)?.above.push([rest, share]);
      if (rest.hangers.length === 0) continue;
      const standing = rest.hangers.flatMap((rigid) => rests.get(rigid) ?? []).filter(({ feet }) => feet.length > 0);
      for (const hanger of standing) hanger.above.push([rest, 1 / standing.length]);
    }
    const [loads, gravity]: [Loads, number] = [new Map(), length(this.runtime.physics.world.gravity)];
    for (const rest of rests.values()) {
      for (const { share, spots } of rest.feet) {
        for (const spot of spots) {
          const byLeaf = loads.get(spot.instance) ?? new Map<number, Wrench>();
          byLeaf.set(spot.leaf, addForce(byLeaf.get(spot.leaf) ?? noLoad(), spot, totalOf(rest) * share * gravity));
          loads.set(spot.instance, byLeaf);
        }
      }
    }
    return loads;
  }

  private send(loads: Loads): void {
    for (const [instance, byLeaf] of this.sent) {
      for (const leaf of this.bears(instance) ? byLeaf.keys() : []) {
        if (!loads.get(instance)?.has(leaf)) this.kernel.press(instance, leaf, noLoad(), false);
      }
    }
    for (const [instance, byLeaf] of loads) {
      for (const [leaf, load] of this.bears(instance) ? byLeaf : []) {
        const last = this.sent.get(instance)?.get(leaf);
        if (last && isAlike(last, load, instance.typical.width)) byLeaf.set(leaf, last);
        else this.kernel.press(instance, leaf, load, false);
      }
    }
    this.sent = loads;
  }
}

function totalOf(rest: Rest): number {
  if (rest.total === undefined) {
    // Bodies may lean on each other in a ring, and then none of it comes round again.
    rest.total = 0;
    rest.total = rest.above.reduce((sum, [above, share]) => sum + share * totalOf(above), rest.mass);
  }
  return rest.total;
}

function isAlike(a: Wrench, b: Wrench, width: number): boolean {
  const allowed = LEAST_CHANGE * length(a.force);
  return distance(a.force, b.force) <= allowed && distance(a.moment, b.moment) <= 4 * allowed * width;
}
