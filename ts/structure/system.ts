import { SpallError } from '../base/error.js';
import { compose, copyPose, identityPose, invert } from '../base/pose.js';
import { ParticleSystem } from '../debris/particles/system.js';
import type { Scope } from '../diagnostics/profiler.js';
import type { KernelAsset } from '../kernel/asset.js';
import { ForkedAsset } from '../kernel/fork.js';
import { KernelGraph } from '../kernel/graph.js';
import { Body, Drift } from '../physics/body.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner, Entity } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Saver } from '../runtime/saving.js';
import type { System } from '../runtime/system.js';
import { anchoredLeaves, lowestLeaves, presetLeaves } from './anchors.js';
import { Checkpoints } from './checkpoints.js';
import { Clearances } from './clearances.js';
import { hitCommand } from './commands.js';
import { Commit } from './commit.js';
import { Instance } from './instance.js';
import { Islands } from './islands.js';
import { Cutter } from './live/cutter.js';
import type { Piece } from './piece.js';
import { PropInstance } from './props/prop.js';
import { Props } from './props/props.js';
import { push } from './push.js';
import { StructureReplicator } from './replicator.js';
import { readSpawnOptions, type SpawnOptions, type SpawnPlan } from './spawn-options.js';
import { Stress } from './stress/stress.js';
import { findTargets, type Strike, strikeOf, type Target } from './strike.js';
import { Supports } from './supports.js';
import { Transactions } from './transactions.js';
import { type Wound, woundOf, woundOfCollision } from './wound.js';

