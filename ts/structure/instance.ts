import { changeHitPoints, type HitPoints, templateOf } from '../assets/hit-points.js';
import { describe, POSITIVE, readNumber } from '../base/check.js';
import { disposedError } from '../base/error.js';
import { compose, identityPose, invert, type Pose } from '../base/pose.js';
import { distance, multiply, type Vec3 } from '../base/vector.js';
import type { KernelAsset, Measure } from '../kernel/asset.js';
import type { Body } from '../physics/body.js';
import type { Loan } from '../physics/loan.js';
import type { Entity, Outcome } from '../runtime/entity.js';
import type { DestructionEvents } from '../runtime/events.js';
import { serverDecides } from '../runtime/replication.js';
import { refusal, restoreAll } from '../runtime/saving.js';
import { chunkNamed } from './anchors.js';
import { partCommand, retireCommand } from './commands.js';
import type { Destructible, DestructibleState } from './destructible.js';
import { type Blade, bladeCommand } from './live/blade.js';
import { type BondState, liveBondsOf } from './live-bonds.js';
import type { Piece, Remnant } from './piece.js';
import { ScaledHulls } from './scaled-hulls.js';
import type { SpawnPlan } from './spawn-options.js';
import { type Loads, loadsOf } from './stress/loads.js';
import type { StructureSystem } from './system.js';
import type { Command } from './transactions.js';

/** Of a live object's pieces, in meters, for sizing collisions and effects. */
const LIVE_WIDTH = 0.25;

export class Instance implements Destructible {
  readonly kind = 'destructible';
  readonly pieces = new Set<Piece>();
  /** Pieces that have left the world, and are still drawn. */
  readonly fading = new Set<Remnant>();
  /** For each leaf. Undefined once it is gone. */
  readonly pieceOf: (Piece | undefined)[];
  /** The fixed instances that it was bonded to. */
  readonly neighbors = new Set<Instance>();
  /** What it was spawned from, until its first cut gives it a fork of its own. */
  asset: KernelAsset;
  hulls: ScaledHulls;
  /** From its space, after its scale, to that of `body`. */
  readonly offset: Pose;
  /** The width of an average chunk, and the joules to break an average bond. */
  readonly typical: { width: number; bondJoules: number };
  /**
   * What the foundation does for it: holds it by an anchor, holds its lowest chunks for want of one, or nothing but
   * hold its neighbors. Undefined if it was never meant to stand.
   */
  footing: 'firm' | 'assumed' | 'none' | undefined;
  /** In its space, around all of it as it was spawned. */
  ball!: { center: Vec3; radius: number };
  density: number;
  /** Multiplies its substance's compression, tension and shear. */
  strengthScale = 1;
  loan: Loan | undefined;
  status: DestructibleState['status'] = 'unattached';
  revision = 0;
  hasCalls = false;
  isRestoring = false;
  /** Rises whenever chunks change pieces, leave, or have faded. */
  layoutVersion = 0;
  /** Told when there is more to draw: a new layout, a body that has begun to move, or its end. */
  readonly watchers: { wake(): void }[] = [];
  isIntact = true;
  /** It has been cut, but nothing has come away yet. */
  isOnlyCut = false;
  /** A call's cut is taking more than one step. */
  isBeingCut = false;
  isDisposed = false;
  /** Why chunks last left the world. */
  lastCause: DestructionEvents['crumble']['cause'] = 'damage';
  private wholeMeasure: Measure | undefined;
  private error: string | undefined;
  private overrides: Partial<HitPoints>;
  private merged?: { template: object; values: Readonly<HitPoints> };

