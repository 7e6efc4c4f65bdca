import { toWorld, unrotate } from '../../base/pose.js';
import { copy, distance, length, normalize, subtract, times, type Vec3, vec } from '../../base/vector.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { KernelStress, Material, StrainRow } from '../../kernel/stress.js';
import type { Collision } from '../../physics/collision.js';
import { thinned } from '../../physics/footing.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Instance } from '../instance.js';
import type { Piece } from '../piece.js';
import { nearestTargets, type Strike } from '../strike.js';
import type { StructureSystem } from '../system.js';
import { Burdens } from './burdens.js';
import { addForce, noLoad, spotOn } from './spot.js';

const UNBREAKABLE = { compression: 1e30, tension: 1e30, shear: 1e30 };
/** In meters beyond a structure, where a body may still be stacked on it. */
const STACK_REACH = 10;
/** Reading a contact, or following a piece of rubble past a crowd, takes about as long as this much of the solver's work. */
const CONTACT_WORK = 2000;
/** The same for a break, and for each piece that it builds. */
const BREAK_WORK = 130_000;
const PIECE_WORK = 8000;
/** Of the budget, the most that goes to the contacts or to the pieces, and the least that the solver keeps. */
const [MOST_GIVEN, LEAST_KEPT] = [0.6, 0.05];

/** An instance that the solver knows, as it knows it. */
interface Bearer {
  /** In the instance's space. */
  readonly gravity: Vec3;
  /** In the world, as it was spawned. */
  readonly center: Vec3;
}

/** An object with no stress of its own passes on the loads of those that it is joined to, and never fails. */
export function materialOf({ plan, strengthScale }: Instance): Material {
  const { substance } = plan;
  if (!plan.hasStress) return { ...substance, ...UNBREAKABLE };
  const [compression, tension, shear] = [substance.compression, substance.tension, substance.shear].map(
    (limit) => limit * strengthScale,
  );
  return { ...substance, compression, tension, shear };
}

/** Keeps the solver told of the world, gives it its budget, and lets overloaded bonds fail. */
export class Stress {
  private readonly kernel: KernelStress;
  private readonly bearers = new Map<Instance, Bearer>();
  private readonly waiting = new Set<Instance>();
  /** The bearers that stand on a body which may turn. */
  private readonly turning = new Set<Instance>();
  private readonly gravity = vec();
  private readonly burdens: Burdens;
  private readonly scopes: Record<'loads' | 'solve' | 'failure', Scope>;
  private busyIslands = 0;
  private contactsRead = 0;
  private bondsBroken = 0;

  constructor(private readonly system: StructureSystem) {
    const { runtime } = system;
    const { profiler } = runtime;
    this.kernel = system.graph.stress;
    this.burdens = new Burdens(runtime, this.kernel, this.bears, this.isNear);
    this.scopes = {
      loads: profiler.scope('stress.loads'),
      solve: profiler.scope('stress.solve'),
      failure: profiler.scope('stress.failure'),
    };
    profiler.addCounters('stress', () => ({
      destructibles: this.bearers.size,
      busyIslands: this.busyIslands,
      restingBodies: this.burdens.rests.size,
      bondsBroken: this.bondsBroken,
      ...this.kernel.counts(),
    }));
  }

  readonly bears = (instance: Instance): boolean => this.bearers.has(instance);

  /** The instance is new, or its chunks or its strength have changed. The solver learns of it in the next flush. */
  refresh(instance: Instance): void {
    if (instance.plan.hasStress || this.bearers.size > 0) this.waiting.add(instance);
  }

  remove(instance: Instance): void {
    for (const list of [this.bearers, this.waiting, this.turning]) list.delete(instance);
    this.burdens.remove(instance);
  }

  /** Comes before the step's commands, so that what fails is split off with what they break. */
  fail(): void {
    if (this.busyIslands === 0) return;
    const { settings, physics, isClient } = this.system.runtime;
    // A restore replaces the state that the last answer was for.
    for (const instance of this.bearers.keys()) if (instance.isRestoring) return;
    this.scopes.failure.begin();
    const rate = isClient ? 0 : settings['stress.wearRate'];
    for (const strain of this.kernel.wear(physics.world.timestep, rate)) this.announce(strain);
    this.scopes.failure.end();
  }

  private announce({ instance, leaf, point, usage, health, cracked, broken }: StrainRow): void {
    const [entity, { events }] = [this.system.instanceAt(instance), this.system.runtime];
    const position = (entity.pieceOf[leaf] as Piece).toWorld(point);
    this.bondsBroken += broken;
    if (health === 0) return;
    entity.noteChange();
    events.emit('strain', { entity, part: entity.asset.leaf(leaf).id, position, usage, cracked, broken });
    events.emit('damage', { entity, position: copy(position), amount: health });
  }

