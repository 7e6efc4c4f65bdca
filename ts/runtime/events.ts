import { invalid, readChoice } from '../base/check.js';
import type { Vec3 } from '../base/vector.js';
import type { Entity } from './entity.js';

export interface DestructionEvents {
  /** Something hit the entity. `normal` points out of it, and `energy` is the joules that the collision stopped. */
  contact: { entity: Entity; otherCollider: number; other?: Entity; position: Vec3; normal: Vec3; energy: number };
  /** Its bonds lost `amount` of health. A hit in hit points also tells how many it did, after the cap. */
  damage: { entity: Entity; position: Vec3; amount: number; hitPoints?: number; instigator?: unknown };
  /** Bonds are overloaded and losing health. The worst is on `part`, at `usage` times its limit. */
  strain: { entity: Entity; part: string; position: Vec3; usage: number; cracked: number; broken: number };
  /** `parts` came away from what they were joined to. */
  break: { entity: Entity; parts: string[]; first: boolean; position: Vec3; instigator?: unknown };
  /** `parts` left the world: to keep a budget, of old age, destroyed by hit points, or through `retireDebris`. */
  crumble: {
    entity: Entity;
    parts: string[];
    mass: number;
    position: Vec3;
    cause: 'budget' | 'lifetime' | 'damage' | 'retired';
    /** How many they were, for a voxel shape. */
    voxels?: number;
  };
  /** A prop is whole again, or the units of a fence that `parts` names are. */
  respawn: { entity: Entity; parts?: string[] };
  /** A body's metal moved, by `depth` at most. `deltaV` is the speed into a wall that would do as much, or 0 for a press. */
  dent: {
    entity: Entity;
    cause: 'hit' | 'collision' | 'press';
    position: Vec3;
    direction: Vec3;
    depth: number;
    deltaV: number;
    instigator?: unknown;
  };
  /** A body that dents is sliding along something at `speed`. */
  scrape: { entity: Entity; position: Vec3; direction: Vec3; speed: number; instigator?: unknown };
  /** Its dents and scratches are gone. */
  repair: { entity: Entity };
  /** A part of a car has come to another state. */
  part: { entity: Entity; part: string; state: 'latched' | 'loose' | 'swinging' | 'torn'; position: Vec3 };
  /** A body's mean dirt is now `amount`, from 0 to 1, which is `change` more than at its last such event. */
  dirt: { entity: Entity; amount: number; change: number };
  /** A voice starts, is moved or changed while it loops, or is taken back. Sent once `feedback` is on. */
  sound: {
    action: 'start' | 'update' | 'stop';
    /** The same from its start to its stop. */
    voice: number;
    name: string;
    position: Vec3;
    volume: number;
    pitch: number;
    isLoop: boolean;
    /** What it is the sound of. */
    event: string;
    substance: string;
    strength: number;
    entity?: Entity;
  };
}

export type EventType = keyof DestructionEvents;
type Listener = (event: never) => void;

/** Events wait here until the step is over, so that a listener may call anything. */
export class Events {
  /** Sees each event as it is emitted. It does not count as a listener. */
  tap: ((type: EventType, event: object) => void) | undefined;
  // Lists are replaced, never changed, so a listener may add or remove one while they are being called.
  private readonly listeners: Record<EventType, readonly Listener[]> = {
    contact: [],
    damage: [],
    strain: [],
    break: [],
    crumble: [],
    respawn: [],
    dent: [],
    scrape: [],
    repair: [],
    part: [],
    dirt: [],
    sound: [],
  };
  private waiting: [EventType, object][] = [];

  on<Type extends EventType>(type: Type, listener: (event: DestructionEvents[Type]) => void): () => void {
    readChoice('The event', type, Object.keys(this.listeners));
    if (typeof listener !== 'function') throw invalid('The listener', 'a function', listener);
    let isOn = true;
    const entry = (event: DestructionEvents[Type]): void => (isOn ? listener(event) : undefined);
    this.listeners[type] = [...this.listeners[type], entry];
    return () => {
      isOn = false;
      this.listeners[type] = this.listeners[type].filter((other) => other !== entry);
    };
  }

  isHeard(type: EventType): boolean {
    return this.listeners[type].length > 0;
  }

  emit<Type extends EventType>(type: Type, event: DestructionEvents[Type]): void {
    this.tap?.(type, event);
    if (this.isHeard(type)) this.waiting.push([type, event]);
  }

  /** A listener that throws keeps no other from being called. The first error is thrown at the end. */
  deliver(): void {
    if (this.waiting.length === 0) return;
    const errors: unknown[] = [];
    for (const [type, event] of this.waiting.splice(0)) {
      for (const listener of this.listeners[type]) {
        try {
          listener(event as never);
        } catch (error) {
          errors.push(error);
        }
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  clear(): void {
    this.waiting = [];
    for (const type of Object.keys(this.listeners) as EventType[]) this.listeners[type] = [];
  }
}
