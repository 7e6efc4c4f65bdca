import { readNumber } from '../base/check.js';
import { identityPose, rotate, toLocal, toWorld } from '../base/pose.js';
import { dot, subtract, times, type Vec3 } from '../base/vector.js';
import type { Scope } from '../diagnostics/profiler.js';
import { Body } from '../physics/body.js';
import type { Collision } from '../physics/collision.js';
import type { ColliderOwner, Entity } from '../runtime/entity.js';
import type { Hit } from '../runtime/hit.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';
import { Carriers } from './carriers.js';
import { type Crack, type Damage, UNDAMAGED, withCrack } from './damage.js';
import { type GlassOptions, readGlassOptions, readOffset } from './options.js';
import { type Blow, type Mount, Pane } from './pane.js';
import { GlassRecords } from './saving.js';
import { Shards } from './shards.js';
import { solidOf } from './solid.js';

/** So that the 100 hit points that break a chunk break any glass. */
const JOULES_PER_HIT_POINT = 6;
/** Of shards at the hit, in m/s. */
const MAX_PUSH = 12;

/** Panes of glass: hits become cracks, and a pane that gives becomes shards. */
export class GlassSystem implements System {
  readonly panes = new Set<Pane>();
  readonly saver = new GlassRecords(this);
  readonly replicator = this.saver;
  readonly shards: Shards;
  private readonly carriers: Carriers;
  private readonly commands: { pane: Pane; apply: () => void }[] = [];
  /** Those whose colliders must come or go. */
  private readonly stale = new Set<Pane>();
  private readonly scopes: Record<'damage' | 'shards', Scope>;

  constructor(readonly runtime: Runtime) {
    const { profiler, physics } = runtime;
    this.shards = new Shards(runtime);
    this.carriers = new Carriers(physics);
    this.scopes = { damage: profiler.scope('glass.damage'), shards: profiler.scope('glass.shards') };
    const { pool, emitters, emitterOf, waiting } = this.shards;
    const countIn = (state: string): number => [...this.panes].filter((pane) => pane.state === state).length;
    profiler.addCounters('glass', () => ({
      panes: this.panes.size,
      cracked: countIn('cracked'),
      broken: countIn('broken'),
      shards: pool.count,
      emitters: emitterOf.size,
      pooledEmitters: emitters.length - emitterOf.size,
      queuedBursts: waiting.size,
    }));
  }

  /** With a `mount`, the caller keeps its body up to date, and the options do not place the pane. */
  add(options: GlassOptions, mount?: Mount): Pane {
    const { entities, physics } = this.runtime;
    physics.assertAlive();
    const plan = readGlassOptions(options);
    const id = entities.readId(options.id);
    const { mount: own, release } = mount ? { mount, release(): void {} } : this.mountOf(options);
    const pane = new Pane(this, id, plan, own, release, options.userData);
    this.panes.add(pane);
    this.stale.add(pane);
    entities.add(pane, options.id !== undefined);
    return pane;
  }

  private mountOf(options: GlassOptions): { mount: Mount; release: () => void } {
    if (options.body === undefined) {
      const body = new Body('fixed', readOffset(options, identityPose()));
      return { mount: { body, offset: identityPose() }, release: () => this.runtime.physics.destroy(body) };
    }
    const body = this.carriers.find(readNumber('body.handle', options.body?.handle));
    return { mount: { body, offset: readOffset(options, body.pose) }, release: this.carriers.hold(body) };
  }

  remove(pane: Pane): void {
    this.panes.delete(pane);
    this.stale.add(pane);
    this.shards.recall(pane);
    this.runtime.entities.remove(pane);
  }

  impact({ position, radius, energy, hitPoints, direction, target, instigator }: Hit): Entity[] {
    this.carriers.refresh();
    const reached: Entity[] = [];
    for (const pane of this.panes) {
      if (target && target !== pane && target !== pane.mount.host) continue;
      if (!pane.canBeHit || pane.distanceTo(position, radius) > radius) continue;
      this.strike(pane, position, energy + JOULES_PER_HIT_POINT * hitPoints, direction, instigator);
      reached.push(pane);
    }
    return reached;
  }

  strike(
    pane: Pane,
    position: Vec3,
    energy: number,
    direction: Vec3 | undefined,
    instigator: unknown,
    collision?: Collision<ColliderOwner>,
  ): void {
    const blow = { ...this.aim(pane, position, direction), energy, instigator, collision };
    const apply = (): void => this.inflict(pane, blow);
    // A collision is no call of the game's, so it does not hold up a save.
    if (collision) this.commands.push({ pane, apply });
    else this.queueCall(pane, apply);
  }

  /** For the commit of the feature that carries the pane. */
  strikeNow(pane: Pane, position: Vec3, energy: number, direction: Vec3, instigator: unknown): void {
    this.scopes.damage.begin();
    this.inflict(pane, { ...this.aim(pane, position, direction), energy, instigator });
    this.scopes.damage.end();
  }

