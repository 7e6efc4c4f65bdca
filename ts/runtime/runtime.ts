import { invalid, isObject } from '../base/check.js';
import { disposedError, SpallError } from '../base/error.js';
import { hashText } from '../base/hasher.js';
import { copy, times } from '../base/vector.js';
import type { Commands } from '../diagnostics/commands.js';
import { Profiler, type Scope } from '../diagnostics/profiler.js';
import type { DrawingName } from '../diagnostics/show-command.js';
import type { Collision } from '../physics/collision.js';
import { ContactReader } from '../physics/contacts.js';
import { Physics } from '../physics/physics.js';
import type { EventQueue, PhysicsHooks, Rapier, World } from '../physics/rapier.js';
import type { Settings } from '../settings/definitions.js';
import { SettingsStore } from '../settings/store.js';
import { createConsole } from './console.js';
import { Cues } from './cues.js';
import { DebrisPool } from './debris-pool.js';
import { Detail } from './detail.js';
import { Entities } from './entities.js';
import type { ColliderOwner, Entity, Outcome } from './entity.js';
import { Events } from './events.js';
import type { Hit } from './hit.js';
import type { Link, Replicator } from './replication.js';
import type { Saver } from './saving.js';
import type { System, SystemClass } from './system.js';
import { Viewers } from './viewers.js';

const runtimes = new WeakMap<object, Runtime>();

/** The order of a step, and what all features share. It knows none of them by name. */
export class Runtime {
  readonly store: SettingsStore;
  readonly settings: Readonly<Settings>;
  readonly physics: Physics<ColliderOwner>;
  readonly profiler: Profiler;
  readonly commands: Commands;
  readonly debris: DebrisPool;
  readonly detail: Detail;
  readonly entities = new Entities();
  readonly events = new Events();
  readonly cues = new Cues();
  readonly viewers = new Viewers();
  /** The debug drawings that are switched on. */
  readonly shown = new Set<DrawingName>();
  /** Set by `spall/net`. */
  link: Link | undefined;
  isDisposed = false;
  private readonly systems: System[] = [];
  private readonly contacts: ContactReader<ColliderOwner>;
  private readonly scopes: Record<'before' | 'world' | 'after' | 'contacts' | 'pool' | 'freeze', Scope>;
  private collisionCount = 0;
  private isMidStep = false;

  constructor(rapier: Rapier, world: World, settings: Partial<Settings>) {
    this.store = new SettingsStore(settings);
    this.settings = this.store.values;
    this.physics = new Physics(rapier, world);
    this.profiler = new Profiler(this.settings);
    this.commands = createConsole(this);
    this.debris = new DebrisPool(this.settings, this.physics, this.viewers);
    this.detail = new Detail(this.settings, this.viewers, this.debris);
    this.contacts = new ContactReader(this.physics, (owner, other, collider) => owner.isHurtBy(other, collider));

    const { profiler, physics, debris } = this;
    this.scopes = {
      before: profiler.scope('step.before'),
      world: profiler.scope('step.world'),
      after: profiler.scope('step.after'),
      contacts: profiler.scope('contacts.read'),
      pool: profiler.scope('debris.pool'),
      freeze: profiler.scope('debris.freeze'),
    };
    profiler.addCounters('step', () => ({ steps: physics.step, movingBodies: physics.moved.length }));
    profiler.addCounters('contacts', () => ({ pairsRead: this.contacts.pairsRead, collisions: this.collisionCount }));
    profiler.addCounters('debris', () => debris.counters());
    const { freezer } = debris;
    profiler.addCounters('lod', () => ({
      coarseHits: this.detail.coarseHits,
      frozen: freezer.count,
      thaws: freezer.thaws,
    }));
  }

  /** The runtime behind something that a user passed as a destruction. */
  static of(destruction: unknown): Runtime {
    const runtime = runtimes.get(destruction as object);
    if (!runtime) throw invalid('The destruction', 'what createDestruction() returned', destruction);
    return runtime.alive();
  }

  standBehind(destruction: object): void {
    runtimes.set(destruction, this);
  }

  alive(): this {
    if (this.isDisposed) throw disposedError('This destruction');
    return this;
  }

  /** The one system of this class, made on first use, so that a game pays only for the features that it has. */
  system<T extends System>(type: SystemClass<T>): T {
    const found = this.systems.find((system): system is T => system instanceof type);
    if (found) return found;
    const system = new type(this);
    this.systems.push(system);
    return system;
  }

