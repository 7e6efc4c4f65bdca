import { SpallError } from '../base/error.js';
import { copyPose, identityPose } from '../base/pose.js';
import { ParticleSystem } from '../debris/particles/system.js';
import type { Scope } from '../diagnostics/profiler.js';
import type { KernelAsset } from '../kernel/asset.js';
import { KernelGraph } from '../kernel/graph.js';
import { Body } from '../physics/body.js';
import type { Collision } from '../physics/contacts.js';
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
import type { Piece } from './piece.js';
import { push } from './push.js';
import { StructureReplicator } from './replicator.js';
import { readSpawnOptions, type SpawnOptions, type SpawnPlan } from './spawn-options.js';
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
    const given = givenAnchors(asset, plan);

    const lent = typeof plan.body === 'object' ? physics.borrow(plan.body.handle) : undefined;
    const { position, rotation } = lent?.pose ?? identityPose();
    const home = copyPose({ position: plan.position ?? position, rotation: plan.rotation ?? rotation });
    const body = typeof plan.body === 'object' ? (lent as Body) : new Body(plan.body, home);
    const anchored = given ?? (lent || body.type === 'dynamic' ? undefined : lowestLeaves(asset, home, plan.scale));

    const index = this.graph.add(asset, plan.scale, plan.strength, anchored !== undefined);
    const instance = new Instance(this, id, index, asset.retain(), plan, body, home, options.userData);
    if (anchored) {
      instance.footing = !given ? 'assumed' : given.length > 0 ? 'firm' : 'none';
      this.graph.setAnchors(instance, anchored);
    }
    this.instances.set(index, instance);
    this.islands.place(instance);
    this.supports.add(instance);
    this.unattached.push(instance);
    entities.add(instance, options.id !== undefined);
    return instance;
  }

  remove(instance: Instance): void {
    this.islands.drop([...instance.pieces]);
    this.islands.builder.giveBack(instance);
    instance.noteChange();
    this.supports.remove(instance);
    this.graph.remove(instance);
    this.instances.delete(instance.index);
    this.runtime.entities.remove(instance);
    instance.asset.release();
  }

  impact(hit: Hit): Entity[] {
    const [targets, wounds]: [Target[], Wound[]] = [[], []];
    for (const instance of this.instances.values()) {
      if (instance.isRestoring || (hit.target && hit.target !== instance)) continue;
      if (hit.energy > 0 || hit.impulse > 0) findTargets(instance.pieces, hit.position, hit.radius, targets);
      const wound = hit.hitPoints > 0 ? woundOf(instance, hit) : undefined;
      if (wound) wounds.push(wound);
    }
    if (targets.length + wounds.length === 0) return [];
    const command = hitCommand(targets.length > 0 ? { hit, targets } : undefined, wounds);
    this.transactions.queueCall(command);
    this.hitCount++;
    return [...command.instances];
  }

  queueCollision(piece: Piece, collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const { settings, physics } = this.runtime;
    const rule = piece.entity.collisionRule;
    const strike = rule === 'energy' ? strikeOf(piece, collision, side, settings['contacts.damageShare']) : undefined;
    const wound = rule === 'force' ? woundOfCollision(piece, collision, side, physics.world.timestep) : undefined;
    if (!strike && !wound) return;
    this.transactions.queueCollision(hitCommand(strike, wound ? [wound] : []));
    this.hitCount++;
  }

  commit(): void {
    this.clearances.step();
    this.supports.settle();
    if (!this.transactions.hasWork && !this.graph.isUnsettled && !this.replicator.hasWork) return;
    const commit = new Commit(this);
    this.scopes.damage.begin();
    for (const command of this.transactions.admit()) command.apply(commit);
    this.replicator.restoreAll(commit);
    this.scopes.damage.end();
    commit.finish();
    for (const strike of commit.pushes) this.pushes.push(strike);
  }

  flush(): void {
    if (this.islands.builder.hasWork) {
      this.scopes.bodies.begin();
      this.islands.builder.flush();
      this.scopes.bodies.end();
    }
    if (this.pushes.length > 0) for (const strike of this.pushes.splice(0)) push(strike);
    if (this.unattached.length === 0) return;
    for (const instance of this.unattached.splice(0)) if (instance.status === 'unattached') instance.status = 'ready';
  }

  hash(): string {
    const marks = [...this.instances.values()].map((instance) => {
      return `${this.runtime.entities.isNamed(instance) ? instance.id : ''}:${this.graph.hash(instance)};`;
    });
    return marks.sort().join('');
  }

  dispose(): void {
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
