import { copy, type Vec3 } from '../base/vector.js';
import type { Damage, KernelGraph, Split } from '../kernel/graph.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner } from '../runtime/entity.js';
import type { Restore } from './checkpoints.js';
import { capBodies, crumbleLeaves, retireDebris } from './crumbling.js';
import { cueBreak } from './effects.js';
import type { Instance } from './instance.js';
import type { Island } from './island.js';
import { presentOf } from './live/growth.js';
import type { Remnant } from './piece.js';
import type { PropInstance } from './props/prop.js';
import { quotaOf } from './props/rules.js';
import { Shattering } from './props/shattering.js';
import type { Strike } from './strike.js';
import type { StructureSystem } from './system.js';

/** What events say of where damage came from. */
export interface Cause {
  readonly position: Vec3;
  readonly instigator?: unknown;
}

const QUOTAS = ['debris.maxLive', 'debris.maxPersistent'] as const;

/** One step's changes. Commands damage the graph through it, and `finish` makes islands of what they did. */
export class Commit {
  readonly graph: KernelGraph;
  /** Strikes with an impulse, which waits for the new bodies. */
  readonly pushes: Strike[] = [];
  /** Instances that come to a saved or a server's state, which is no news. */
  readonly hushed = new Set<Instance>();
  private readonly restores: Restore[] = [];
  private readonly blows: Strike[] = [];
  /** The instances that this commit changes, each with its last cause. */
  private readonly causes = new Map<Instance, Cause | undefined>();
  /** The joules that bonds took from each collision. */
  private readonly spent = new Map<Collision<ColliderOwner>, number>();
  private readonly crumbling = new Map<Instance, number[]>();
  private readonly retiring = new Set<Instance>();
  private readonly shattered = new Set<PropInstance>();

  constructor(private readonly system: StructureSystem) {
    this.graph = system.graph;
  }

  involve(instance: Instance, cause?: Cause): void {
    if (!instance.isDisposed) this.causes.set(instance, cause ?? this.causes.get(instance));
  }

  noteDamage({ instance, health }: Damage, { position, instigator }: Cause, hitPoints?: number): void {
    if (this.system.instanceAt(instance).host) return;
    const event = { entity: this.system.instanceAt(instance), position: copy(position), amount: health, instigator };
    this.system.runtime.events.emit('damage', hitPoints === undefined ? event : { ...event, hitPoints });
  }

  noteBlow(blow: Strike, damages: readonly Damage[], hitPoints?: number): void {
    const { hit, collision } = blow;
    this.blows.push(blow);
    for (const damage of damages) {
      this.noteDamage(damage, hit, hitPoints);
      if (collision) this.spent.set(collision, (this.spent.get(collision) ?? 0) + damage.joules);
    }
  }

  crumble(instance: Instance, leaves: number[]): void {
    this.crumbling.set(instance, [...(this.crumbling.get(instance) ?? []), ...leaves]);
  }

  shatter(prop: PropInstance): void {
    prop.isShattering = true;
    this.graph.shatter(prop);
    this.shattered.add(prop);
  }

  /** What earlier commands of the batch break loose is retired too, and what later ones do is not. */
  retire(instance: Instance): void {
    if (this.causes.get(instance)) this.retiring.add(instance);
    else retireDebris(this.system.islands, instance);
    this.involve(instance);
  }

  restore(restore: Restore): void {
    this.restores.push(restore);
    this.hushed.add(restore.instance);
    this.involve(restore.instance);
  }

