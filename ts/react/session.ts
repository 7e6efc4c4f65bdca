import type { RapierContext } from '@react-three/rapier';
import { type Camera, Group } from 'three';
import { ParticleSystem } from '../debris/particles/system.js';
import { createDestruction, type Destruction, type DestructionOptions } from '../destruction.js';
import type { Entity } from '../runtime/entity.js';
import type { EventType } from '../runtime/events.js';
import { Runtime } from '../runtime/runtime.js';
import { Features } from '../three/features.js';
import type { DestructionView } from '../three/view.js';
import { forwardTo } from './forward.js';
import { aroundSteps, worldBehind } from './physics-link.js';
import type { Owner } from './slot.js';
import { Slots } from './slots.js';
import { StepClock } from './step-clock.js';

export type Tuning = Omit<DestructionOptions, 'rapier' | 'world'>;

interface Parts {
  readonly destruction: Destruction;
  readonly runtime: Runtime;
  readonly view: DestructionView;
  /** How many `<Breakable>`s want each event. */
  readonly heard: Map<EventType, { count: number; stop(): void }>;
}

/** Calls that a canvas which draws on demand needs no frame for. */
const READS: readonly unknown[] = ['get', 'pick', 'on', 'stats', 'hash', 'save'];

/**
 * What one provider holds. React may run all effects again with no render between, and `<Physics>` then has a new
 * world. So components get stand-ins that keep their identity, and what is behind them is made anew at each `open`.
 */
export class Session {
  readonly destruction: Destruction = forwardTo(
    () => this.parts.destruction,
    (name) => READS.includes(name) || this.invalidate(),
  );
  readonly view: DestructionView = forwardTo(
    () => this.parts.view,
    () => this.invalidate(),
  );
  /** The view's parent. It stays at the world's origin, wherever the provider is. */
  readonly holder = Object.assign(new Group(), { matrixWorldAutoUpdate: false });
  readonly owners = new WeakMap<Entity, Owner>();
  readonly slots: Slots;
  private readonly clock = new StepClock();
  private made: Parts | undefined;
  private stopSteps: (() => void) | undefined;

  constructor(
    private readonly physics: RapierContext,
    private readonly View: typeof DestructionView,
    private tuning: Tuning,
    readonly invalidate: () => void,
    private readonly onNewWorld: () => void,
  ) {
    this.slots = new Slots(physics.rigidBodyStates);
  }

  /** A render may ask before any effect has run. */
  private get parts(): Parts {
    this.made ??= this.make();
    return this.made;
  }

  private make(): Parts {
    const destruction = createDestruction({
      ...this.tuning,
      rapier: this.physics.rapier,
      world: worldBehind(this.physics),
    });
    const [runtime, view] = [Runtime.of(destruction), new this.View(destruction)];
    runtime.standBehind(this.destruction);
    Features.standBehind(this.view, view);
    this.holder.add(view);
    return { destruction, runtime, view, heard: new Map() };
  }

  /** It may be called while it is open. */
  open(): void {
    if (this.made?.runtime.isDisposed) this.made = undefined;
    const { runtime } = this.parts;
    let isStepping = false;
    this.stopSteps ??= aroundSteps(
      this.physics,
      () => {
        isStepping = this.isLive();
        if (!isStepping) return;
        this.slots.lookAtNew();
        runtime.beforeStep();
        this.slots.suspendGravity();
      },
      () => {
        if (!isStepping) return;
        this.slots.restoreGravity();
        this.clock.noteStep(runtime.physics.world.timestep);
        runtime.afterStep();
      },
    );
  }

  close(): void {
    this.stopSteps?.();
    this.stopSteps = undefined;
    this.made?.view.removeFromParent().dispose();
    this.made?.destruction.dispose();
  }

  /** Not once it is closed, or the game has called `setWorld`. */
  private isLive(): boolean {
    if (!this.stopSteps || this.parts.runtime.isDisposed) return false;
    const isSameWorld = this.parts.runtime.physics.world.bodies === (this.physics.world.bodies as unknown);
    if (!isSameWorld) this.onNewWorld();
    return isSameWorld;
  }

  /** Sets only what has changed, so that what the game has set by hand stays. */
  tune(tuning: Tuning): void {
    const [{ store }, old] = [this.parts.runtime, this.tuning];
    this.tuning = tuning;
    const [before, after] = [old.settings ?? {}, tuning.settings ?? {}];
    for (const name of Object.keys({ ...before, ...after }) as (keyof typeof after)[]) {
      const value = after[name];
      if (value === before[name]) continue;
      if (value === undefined) store.reset(name, 'game');
      else this.destruction.settings.set(name, value);
    }
    if (tuning.profile !== old.profile) store.setProfile(tuning.profile);
  }

  /** Hands events of this type to the `<Breakable>`s that they are of, until the result is called. */
  hear(type: EventType): () => void {
    const { heard, destruction } = this.parts;
    const entry = heard.get(type) ?? {
      count: 0,
      stop: destruction.on(type, (event) => event.entity && this.owners.get(event.entity)?.onEvent(type, event)),
    };
    heard.set(type, entry);
    entry.count++;
    return () => {
      if (--entry.count > 0) return;
      heard.delete(type);
      entry.stop();
    };
  }

  draw(camera: Camera, delta: number, isPaused: boolean, interpolates: boolean): void {
    if (!this.isLive()) return;
    const { runtime, view } = this.parts;
    this.slots.lookAtNew();
    this.slots.lookInTurn();
    const alpha = this.clock.alphaAfter(delta, isPaused);
    view.update(camera, interpolates ? alpha : 1);
    // `<Physics>` asks for frames only while a body is awake.
    const { chip, crumb, dust } = runtime.system(ParticleSystem).pools;
    const isBusy = chip.count + crumb.count + dust.count + runtime.debris.fades.count > 0;
    if (this.slots.areSettling || (isBusy && !isPaused)) this.invalidate();
  }
}
