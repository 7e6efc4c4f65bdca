import { type Asset, SharedAsset } from './assets/asset.js';
import { checkOptions, readNumber, readVector } from './base/check.js';
import type { Vec3Like } from './base/vector.js';
import type { Counters, ScopeStats } from './diagnostics/profiler.js';
import { memoryBytes } from './kernel/instance.js';
import type { EventQueue, PhysicsHooks, Rapier, World } from './physics/rapier.js';
import { rehearse } from './rehearsal.js';
import type { Entity, Outcome } from './runtime/entity.js';
import type { DestructionEvents } from './runtime/events.js';
import { type ImpactOptions, readHit } from './runtime/hit.js';
import { serverDecides } from './runtime/replication.js';
import { Runtime } from './runtime/runtime.js';
import { restoreWorld, saveWorld } from './runtime/saving.js';
import type { Settings } from './settings/definitions.js';
import { applyOverrides, type Overrides } from './settings/overrides.js';
import type { DeviceProfile } from './settings/profiles.js';
import { readSettingName } from './settings/store.js';
import type { Destructible } from './structure/destructible.js';
import type { Prop } from './structure/props/prop.js';
import type { AsProp, SpawnOptions } from './structure/spawn-options.js';
import { StructureSystem } from './structure/system.js';

export interface DestructionOptions {
  /** Rapier's module, already initialized. */
  rapier: Rapier;
  world: World;
  settings?: Partial<Settings>;
  /** Sets the budgets for a kind of device, over those in `settings`. */
  profile?: DeviceProfile;
  /** `location.search` or `process.argv`, to let `spall.debris.maxBodies=64` there override the rest. */
  overrides?: Overrides;
}

export interface Stats {
  entities: number;
  /** The Rapier bodies and colliders that Spall made or was lent. */
  bodies: number;
  colliders: number;
  /** The module's memory, which all destructions and assets share. */
  memoryBytes: number;
  /** By group, as in `counters.debris.bodies`. */
  counters: Record<string, Counters>;
  /** By name, as in `scopes['structure.islands']`. */
  scopes: Record<string, ScopeStats>;
}

/** Everything destructible in one Rapier world. Calls queue their changes, and the next step commits them. */
export interface Destruction {
  spawn(asset: Asset, options: SpawnOptions & AsProp): Prop;
  spawn(asset: Asset, options?: SpawnOptions): Destructible;
  impact(hit: ImpactOptions): Outcome & { affected: Entity[] };
  get(id: string): Entity | undefined;
  /** What a collider belongs to, as after a ray cast. A collider may hold many parts; `point` tells which was hit. */
  pick(collider: { handle: number }, point?: Vec3Like): { entity: Entity; part?: string } | undefined;
  /** Where the players are. What is only for show is left out far from all of them. Until then, a view's camera counts. */
  setViewers(positions: readonly Vec3Like[]): void;
  /** `beforeStep`, the world's step with your queue and hooks, and `afterStep`. */
  step(queue?: EventQueue, hooks?: PhysicsHooks): void;
  /** For games that step the world themselves: call it right before each step. */
  beforeStep(): void;
  /** And this right after. It calls the listeners. */
  afterStep(): void;
  /** Returns a function that removes the listener. */
  on<Type extends keyof DestructionEvents>(type: Type, listener: (event: DestructionEvents[Type]) => void): () => void;
  readonly settings: {
    get<Name extends keyof Settings>(name: Name): Settings[Name];
    set<Name extends keyof Settings>(name: Name, value: Settings[Name]): void;
    /** Sets the budgets for a kind of device. Undefined gives them back to the game. */
    setProfile(profile: DeviceProfile | undefined): void;
  };
  stats(): Stats;
  /** Runs a console command, such as `stat debris` or `help`, and returns its answer. */
  command(line: string): string;
  /** Of all committed damage, and not of poses. */
  hash(): string;
  /** The state of every entity that was given an ID. It throws while any of them has commands queued. */
  save(): Uint8Array;
  /** Queues a restore of all that a save holds, whole or not at all. Spawn its entities anew first, with their IDs. */
  restore(save: Uint8Array): Outcome;
  /** Removes Spall's bodies from the world at once, and hands lent ones back. */
  dispose(): void;
}

export function createDestruction(options: DestructionOptions): Destruction {
  checkOptions('createDestruction()', options, ['rapier', 'world', 'settings', 'profile', 'overrides']);
  const runtime = new Runtime(options.rapier, options.world, options.settings ?? {});
  runtime.store.setProfile(options.profile);
  if (options.overrides !== undefined) applyOverrides(runtime.store, options.overrides);
  const structures = runtime.system(StructureSystem);

  const destruction: Destruction = {
    spawn(asset: Asset, spawnOptions: SpawnOptions = {}) {
      runtime.alive();
      const entity = structures.spawn(SharedAsset.kernelOf(asset), spawnOptions);
      if (entity.plan.prop) rehearse(runtime, createDestruction);
      return entity as Destructible as Prop;
    },
    impact: (hit) => runtime.alive().impact(readHit(hit)),
    get: (id) => runtime.alive().entities.get(id),
    pick(collider, point) {
      const owner = runtime.alive().physics.ownerOf(readNumber('collider.handle', collider?.handle));
      if (!owner || !runtime.entities.has(owner.entity)) return undefined;
      return { entity: owner.entity, part: owner.partAt(point === undefined ? undefined : readVector('point', point)) };
    },
    setViewers: (positions) => runtime.alive().viewers.set(positions),
    step: (queue, hooks) => runtime.alive().step(queue, hooks),
    beforeStep: () => runtime.alive().beforeStep(),
    afterStep: () => runtime.alive().afterStep(),
    on: (type, listener) => runtime.alive().events.on(type, listener),
    settings: {
      get: (name) => runtime.alive().settings[readSettingName(name) as typeof name],
      set: (name, value) => runtime.alive().store.set(readSettingName(name), value, 'game'),
      setProfile: (profile) => runtime.alive().store.setProfile(profile),
    },
    stats: () => readStats(runtime.alive()),
    command: (line) => runtime.alive().commands.run(line),
    hash: () => runtime.alive().hash(),
    save: () => saveWorld(runtime.alive().savers),
    restore: (save) => (runtime.alive().isClient ? serverDecides() : restoreWorld(runtime.savers, save)),
    dispose: () => runtime.dispose(),
  };
  runtime.standBehind(destruction);
  return destruction;
}

function readStats({ entities, physics, profiler }: Runtime): Stats {
  return {
    entities: entities.count,
    bodies: physics.bodyCount,
    colliders: physics.owners.size,
    memoryBytes: memoryBytes(),
    counters: profiler.readCounters(),
    scopes: profiler.readScopes(),
  };
}