/** Destructibles: hits become damage to bonds, and islands become bodies. */
export class StructureSystem implements System {
  readonly graph = new KernelGraph();
  /** By their numbers in the graph. */
  readonly instances = new Map<number, Instance>();
  readonly transactions = new Transactions();
  readonly checkpoints = new Checkpoints(this);
  readonly saver: Saver = this.checkpoints;
  readonly replicator = new StructureReplicator(this);
  readonly islands: Islands;
  readonly supports: Supports;
  readonly clearances: Clearances;
  readonly props: Props;
  readonly stress: Stress;
  readonly cutter: Cutter;
  readonly scopes: Record<'damage' | 'search' | 'islands' | 'bodies', Scope>;
  private readonly unattached: Instance[] = [];
  /** Committed strikes whose impulse waits for the new bodies. */
  private readonly pushes: Strike[] = [];
  private hitCount = 0;

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    runtime.system(ParticleSystem);
    this.islands = new Islands(runtime, this.graph, this.instances);
    this.supports = new Supports(runtime, this.graph);
    this.clearances = new Clearances(this.islands.builder);
    this.props = new Props(this);
    this.stress = new Stress(this);
    this.cutter = new Cutter(this);
    this.scopes = {
      damage: profiler.scope('structure.damage'),
      search: profiler.scope('structure.search'),
      islands: profiler.scope('structure.islands'),
      bodies: profiler.scope('structure.bodies'),
    };
    profiler.addCounters('structure', () => ({
      destructibles: this.instances.size,
      islands: this.islands.count,
      ...this.graph.counts(),
      searching: Number(this.graph.isUnsettled),
      hits: this.hitCount,
      piecesBuilt: this.islands.builder.piecesBuilt,
    }));
  }

  instanceAt(index: number): Instance {
    return this.instances.get(index) as Instance;
  }

  spawn(asset: KernelAsset, options: SpawnOptions): Instance {
    const { entities, physics } = this.runtime;
    physics.assertAlive();
    const plan = readSpawnOptions(options, asset);
    const id = entities.readId(options.id);
    const instance = this.create(plan.isLive ? ForkedAsset.readyForCuts(asset) : asset, plan, id, options.userData);
    entities.add(instance, options.id !== undefined);
    return instance;
  }

  create(asset: KernelAsset, plan: SpawnPlan, id: string, userData: unknown, host?: Entity): Instance {
    const given = givenAnchors(asset, plan);
    const lent = typeof plan.body === 'object' ? this.runtime.physics.borrow(plan.body.handle) : undefined;
    const { position, rotation } = lent?.pose ?? identityPose();
    const home = copyPose({ position: plan.position ?? position, rotation: plan.rotation ?? rotation });
    const body = typeof plan.body === 'object' ? (lent as Body) : new Body(plan.body, home);
    const Kind = plan.prop ? PropInstance : Instance;
    const instance = new Kind(this, id, -1, asset.retain(), plan, body, home, userData, host);
    if (instance instanceof PropInstance) this.props.add(instance);
    this.erect(instance, given);
    this.unattached.push(instance);
    return instance;
  }

  /** Puts a whole instance in the graph and the world. */
  private erect(instance: Instance, given: Uint32Array | undefined): void {
    const { asset, plan, body, home } = instance;
    const isFree = body.isLent || body.type === 'dynamic';
    const anchored = given ?? (isFree ? undefined : lowestLeaves(asset, home, plan.scale));
    instance.index = this.graph.add(asset, plan.scale, plan.strength, anchored !== undefined);
    if (anchored) {
      instance.footing = !given ? 'assumed' : given.length > 0 ? 'firm' : 'none';
      this.graph.setAnchors(instance, anchored);
    }
    this.instances.set(instance.index, instance);
    this.islands.place(instance);
    this.stress.refresh(instance);
    // A prop neither holds its neighbors up nor hangs from them.
    if (!plan.prop) this.supports.add(instance);
    else if (anchored?.length === 0) this.graph.setAnchors(instance, lowestLeaves(asset, home, plan.scale));
  }

  private raze(instance: Instance): void {
    this.islands.clear(instance);
    instance.noteChange();
    this.supports.remove(instance);
    instance.neighbors.clear();
    this.stress.remove(instance);
    this.graph.remove(instance);
    this.instances.delete(instance.index);
  }

  remove(instance: Instance): void {
    this.raze(instance);
    this.props.remove(instance);
    if (!instance.host) this.runtime.entities.remove(instance);
    instance.useAsset(instance.origin);
    instance.origin.release();
  }

  /** Not if it was lent a body that is no longer to be had. */
  canRenew({ plan, body }: Instance): boolean {
    return typeof plan.body !== 'object' || body.live !== undefined || this.runtime.physics.canBorrow(plan.body.handle);
  }

  /** Makes an instance whole again, where it was spawned. Call it only in a commit, and if `canRenew`. */
  renew(instance: Instance): void {
    const { physics } = this.runtime;
    const { origin: asset, plan, home, offset } = instance;
    // So that clearing it away does not count as a break.
    instance.isIntact = false;
    this.raze(instance);
    const body = typeof plan.body === 'object' ? physics.borrow(plan.body.handle) : new Body(plan.body, home);
    if (body.isLent && body.type === 'dynamic') body.teleport(compose(home, invert(offset)), new Drift(), physics.step);
    body.movedAt = physics.step;
    instance.useAsset(asset);
    instance.pieceOf.length = asset.leaves.length;
    instance.body = body;
    instance.isIntact = true;
    this.erect(instance, givenAnchors(asset, plan));
    this.props.noteRenewed(instance);
  }

  impact(hit: Hit): Entity[] {
    const [targets, wounds]: [Target[], Wound[]] = [[], []];
    for (const instance of this.instances.values()) {
      if (instance.isRestoring || (hit.target && hit.target !== instance)) continue;
      const { prop } = instance.plan;
      if ((hit.energy > 0 || hit.impulse > 0 || prop) && instance.mayBeWithin(hit.position, hit.radius))
        findTargets(instance.pieces, hit.position, hit.radius, targets);
      const wound = hit.hitPoints > 0 && !prop ? woundOf(instance, hit) : undefined;
      if (wound) wounds.push(wound);
    }
    if (targets.length + wounds.length === 0) return [];
    const command = hitCommand(targets.length > 0 ? { hit, targets } : undefined, wounds);
    this.transactions.queueCall(command);
    this.props.impact(hit, targets);
    this.hitCount++;
    return command.instances.filter((instance) => !instance.host);
  }

  queueCollision(piece: Piece, collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { settings, physics } = this.runtime;
    this.stress.noteCollision(piece, collision, side);
    const rule = piece.entity.collisionRule;
    if (rule === 'speed') this.props.collide(piece.entity as PropInstance, collision, side);
    const strike = rule === 'energy' ? strikeOf(piece, collision, side, settings['contacts.damageShare']) : undefined;
    const wound = rule === 'force' ? woundOfCollision(piece, collision, side, physics.world.timestep) : undefined;
    if (!strike && !wound) return;
    this.transactions.queueCollision(hitCommand(strike, wound ? [wound] : []));
    this.hitCount++;
  }

  commit(): void {
    this.clearances.step();
    this.supports.settle();
    this.props.step();
    this.stress.fail();
    if (!this.transactions.hasWork && !this.graph.isUnsettled && !this.replicator.hasWork && !this.cutter.hasWork)
      return;
    const commit = new Commit(this);
    this.scopes.damage.begin();
    this.cutter.run(this.transactions.admit(), commit);
    this.replicator.restoreAll(commit);
    this.scopes.damage.end();
    commit.finish();
    for (const strike of commit.pushes) this.pushes.push(strike);
  }

  flush(): void {
    const { builder } = this.islands;
    if (builder.hasWork) {
      this.scopes.bodies.begin();
      this.runtime.physics.vectors.during(() => builder.flush());
      this.scopes.bodies.end();
    }
    while (this.pushes.length > 0) {
      const strike = this.pushes.shift() as Strike;
      push(strike);
      this.stress.notePush(strike);
    }
    this.stress.solve();
    if (this.unattached.length === 0) return;
    for (const instance of this.unattached.splice(0)) if (instance.status === 'unattached') instance.status = 'ready';
  }

  afterStep(): void {
    this.stress.weigh();
  }

  hash(): string {
    const marks = [...this.instances.values()].map((instance) => {
      if (instance.host) return '';
      return `${this.runtime.entities.isNamed(instance) ? instance.id : ''}:${this.graph.hash(instance)};`;
    });
    return marks.sort().join('');
  }

  dispose(): void {
    this.cutter.dispose();
    this.graph.free();
  }
}

/** The leaves that the options or the asset anchor. Those that wait on the world's colliders come at the next step. */
function givenAnchors(asset: KernelAsset, { anchor, body, supportDepth }: SpawnPlan): Uint32Array | undefined {
  if (!anchor) return body === 'dynamic' ? undefined : presetLeaves(asset);
  if (body === 'dynamic')
    throw new SpallError('options/invalid', 'An object with an anchor cannot have a dynamic body.');
  const leaves = anchoredLeaves(asset, anchor, supportDepth);
  const mustHold = anchor.parts ? anchor.parts.length > 0 : anchor.below !== undefined;
  if (mustHold && leaves.length === 0) {
    throw new SpallError('options/invalid', "The anchor holds no chunk. Heights are in the asset's own space.");
  }
  return anchor.world ? new Uint32Array() : leaves;
}