  private aim(pane: Pane, position: Vec3, direction: Vec3 | undefined): Pick<Blow, 'point' | 'side'> {
    const { sheet } = pane.plan;
    const pose = pane.pose();
    const local = toLocal(pose, position);
    const point = sheet.nearest(local);
    const along = direction
      ? dot(direction, rotate(pose.rotation, sheet.normal))
      : dot(subtract(sheet.lift(point), local), sheet.normal);
    return { point, side: along > 0 ? 1 : -1 };
  }

  queueCall(pane: Pane, apply: () => void): void {
    pane.calls++;
    this.commands.push({ pane, apply });
  }

  commit(): void {
    if (this.carriers.refresh()) {
      for (const pane of this.panes) if (pane.mount.body.isLent && !pane.mount.body.live) pane.dispose();
    }
    if (this.commands.length === 0) return;
    this.scopes.damage.begin();
    for (const { pane, apply } of this.commands.splice(0)) {
      pane.calls = 0;
      pane.isRepairing = false;
      if (!pane.isDisposed) apply();
    }
    this.scopes.damage.end();
  }

  private inflict(pane: Pane, { point, energy, side, instigator, collision }: Blow): void {
    const { committed, plan } = pane;
    if (committed.state === 'broken') {
      // Something else broke it in the same step.
      collision?.giveBack(collision.energy);
      return;
    }
    const speed = collision ? 0.7 * collision.speed : 1.5 + 0.12 * Math.sqrt(energy);
    const crack = { point, energy, push: side * Math.min(MAX_PUSH, speed) };
    if (energy < plan.crackEnergy) {
      this.cue(pane, 'hit', crack, 0);
      return;
    }
    const left = plan.breakEnergy - committed.taken;
    this.become(pane, withCrack(committed, crack, energy >= left ? 'broken' : 'cracked'), true, instigator);
    if (energy > left) collision?.giveBack(energy - left);
  }

  repair(pane: Pane): void {
    if (pane.state !== 'intact') this.become(pane, UNDAMAGED, true);
  }

  /** Commits a pane's damage. If it is no news, as in a restore, nothing flies and nobody is told. */
  become(pane: Pane, damage: Damage, isNews: boolean, instigator?: unknown): void {
    const { events, link } = this.runtime;
    const before = pane.damageTaken;
    const wasBroken = pane.state === 'broken';
    pane.committed = damage;
    this.stale.add(pane);
    if (wasBroken) this.shards.recall(pane);
    link?.changed(pane);
    pane.onChange?.();
    if (!isNews) return;
    const crack = damage.cracks.at(-1);
    if (!crack || pane.damageTaken < before) events.emit('repair', { entity: pane });
    if (!crack) return;
    const position = (): Vec3 => toWorld(pane.pose(), pane.plan.sheet.lift(crack.point));
    const amount = pane.damageTaken < before ? pane.damageTaken : pane.damageTaken - before;
    events.emit('damage', { entity: pane, position: position(), amount, instigator });
    if (damage.state === 'cracked') {
      this.cue(pane, 'hit', crack);
      return;
    }
    events.emit('break', { entity: pane, parts: [], first: true, position: position(), instigator });
    this.cue(pane, 'break', crack);
    this.shards.queue(pane, crack);
  }

  private cue(pane: Pane, event: string, { point, energy, push }: Crack, chipCount?: number): void {
    const { sheet, color } = pane.plan;
    const pose = pane.pose();
    const position = toWorld(pose, sheet.lift(point));
    this.runtime.cues.send({
      event,
      substance: 'glass',
      strength: event === 'break' ? energy + 200 * sheet.area : energy,
      position,
      normal: times(rotate(pose.rotation, sheet.normal), -Math.sign(push)),
      velocity: pane.mount.body.readDrift().velocityAt(position),
      size: 0,
      entity: pane,
      chips: { count: chipCount, color },
    });
  }

  flush(): void {
    if (this.stale.size === 0) return;
    const { physics } = this.runtime;
    for (const pane of this.stale) {
      const { body, offset } = pane.mount;
      const isSolid = pane.plan.collider && !pane.isDisposed && pane.state !== 'broken';
      if (!isSolid) {
        physics.detach(pane.colliders);
        pane.colliders = [];
      } else if (pane.colliders.length === 0) {
        pane.colliders = physics.attach(body.live ?? physics.create(body), solidOf(pane.plan, offset), pane);
        if (!body.isLent) body.onLost = () => pane.dispose();
      }
      if (pane.isDisposed) pane.release();
    }
    this.stale.clear();
  }

  afterStep(): void {
    this.carriers.advance();
    if (this.shards.isIdle) return;
    this.scopes.shards.begin();
    this.shards.step();
    this.scopes.shards.end();
  }

  hash(): string {
    const { entities } = this.runtime;
    const marks = [...this.panes].map((pane) => `${entities.isNamed(pane) ? pane.id : ''}:${this.saver.write(pane)};`);
    return marks.sort().join('');
  }
}
