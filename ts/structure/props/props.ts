import type { Scope } from '../../diagnostics/profiler.js';
import type { Collision } from '../../physics/collision.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Hit } from '../../runtime/hit.js';
import { Timers } from '../../runtime/timers.js';
import type { Instance } from '../instance.js';
import { nearestTargets, type Target } from '../strike.js';
import type { StructureSystem } from '../system.js';
import { harmCommand, respawnCommand } from './commands.js';
import { PropInstance } from './prop.js';
import { carriedBy, DEFAULT_FRAGMENT_MASS, harmOf, isTooFast } from './rules.js';

/** Sends hits and collisions to the props among the destructibles, and respawns them. */
export class Props {
  private readonly all = new Set<PropInstance>();
  private readonly respawns = new Timers<PropInstance>();
  private readonly scopes: Record<'prepare' | 'hit', Scope>;
  private breaks = 0;
  private respawnCount = 0;

  constructor(private readonly system: StructureSystem) {
    const { profiler } = system.runtime;
    this.scopes = { prepare: profiler.scope('breakables.prepare'), hit: profiler.scope('breakables.hit') };
    profiler.addCounters('breakables', () => ({
      props: this.all.size,
      broken: [...this.all].filter((prop) => !prop.isIntact).length,
      breaks: this.breaks,
      respawns: this.respawnCount,
    }));
  }

  add(prop: PropInstance): void {
    const { mass } = prop.rules;
    if (mass !== undefined)
      prop.density = (mass || DEFAULT_FRAGMENT_MASS * prop.asset.leaves.length) / prop.whole.volume;
    // Better now than in the step of the first break.
    this.scopes.prepare.begin();
    prop.hulls.fragmentWeights(prop.plan.substance.density);
    if (!prop.host) this.system.islands.builder.prepare(prop);
    this.scopes.prepare.end();
    if (!prop.host) this.all.add(prop);
  }

  remove(instance: Instance): void {
    this.all.delete(instance as PropInstance);
    this.respawns.cancel(instance as PropInstance);
  }

  noteBroken(prop: PropInstance): void {
    if (prop.isDisposed || prop.host) return;
    this.breaks++;
    if (prop.rules.respawn > 0) this.respawns.start(prop, prop.rules.respawn);
  }

  noteRenewed(instance: Instance): void {
    if (!(instance instanceof PropInstance)) return;
    this.respawns.cancel(instance);
    this.respawnCount++;
    this.system.runtime.events.emit('respawn', { entity: instance });
  }

  /** Each prop among the targets takes the whole of the hit. */
  impact(hit: Hit, targets: readonly Target[]): void {
    if (this.all.size === 0) return;
    this.scopes.hit.begin();
    for (const prop of nearestTargets(targets).keys()) {
      if (!(prop instanceof PropInstance) || prop.immunity) continue;
      const amount = harmOf(prop.rules, hit);
      if (amount > 0) this.system.transactions.queueCall(harmCommand(prop, amount, hit));
    }
    this.scopes.hit.end();
  }

  collide(prop: PropInstance, collision: Collision<ColliderOwner>, side: 0 | 1): void {
    if (!isTooFast(prop.rules, collision)) return;
    const [self, other] = [collision.parties[side], collision.parties[1 - side]];
    const velocity = self.motion ? undefined : carriedBy(other, prop.massOfAll);
    const blow = { position: collision.position, instigator: other.owner?.entity, collision, velocity };
    this.system.transactions.queueCollision(harmCommand(prop, Infinity, blow));
  }

  /** Before the commit. */
  step(): void {
    const { runtime, transactions } = this.system;
    if (this.respawns.isEmpty || runtime.isClient) return;
    for (const prop of this.respawns.advance(runtime.physics.world.timestep)) {
      transactions.queueCollision(respawnCommand(prop));
    }
  }
}
