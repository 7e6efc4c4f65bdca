// The parts' share in world saves and in replication.

import { describe } from '../../base/check.js';
import { areEqual } from '../../base/collections.js';
import { SpallError } from '../../base/error.js';
import { compose } from '../../base/pose.js';
import { copy } from '../../base/vector.js';
import { Drift } from '../../physics/body.js';
import type { Replicator } from '../../runtime/replication.js';
import { type Restoration, refusal, type Saver } from '../../runtime/saving.js';
import type { Deformable } from '../deformable.js';
import type { Part } from './part.js';
import { PartBody } from './part-body.js';
import type { Parts } from './parts.js';
import { type PartRecord, readRecords, signatureOf, writeRecords } from './records.js';
import type { PartSystem } from './system.js';

const plansOf = (parts: Parts) => parts.list.map((part) => part.plan);

/** With no motion, a part that swings counts as on the body: each client swings its own. */
function write(parts: Parts, hasMotion: boolean): Uint8Array {
  const records = parts.list.map((part): PartRecord => {
    const { damageTaken: damage, state, shape, away } = part;
    if (part.isGone) return { damage, place: 'gone' };
    if (!away || !shape || (state !== 'torn' && !hasMotion)) return { damage, place: 'onBody' };
    if (!hasMotion) return { damage, place: 'torn', shape };
    const drift = parts.system.runtime.physics.isFreed ? new Drift() : away.body.readDrift();
    const motion = { linear: drift.velocityAt(away.body.pose.position), angular: drift.angular };
    return state === 'torn'
      ? { damage, place: 'torn', shape, motion: { ...motion, pose: away.body.pose } }
      : { damage, place: 'swinging', shape, motion: { ...motion, pose: away.poseOnCar() } };
  });
  return writeRecords(plansOf(parts), records);
}

/** In a commit, from any state. */
function become(parts: Parts, records: readonly PartRecord[], isNews: boolean): void {
  parts.isNews = isNews;
  for (const [index, record] of records.entries()) {
    const part = parts.list[index];
    if (record.place === 'gone') {
      if (!part.isGone) parts.crumble(part, undefined);
    } else if (record.shape) takeOff(part, record);
    else if (part.state === 'torn' || record.damage < part.damageTaken) parts.putBack(part, record.damage);
    else parts.setDamage(part, record.damage);
  }
  parts.isNews = true;
}

function takeOff(part: Part, { damage, place, shape, motion }: PartRecord): void {
  const { owner: parts, away } = part;
  const { car, system, isNews } = parts;
  if (!shape || (!motion && part.state === 'torn' && !part.isGone && isSame(part, shape))) return;
  let { pose } = away && !away.isRemoved ? away.body : car.body;
  let drift = car.body.readDrift();
  if (motion && place === 'swinging') pose = compose(car.body.pose, motion.pose);
  else if (motion) {
    [pose, drift] = [motion.pose, new Drift()];
    copy(motion.linear, drift.linear);
    copy(motion.angular, drift.angular);
    drift.center = pose.position;
  }
  parts.isNews = false;
  parts.putBack(part, damage);
  parts.isNews = isNews;
  part.shape = shape;
  part.away = new PartBody(part, shape.hull, pose, drift);
  parts.departures.setCut(part, true);
  parts.enter(part, place === 'swinging' ? 'swinging' : 'torn');
  if (place === 'swinging') system.hinges.add(part);
  else system.runtime.debris.add(part);
}

function isSame({ shape: own }: Part, { hull, dents }: NonNullable<Part['shape']>): boolean {
  return own !== undefined && areEqual(own.hull, hull) && areEqual(own.dents.values, dents.values);
}

export class PartSaver implements Saver {
  readonly feature = 'parts';

  constructor(private readonly system: PartSystem) {}

  save(): [string, Uint8Array][] {
    const named = [...this.system.cars.values()].filter(({ car }) => this.system.runtime.entities.isNamed(car));
    return named.map((parts) => [parts.car.id, write(parts, true)]);
  }

  prepare(id: string, bytes: Uint8Array): Restoration {
    const name = describe(id);
    const parts = [...this.system.cars.values()].find(({ car }) => car.id === id);
    if (!parts) throw refusal(`The save holds the parts of ${name}, but no body with that ID has parts.`);
    const { car } = parts;
    let records: PartRecord[];
    try {
      records = readRecords(bytes, plansOf(parts), car.plan, true);
    } catch (error) {
      throw error instanceof SpallError ? new SpallError(error.code, `${name}: ${error.message}`) : error;
    }
    return {
      objection: () => (car.isDisposed ? `${name} was disposed before the restore was committed.` : undefined),
      queue: (verdict) => car.inbox.later(() => verdict() ?? become(parts, records, false)),
    };
  }
}

export function partReplicator(system: PartSystem): Replicator<Deformable> {
  const partsOf = (car: Deformable): Parts => system.cars.get(car) as Parts;
  return {
    feature: 'parts',
    holds: (entity) => system.cars.has(entity as Deformable),
    shape: (car) => `${car.parts.length} parts, ${signatureOf(car.parts)}`,
    write: (car) => write(partsOf(car), false),
    read: (car, bytes, isNews) =>
      become(partsOf(car), readRecords(bytes, plansOf(partsOf(car)), car.plan, false), isNews),
    bodies: (car) =>
      partsOf(car).list.flatMap(({ state, away }, key) =>
        state === 'torn' && away && !away.isRemoved ? [[key, away.body] as const] : [],
      ),
  };
}
