import { SpallError } from '../base/error.js';
import { identityPose } from '../base/pose.js';
import { copy } from '../base/vector.js';
import type { Scope } from '../diagnostics/profiler.js';
import type { KernelAsset } from '../kernel/asset.js';
import { KernelGraph } from '../kernel/graph.js';
import { Body } from '../physics/body.js';
import type { Collision } from '../physics/contacts.js';
import type { ColliderOwner, Entity } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';
import { anchoredLeaves, lowestLeaves, presetLeaves } from './anchors.js';
import { Clearances } from './clearances.js';
import { Instance } from './instance.js';
import { Islands } from './islands.js';
import type { Piece } from './piece.js';
import { push } from './push.js';
import { readSpawnOptions, type SpawnOptions } from './spawn-options.js';
import { findTargets, type Strike, spend, strikeOf, type Target } from './strike.js';

/** Destructibles: hits become damage to bonds, and islands become bodies. */
export class StructureSystem implements System {
  private readonly graph = new KernelGraph();
  private readonly instances = new Map<number, Instance>();
  private readonly islands: Islands;
  private readonly clearances: Clearances;
  private readonly scopes: Record<'damage' | 'islands' | 'bodies', Scope>;
  private readonly unattached: Instance[] = [];
  private readonly queue: Strike[] = [];
  /** Committed strikes whose impulse waits for the new bodies. */
  private readonly pushes: Strike[] = [];
  private hitCount = 0;

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.islands = new Islands(runtime, this.graph, this.instances);
    this.clearances = new Clearances(this.islands.builder);
    this.scopes = {
      damage: profiler.scope('structure.damage'),
      islands: profiler.scope('structure.islands'),
      bodies: profiler.scope('structure.bodies'),
    };
    profiler.addCounters('structure', () => ({
      destructibles: this.instances.size,
      islands: this.islands.count,
      ...this.graph.counts(),
      hits: this.hitCount,
      piecesBuilt: this.islands.builder.piecesBuilt,
    }));
  }

  spawn(asset: KernelAsset, options: SpawnOptions): Instance {
    const { entities, physics } = this.runtime;
    physics.assertAlive();
    const plan = readSpawnOptions(options, asset);
    const id = entities.readId(options.id);
    if (plan.anchor && plan.body === 'dynamic') {
      throw new SpallError('options/invalid', 'An object with an anchor cannot have a dynamic body.');
    }
    let anchored = plan.anchor && anchoredLeaves(asset, plan.anchor);
    if (anchored?.length === 0) {
      throw new SpallError('options/invalid', "The anchor holds no chunk. Heights are in the asset's own space.");
    }

    const lent = typeof plan.body === 'object' ? physics.borrow(plan.body.handle) : undefined;
    const home = lent?.pose ?? identityPose();
    const pose = { position: plan.position ?? home.position, rotation: plan.rotation ?? home.rotation };
    const body = typeof plan.body === 'object' ? (lent as Body) : new Body(plan.body, pose);
    if (body.type !== 'dynamic') anchored ??= presetLeaves(asset);
    anchored ??= lent || body.type === 'dynamic' ? new Uint32Array() : lowestLeaves(asset, pose, plan.scale);

    const added = this.graph.add(asset, plan.scale, plan.strength, anchored);
    const instance = new Instance(this, id, added.instance, asset.retain(), plan, options.userData);
    instance.lentBody = lent;
    this.instances.set(instance.index, instance);
    this.islands.place(instance, added.island, anchored.length > 0, pose, body);
    this.unattached.push(instance);
    entities.add(instance);
    return instance;
  }

  remove(instance: Instance): void {
    this.islands.drop([...instance.pieces]);
    this.islands.builder.giveBack(instance);
    this.graph.remove(instance.index);
    this.instances.delete(instance.index);
    this.runtime.entities.remove(instance);
    instance.asset.release();
  }

  impact(hit: Hit): Entity[] {
    const targets: Target[] = [];
    for (const instance of this.instances.values()) {
      if (!hit.target || hit.target === instance) findTargets(instance.pieces, hit.position, hit.radius, targets);
    }
    return targets.length > 0 ? this.enqueue({ hit, targets }) : [];
  }

  queueCollision(piece: Piece, collision: Collision<ColliderOwner>, side: 0 | 1): void {
    const strike = strikeOf(piece, collision, side, this.runtime.settings['contacts.damageShare']);
    if (strike) this.enqueue(strike);
  }

  private enqueue(strike: Strike): Instance[] {
    this.queue.push(strike);
    const affected = [...new Set(strike.targets.map((target) => target.piece.entity))];
    for (const instance of affected) if (instance.status !== 'unattached') instance.status = 'queued';
    return affected;
  }

  commit(): void {
    this.clearances.step();
    if (this.queue.length === 0 && !this.islands.builder.hasWork) return;
    const strikes = this.queue.splice(0);
    const lastHits = new Map<Instance, Hit>();
    const spent = new Map<Collision<ColliderOwner>, number>();

    this.scopes.damage.begin();
    for (const strike of strikes) {
      const joules = this.damage(strike, lastHits);
      if (strike.collision) spent.set(strike.collision, (spent.get(strike.collision) ?? 0) + joules);
      if (strike.hit.impulse > 0) this.pushes.push(strike);
    }
    this.scopes.damage.end();

    this.scopes.islands.begin();
    const splits = this.graph.splitIslands();
    const broken = new Set(splits.map((split) => split.from));
    const breakers = strikes.filter(({ targets }) => targets.some(({ piece }) => broken.has(piece.island.index)));
    for (const { collision } of breakers) {
      if (!collision || !spent.has(collision)) continue;
      // Before the split, so that the pieces inherit the motion that is left.
      collision.giveBack(Math.max(0, collision.energy - (spent.get(collision) ?? 0)));
      spent.delete(collision);
    }
    const wereIntact = new Set([...lastHits.keys()].filter((instance) => instance.isIntact));
    this.announceBreaks(this.islands.split(splits), lastHits, wereIntact);
    for (const { collision, targets } of breakers) {
      if (collision) this.clearances.open(targets[0].piece.entity, collision, this.runtime.physics.world.timestep);
    }
    this.scopes.islands.end();

    for (const instance of lastHits.keys()) {
      instance.revision++;
      instance.status = 'applied';
    }
  }

  /** Returns the joules that bonds took. */
  private damage(strike: Strike, lastHits: Map<Instance, Hit>): number {
    const { position, instigator } = strike.hit;
    this.hitCount++;
    for (const { piece } of strike.targets) if (!piece.entity.isDisposed) lastHits.set(piece.entity, strike.hit);
    let joules = 0;
    for (const damage of spend(this.graph, strike)) {
      const entity = this.instances.get(damage.instance) as Instance;
      this.runtime.events.emit('damage', { entity, position: copy(position), amount: damage.health, instigator });
      joules += damage.joules;
    }
    return joules;
  }

  private announceBreaks(pieces: Piece[], lastHits: Map<Instance, Hit>, wereIntact: Set<Instance>): void {
    if (!this.runtime.events.isHeard('break')) return;
    const byInstance = new Map<Instance, Piece[]>();
    for (const piece of pieces) {
      if (!byInstance.get(piece.entity)?.push(piece)) byInstance.set(piece.entity, [piece]);
    }
    for (const [entity, own] of byInstance) {
      const hit = lastHits.get(entity);
      this.runtime.events.emit('break', {
        entity,
        parts: own.flatMap((piece) => Array.from(piece.leaves, (leaf) => entity.asset.leaf(leaf).id)),
        first: wereIntact.has(entity),
        position: hit ? copy(hit.position) : own[0].toWorld(own[0].measure.centroid),
        instigator: hit?.instigator,
      });
    }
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
    const marks = [...this.instances.values()].map(({ id, index }) => {
      return `${id.startsWith('#') ? '' : id}:${this.graph.hash(index)};`;
    });
    return marks.sort().join('');
  }

  dispose(): void {
    this.graph.free();
  }
}