  /** Once the step's islands and bodies are known. */
  solve(): void {
    const { physics } = this.system.runtime;
    if (this.bearers.size + this.waiting.size === 0 || physics.isFreed) return;
    this.followGravity(physics.world.gravity);
    if (this.waiting.size > 0) this.admit();
    this.busyIslands = 0;
    if (!this.kernel.isBusy) return;
    this.scopes.solve.begin();
    this.busyIslands = this.kernel.solve(this.allowance());
    this.scopes.solve.end();
  }

  /** The solver gives way to the rest of a busy step. */
  private allowance(): number {
    const { physics, settings } = this.system.runtime;
    const budget = settings['stress.budget'];
    const { solidsAttached: pieces, excessRubble } = physics;
    const forContacts = CONTACT_WORK * (this.contactsRead + excessRubble);
    const forPieces = pieces && BREAK_WORK + PIECE_WORK * pieces;
    const given = Math.min(forContacts, MOST_GIVEN * budget) + Math.min(forPieces, MOST_GIVEN * budget);
    return Math.ceil(Math.max(budget - given, LEAST_KEPT * budget));
  }

  /** After the world's step, while its contacts are fresh. */
  weigh(): void {
    if (this.bearers.size === 0) return;
    this.scopes.loads.begin();
    this.contactsRead = this.burdens.update();
    this.scopes.loads.end();
  }

  private followGravity(gravity: Vec3): void {
    if (distance(gravity, this.gravity) > 0) {
      copy(gravity, this.gravity);
      this.burdens.isStale = true;
      for (const instance of this.bearers.keys()) this.waiting.add(instance);
    }
    if (this.turning.size === 0) return;
    for (const instance of this.turning) {
      if (instance.body.movedAt < this.system.runtime.physics.step) continue;
      const known = (this.bearers.get(instance) as Bearer).gravity;
      if (distance(known, this.gravityIn(instance)) > 0.01 * length(gravity)) this.waiting.add(instance);
    }
  }

  private gravityIn({ body, offset, home }: Instance): Vec3 {
    if (body.type === 'fixed' && !body.isLent) return unrotate(home.rotation, this.gravity);
    return unrotate(offset.rotation, unrotate(body.pose.rotation, this.gravity));
  }

  private admit(): void {
    const joining = [...this.waiting].filter(
      (one) => one.plan.hasStress || this.bears(one) || [...one.neighbors].some(this.bears),
    );
    this.waiting.clear();
    this.scopes.loads.begin();
    const all = new Set(joining);
    for (const instance of all) {
      for (const neighbor of instance.neighbors) if (!this.bears(neighbor)) all.add(neighbor);
      const gravity = this.gravityIn(instance);
      this.kernel.bear(instance, materialOf(instance), instance.density, gravity);
      this.bearers.set(instance, { gravity, center: toWorld(instance.home, instance.ball.center) });
      if (instance.footing && (instance.body.type !== 'fixed' || instance.body.isLent)) this.turning.add(instance);
    }
    this.scopes.loads.end();
  }

  private readonly isNear = (point: Vec3): boolean => {
    for (const [{ body, ball }, { center }] of this.bearers) {
      const middle = body.type === 'fixed' ? center : body.pose.position;
      if (distance(point, middle) < 2 * ball.radius + STACK_REACH) return true;
    }
    return false;
  };

  noteCollision(piece: Piece, { points, normal, impulse }: Collision<ColliderOwner>, side: 0 | 1): void {
    if (this.bears(piece.entity)) this.strike(piece, thinned(points, 8), times(normal, side === 0 ? -1 : 1), impulse);
  }

  /** The impulse of `impact()` loads the nearest chunk of each object, if that still holds on. */
  notePush({ hit, targets }: Strike): void {
    const nearest = this.bearers.size > 0 ? nearestTargets(targets) : undefined;
    for (const [
      instance,
      {
        nearest: { leaf },
      },
    ] of nearest ?? []) {
      const piece = instance.pieceOf[leaf];
      if (!piece || !this.bears(instance)) continue;
      const centroid = instance.centroidOf(leaf);
      const direction = hit.direction ?? normalize(subtract(centroid, hit.position));
      this.strike(piece, [centroid], direction, hit.impulse / (nearest?.size ?? 1));
    }
  }

  private strike(piece: Piece, points: readonly Vec3[], direction: Vec3, impulse: number): void {
    const { entity, island, body } = piece;
    const force = impulse / this.system.runtime.settings['stress.impactTime'];
    // What weighs less than one of its chunks is lost in its own weight.
    if (!island.hasBonds || force < (piece.mass / piece.leaves.length) * length(this.gravity)) return;
    const reach = points.reduce((most, point) => Math.max(most, distance(point, points[0])), 0) + entity.typical.width;
    // Most points are on the piece that was hit, so it is asked first.
    const pieces = [piece];
    for (const other of island.pieces)
      if (other !== piece && other.body === body && other.mayBeWithin(points[0], reach)) pieces.push(other);
    for (const point of points) {
      const spot = spotOn(pieces, point, direction, entity.typical.width) ?? spotOn([piece], point, direction);
      if (spot) this.kernel.press(spot.instance, spot.leaf, addForce(noLoad(), spot, force / points.length), true);
    }
  }
}