  constructor(
    readonly system: StructureSystem,
    readonly id: string,
    /** Its number in the graph. */
    public index: number,
    readonly origin: KernelAsset,
    readonly plan: SpawnPlan,
    /** The body that it began with. A fixed one of Spall's own is never made, since its tiles have theirs. */
    public body: Body,
    /** Where it was spawned. */
    readonly home: Pose,
    public userData: unknown,
    /** The fence whose broken unit it is. It is then no entity, and neither hashed nor saved. */
    readonly host?: Entity,
  ) {
    const asset = origin;
    this.asset = asset;
    this.pieceOf = new Array(asset.leaves.length).fill(undefined);
    this.hulls = ScaledHulls.of(asset, plan.scale);
    this.offset = body.isLent ? compose(invert(body.pose), home) : identityPose();
    this.density = plan.substance.density;
    this.overrides = plan.hitPoints;
    const { scale, strength } = plan;
    const growth = Math.cbrt(Math.abs(scale.x * scale.y * scale.z));
    const { width, bondArea } = asset.typical;
    const bondHealth = strength.bondHealth ?? asset.defaults.leaves[0]?.bondHealth ?? 1;
    const bondJoules = bondHealth * (strength.joules + strength.joulesPerArea * bondArea * growth ** 2);
    // A live object's chunks say nothing of the size of its pieces.
    const fine = plan.isLive ? Math.min(1, LIVE_WIDTH / (width * growth)) : 1;
    this.typical = { width: width * growth * fine, bondJoules: bondJoules * fine * fine };
  }

  get hasSplit(): boolean {
    return !this.isIntact && !this.isOnlyCut;
  }

  /** A quick test that never misses. What is whole needs no look at each of its tiles. */
  mayBeWithin(point: Vec3, radius: number): boolean {
    const piece = this.isIntact && this.pieceOf[0];
    return !piece || distance(piece.toLocal(point), this.ball.center) <= this.ball.radius + radius;
  }

  noteLayout(): void {
    this.layoutVersion++;
    this.wake();
  }

  wake(): void {
    for (let at = 0; at < this.watchers.length; at++) this.watchers[at].wake();
  }

  useAsset(asset: KernelAsset): void {
    if (this.asset !== this.origin) this.asset.release();
    this.asset = asset;
    this.hulls = ScaledHulls.of(asset, this.plan.scale);
  }

  /** The IDs of the chunks that these leaves are in. */
  partsOf(leaves: Iterable<number>): string[] {
    const ids: string[] = [];
    for (const leaf of leaves) ids.push(this.asset.leaf(leaf).id);
    return this.asset !== this.origin || this.origin.isDivided ? [...new Set(ids)] : ids;
  }

  get substanceName(): string {
    return this.plan.substance.name;
  }

  get lentBody(): Body | undefined {
    return this.body.isLent ? this.body : undefined;
  }

  /** Of all its leaves. */
  get whole(): Measure {
    this.wholeMeasure ??= this.measure(Uint32Array.from(this.origin.leaves.keys()));
    return this.wholeMeasure;
  }

  /** What each loose leaf weighs, if not by its volume. */
  get fragmentMass(): number | undefined {
    return undefined;
  }

  /** Of all its leaves, once loose. */
  get massOfAll(): number {
    return (this.fragmentMass ?? 0) * this.asset.leaves.length || this.whole.volume * this.density;
  }

  markBroken(): void {
    this.isIntact = this.isOnlyCut = false;
  }

  get hitPoints(): Readonly<HitPoints> {
    const template = templateOf(this.alive().origin);
    if (this.merged?.template !== template) {
      this.merged = { template, values: Object.freeze({ ...template, ...this.overrides }) };
    }
    return this.merged.values;
  }

  /** It has one, so that no collision counts twice. */
  get collisionRule(): 'none' | 'energy' | 'force' | 'speed' {
    if (!this.plan.takesCollisionDamage || this.isDisposed) return 'none';
    return this.hitPoints.forceToDamage > 0 ? 'force' : 'energy';
  }

  setHitPoints(changes: Partial<HitPoints>): void {
    this.overrides = changeHitPoints(this.alive().overrides, changes);
    this.merged = undefined;
  }

  measure(leaves: Uint32Array): Measure {
    return this.asset.measure(leaves, this.plan.scale, this.plan.substance.density);
  }