  finish(): void {
    const { system, graph, crumbling, restores } = this;
    const { settings, physics, isClient } = system.runtime;
    const restored = system.checkpoints.restoreDamage(restores);
    for (const [instance, leaves] of crumbling) {
      // A later hit of the batch may have cut them.
      if (instance.asset !== instance.origin) crumbling.set(instance, presentOf(instance, leaves));
      graph.removeLeaves(instance, Uint32Array.from(crumbling.get(instance) ?? []));
    }
    // A later call of the batch may have respawned it.
    const shattered = [...this.shattered].filter((prop) => prop.isShattering);
    const shatterings = (shattered.length > 0 ? QUOTAS : []).map((quota) => {
      return new Shattering(
        system,
        shattered.filter((prop) => quotaOf(prop.rules) === quota),
        quota,
      );
    });
    system.scopes.search.begin();
    // Restored islands must all be known before they can be put in their places.
    const budget = restores.length > 0 || isClient ? Infinity : settings['structure.searchBudget'];
    const splits = graph
      .splitIslands(budget, settings['structure.dropUnreached'])
      .filter((split) => !isFragment(system.instanceAt(split[0]), split[1]));
    system.scopes.search.end();

    system.scopes.islands.begin();
    const losses = this.lossesOf(splits);
    // A client hears of a prop's break by the search, which leaves the last chunk where it is.
    for (const prop of isClient ? losses.keys() : shattered) {
      if (prop.plan.prop && prop.isIntact)
        losses.set(
          prop,
          prop.pieceOf.map((_, leaf) => leaf),
        );
    }
    for (const instance of this.hushed) losses.delete(instance);
    const breakers = this.giveWay(losses);
    this.announce(losses);
    losses.forEach((leaves, instance) => void cueBreak(instance, leaves, this.causes.get(instance)?.position));
    for (const [instance, leaves] of crumbling) crumbleLeaves(system.islands, instance, leaves);
    const launched: Remnant[] = [];
    for (const shattering of shatterings) shattering.scatter(launched);
    system.islands.split(splits, launched);
    system.checkpoints.restorePlaces(restored);
    for (const instance of this.retiring) retireDebris(system.islands, instance);
    for (const instance of this.causes.keys()) {
      if (isClient) system.replicator.place(instance);
      else capBodies(system.islands, instance);
    }
    for (const { collision, hit } of breakers) {
      if (collision) system.clearances.open(hit.target as Instance, collision, physics.world.timestep);
    }
    system.scopes.islands.end();
    for (const instance of this.causes.keys()) instance.conclude();
  }

  /** For each instance, the leaves that come away. Such an instance is changed, even if no command named it. */
  private lossesOf(splits: readonly Split[]): Map<Instance, number[]> {
    const losses = new Map([...this.crumbling].map(([instance, leaves]) => [instance, [...leaves]]));
    let [index, leaves] = [-1, [] as number[]];
    for (const chunks of splits) {
      for (let at = 0; at < chunks.length; at += 2) {
        if (chunks[at] !== index) {
          index = chunks[at];
          const instance = this.system.instanceAt(index);
          leaves = losses.get(instance) ?? [];
          losses.set(instance, leaves);
          this.involve(instance);
        }
        leaves.push(chunks[at + 1]);
      }
    }
    return losses;
  }

  /** Lets what broke something carry on. This comes before the split, so that pieces inherit the motion left. */
  private giveWay(losses: ReadonlyMap<Instance, number[]>): Strike[] {
    const collided = this.blows.filter((blow) => blow.collision);
    const broken = new Set<Island | undefined>();
    for (const [{ pieceOf }, leaves] of collided.length > 0 ? losses : []) {
      for (const leaf of leaves) broken.add(pieceOf[leaf]?.island);
    }
    const breakers = collided.filter(({ targets }) => targets.some(({ piece }) => broken.has(piece.island)));
    for (const collision of new Set(breakers.map((blow) => blow.collision as Collision<ColliderOwner>))) {
      collision.giveBack(Math.max(0, collision.energy - (this.spent.get(collision) ?? 0)));
    }
    return breakers;
  }

  /** Call it before the leaves change pieces. */
  private announce(losses: ReadonlyMap<Instance, number[]>): void {
    const { events } = this.system.runtime;
    for (const [entity, leaves] of events.isHeard('break') ? losses : []) {
      if (entity.host) continue;
      const cause = this.causes.get(entity);
      events.emit('break', {
        entity,
        parts: entity.partsOf(leaves),
        first: !entity.hasSplit,
        position: cause ? copy(cause.position) : entity.centroidOf(leaves[0]),
        instigator: cause?.instigator,
      });
    }
  }
}

/** A prop's fragments get their bodies without waiting for the search, which tells of them then or later. */
function isFragment(instance: Instance, leaf: number): boolean {
  if (!instance.plan.prop) return false;
  return (instance as PropInstance).isShattering || instance.pieceOf[leaf]?.island.hasBonds === false;
}
