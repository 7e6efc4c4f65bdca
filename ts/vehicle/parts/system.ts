import { SpallError } from '../../base/error.js';
import { distance } from '../../base/vector.js';
import type { Scope } from '../../diagnostics/profiler.js';
import type { Entity } from '../../runtime/entity.js';
import type { Hit } from '../../runtime/hit.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { System } from '../../runtime/system.js';
import type { Deformable } from '../deformable.js';
import { VehicleSystem } from '../system.js';
import type { PartOptions } from './api.js';
import { queueBlast } from './blasts.js';
import { SWINGING } from './kinds.js';
import type { Part } from './part.js';
import type { PartBody } from './part-body.js';
import { Parts } from './parts.js';
import { planParts } from './plan.js';
import { PartSaver, partReplicator } from './saving.js';

/** All cars' parts. It is made after the systems of the dents and the blocks, so its hooks run after theirs. */
export class PartSystem implements System {
  readonly cars = new Map<Deformable, Parts>();
  /** Those with a part that waits, swings, or is not yet clear of the car. */
  readonly busy = new Set<Parts>();
  /** The parts that swing, or are about to. Oldest first. */
  readonly hinges = new Set<Part>();
  /** Those made in this flush, which Rapier's queries do not know yet. */
  readonly newBodies: PartBody[] = [];
  readonly saver = new PartSaver(this);
  readonly replicator = partReplicator(this);
  readonly scopes: Record<'parts' | 'hinges' | 'distance', Scope>;
  private readonly vehicles: VehicleSystem;

  constructor(readonly runtime: Runtime) {
    const { profiler } = runtime;
    this.vehicles = runtime.system(VehicleSystem);
    this.scopes = {
      parts: profiler.scope('collision.parts'),
      hinges: profiler.scope('collision.hinges'),
      distance: profiler.scope('collision.distance'),
    };
    profiler.addCounters('collision', () => {
      const all = [...this.cars.values()].flatMap((parts) => parts.list);
      return {
        hinges: all.filter((part) => part.state === 'swinging').length,
        partsHeld: all.filter((part) => part.waitingFor).length,
        partsTorn: all.filter((part) => part.state === 'torn').length,
      };
    });
  }

  add(car: Deformable, list: readonly PartOptions[]): Parts {
    if (this.cars.has(car)) throw new SpallError('options/invalid', 'The body has its parts already.');
    const parts = new Parts(this, car, planParts(list, car.plan, car.mass));
    this.cars.set(car, parts);
    this.runtime.link?.changed(car);
    car.followers.push(parts);
    car.blocks.carver = parts.departures;
    car.parts = Object.freeze([...parts.list]);
    return parts;
  }

  remove(parts: Parts): void {
    this.cars.delete(parts.car);
    this.busy.delete(parts);
  }

  takeHinge(part: Part): boolean {
    if (this.hinges.size < this.runtime.settings['parts.maxHinges']) this.hinges.add(part);
    return this.hinges.has(part);
  }

  commit(): void {
    if (this.busy.size === 0) return;
    this.scopes.parts.begin();
    // The cap may have been lowered.
    for (const part of this.hinges) {
      if (this.hinges.size <= this.runtime.settings['parts.maxHinges']) break;
      part.owner.putBack(part, part.damageTaken);
    }
    for (const parts of this.busy) parts.commit();
    this.scopes.parts.end();
  }

  flush(): void {
    if (this.busy.size === 0) return;
    this.scopes.parts.begin();
    for (const parts of this.busy) if (!parts.settle()) this.busy.delete(parts);
    this.newBodies.length = 0;
    this.scopes.parts.end();
  }

  /** A hard landing on wheels that are rays makes no collision, so a jolt is read from the car's own speed. */
  afterStep(): void {
    const { settings, isClient } = this.runtime;
    if (isClient) return;
    for (const car of this.vehicles.moved) {
      const speed = distance(car.motion.before.linear, car.motion.after.linear);
      const parts = speed >= SWINGING * settings['parts.joltSpeed'] && this.cars.get(car);
      if (parts && car.body.isDynamic) car.inbox.afterCollision(() => parts.jolt(speed));
    }
  }

  impact(hit: Hit): Entity[] {
    return hit.impulse === 0 || this.runtime.physics.isFreed ? [] : queueBlast(this.cars.values(), hit);
  }

  hash(): string {
    const { entities } = this.runtime;
    const marks = [...this.cars.values()].map(
      ({ car, list }) => `${entities.isNamed(car) ? car.id : ''}:parts ${list.map((part) => part.damageTaken)};`,
    );
    return marks.sort().join('');
  }
}