  massOf(leaf: number): number {
    if (this.fragmentMass) return this.fragmentMass;
    const { scale, substance } = this.plan;
    const heaviness = (this.asset.defaults.leaves[leaf]?.density ?? substance.density) / substance.density;
    return this.asset.leaf(leaf).volume * Math.abs(scale.x * scale.y * scale.z) * heaviness * this.density;
  }

  /** In the world. The leaf must be present. */
  centroidOf(leaf: number): Vec3 {
    return (this.pieceOf[leaf] as Piece).toWorld(multiply(this.asset.leaf(leaf).centroid, this.plan.scale));
  }

  /** Its batch was applied, or else failed with `error`. */
  conclude(error?: string): void {
    this.status = error ? 'failed' : 'applied';
    this.error = error;
    if (!error) this.revision++;
    this.noteChange();
  }

  /** A bond between two instances is part of the state of both. */
  noteChange(): void {
    const { link } = this.system.runtime;
    if (link) for (const instance of [this, ...this.neighbors]) link.changed(instance);
  }

  state(): DestructibleState {
    const { physics } = this.alive().system.runtime;
    const [parts, handles] = [[] as [string, number][], new Map<Piece | undefined, number>()];
    for (const piece of this.status === 'unattached' || physics.isFreed ? [] : this.pieces) {
      const rigid = piece.body.live;
      if (rigid) handles.set(piece, rigid.handle);
    }
    for (const [leaf, piece] of this.pieceOf.entries()) {
      const handle = handles.get(piece);
      if (handle !== undefined) parts.push([this.asset.leaf(leaf).id, handle]);
    }
    const { error, revision } = this;
    const status = this.isBeingCut ? 'queued' : this.status;
    const state = { status, revision, bodies: new Set(handles.values()).size, parts: Object.fromEntries(parts) };
    return status === 'failed' ? { ...state, error } : state;
  }

  poseOf(part: string): Pose | undefined {
    const { asset, pieceOf } = this.alive();
    const leaf = asset.tree.leavesUnder(chunkNamed(asset, part)).find((leaf) => pieceOf[leaf]);
    return leaf === undefined ? undefined : pieceOf[leaf]?.pose();
  }

  damagePart(part: string, amount: number): Outcome {
    const { asset, pieceOf } = this.alive();
    const leaves = asset.tree.leavesUnder(chunkNamed(asset, part)).filter((leaf) => pieceOf[leaf]);
    readNumber('amount', amount, POSITIVE);
    if (leaves.length === 0) return { accepted: false, reason: `The part ${describe(part)} is gone.` };
    return this.queue(partCommand(this, part, leaves, amount));
  }

  cut(blade: Blade): Outcome {
    const command = bladeCommand(this.alive(), blade);
    if (this.plan.prop) return { accepted: false, reason: 'A prop breaks whole, and cannot be cut.' };
    return command ? this.queue(command) : { accepted: false, reason: 'The blade meets nothing of it.' };
  }

  retireDebris(): Outcome {
    return this.alive().queue(retireCommand(this));
  }

  protected queue(command: Command): Outcome {
    if (this.system.runtime.isClient) return serverDecides();
    if (this.isRestoring) return { accepted: false, reason: 'A restore is queued. Step first.' };
    this.system.transactions.queueCall(command);
    return { accepted: true };
  }

  checkpoint(): Uint8Array {
    return this.alive().system.checkpoints.write(this);
  }

  restore(checkpoint: Uint8Array): Outcome {
    const { checkpoints } = this.alive().system;
    if (this.system.runtime.isClient) return serverDecides();
    return restoreAll('The checkpoint', checkpoint, (bytes) => {
      if (this.status === 'unattached') throw refusal('The object is not attached yet. Step first.');
      return [checkpoints.prepareOne(this, bytes)];
    });
  }

  bonds(): BondState[] {
    return liveBondsOf(this.alive());
  }

  loads(): Loads {
    return loadsOf(this.alive());
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.system.remove(this);
    this.wake();
  }

  protected alive(): this {
    if (this.isDisposed) throw disposedError('This destructible');
    return this;
  }
}