  get savers(): Saver[] {
    return this.systems.flatMap((system) => system.saver ?? []);
  }

  get replicators(): Replicator[] {
    return this.systems.flatMap((system) => system.replicator ?? []);
  }

  /** Whether a server decides. If so, nothing here may do damage, or remove or bring back what is replicated. */
  get isClient(): boolean {
    return this.link?.isClient === true;
  }

  impact(hit: Hit): Outcome & { affected: Entity[] } {
    if (hit.target && !this.entities.has(hit.target)) {
      return { accepted: false, reason: 'The target has been disposed, or is in another destruction.', affected: [] };
    }
    if (this.link?.request) return { ...this.link.request(hit), affected: [] };
    this.physics.refreshLent();
    const affected = [...new Set(this.systems.flatMap((system) => system.impact?.(hit) ?? []))];
    if (affected.length > 0) this.debris.freezer.disturb(hit.position, hit.radius);
    return affected.length > 0
      ? { accepted: true, affected }
      : { accepted: false, reason: 'Nothing is in reach.', affected };
  }

  step(queue?: EventQueue, hooks?: PhysicsHooks): void {
    if (queue && !(isObject(queue) && 'drainCollisionEvents' in queue)) {
      throw invalid("step()'s first argument", 'a RAPIER.EventQueue (the time step is world.timestep)', queue);
    }
    this.beforeStep();
    this.scopes.world.begin();
    this.physics.stepWorld(queue, hooks);
    this.scopes.world.end();
    this.afterStep();
  }

  beforeStep(): void {
    this.scopes.before.begin();
    this.physics.survey();
    this.debris.freezer.thawDisturbed();
    this.link?.beforeCommit();
    for (const system of this.systems) system.commit?.();
    this.scopes.pool.begin();
    this.debris.enforce(this.isClient);
    this.scopes.pool.end();
    for (const system of this.systems) system.flush?.();
    this.link?.afterFlush?.();
    this.physics.rememberVelocities();
    this.scopes.freeze.begin();
    this.debris.freezer.update(!this.isClient);
    this.scopes.freeze.end();
    this.isMidStep = true;
    this.scopes.before.end();
  }

  afterStep(): void {
    if (!this.isMidStep) {
      throw new SpallError('step/out-of-order', 'afterStep() must follow beforeStep() and one step of the world.');
    }
    this.isMidStep = false;
    this.scopes.after.begin();
    this.physics.observe();
    this.debris.advance();
    this.scopes.contacts.begin();
    const {
      'contacts.minSpeed': minSpeed,
      'contacts.pairsPerStep': budget,
      'contacts.rubblePairs': rubble,
    } = this.settings;
    for (const collision of this.contacts.read(minSpeed, budget, this.events.isHeard('contact'), rubble)) {
      if (collision.energy > 0) this.report(collision);
    }
    this.scopes.contacts.end();
    for (const system of this.systems) system.afterStep?.();
    this.link?.afterStep();
    this.scopes.after.end();
    this.events.deliver();
  }

  private report(collision: Collision<ColliderOwner>): void {
    this.collisionCount++;
    for (const side of [0, 1] as const) {
      const [{ owner }, other] = [collision.parties[side], collision.parties[1 - side]];
      if (!owner || !this.entities.has(owner.entity)) continue;
      if (collision.isFelt && (!this.isClient || this.link?.isOwned(owner.entity))) owner.collide(collision, side);
      // Two pieces of one entity make one event.
      if (side === 1 && other.owner?.entity === owner.entity) continue;
      this.events.emit('contact', {
        entity: owner.entity,
        otherCollider: other.collider.handle,
        other: other.owner?.entity,
        position: copy(collision.position),
        normal: times(collision.normal, side === 0 ? 1 : -1),
        energy: collision.energy,
      });
    }
  }

  hash(): string {
    // Sorted, because systems are made in whatever order a game first uses them.
    return hashText(
      this.systems
        .map((system) => system.hash?.() ?? '')
        .sort()
        .join(''),
    );
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.link?.dispose();
    for (const entity of this.entities.all()) entity.dispose();
    for (const system of this.systems) system.flush?.();
    for (const system of this.systems) system.dispose?.();
    this.events.clear();
    this.profiler.dispose();
    this.isDisposed = true;
  }
}
