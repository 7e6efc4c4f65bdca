// A car's parts as bytes, for saves and replication. The layout is in docs/save-formats.md.
import { boxOfPoints, sizeOf } from '../../base/box.js';
import { Reader, Writer } from '../../base/bytes.js';
import { SpallError } from '../../base/error.js';
import type { Pose } from '../../base/pose.js';
import { distance, length, type Vec3, vecAt } from '../../base/vector.js';
import { packPose } from '../../kernel/saving.js';
import { outline } from '../../kernel/vehicle/blocks.js';
import type { Plan } from '../profile.js';
import { SWINGING, TORN } from './kinds.js';
import type { PartShape } from './part.js';
import type { PartPlan } from './plan.js';

/** Stored by their places in this list. */
const PLACES = ['onBody', 'swinging', 'torn', 'gone'] as const;

export interface PartRecord {
  readonly damage: number;
  readonly place: (typeof PLACES)[number];
  /** Both for one that swings or is torn. Replication leaves out the motion. */
  readonly shape?: PartShape;
  /** A swinging part's pose is on the car, and a torn one's in the world. The velocity is its origin's. */
  readonly motion?: { pose: Pose; linear: Vec3; angular: Vec3 };
}

/** `SPPT`. */
const MAGIC = 0x54505053;
const VERSION = 1;
const MOST_CORNERS = 256;
/** In meters. */
const [FARTHEST_CORNER, FARTHEST_POSE] = [1e4, 1e9];

/** A number that changes with the parts' names and order. */
export function signatureOf(plans: readonly { name: string }[]): number {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify(plans.map(({ name }) => name))) {
    hash = Math.imul(hash ^ (letter.codePointAt(0) as number), 0x01000193);
  }
  return hash >>> 0;
}

export function writeRecords(plans: readonly PartPlan[], records: readonly PartRecord[]): Uint8Array {
  // What is of one length comes first, so that a change of damage moves no other byte.
  const floats = records.flatMap(({ damage, place }) => [damage, PLACES.indexOf(place)]);
  for (const { shape, motion } of records) {
    if (shape) floats.push(shape.hull.length / 3, ...shape.hull, ...shape.dents.range);
    for (const value of shape?.dents.values ?? []) floats.push(value);
    if (motion)
      floats.push(...packPose(motion.pose), ...[motion.linear, motion.angular].flatMap(({ x, y, z }) => [x, y, z]));
  }
  return new Writer().fixed(MAGIC, 4).fixed(VERSION, 4).fixed(signatureOf(plans), 4).floats(floats).take();
}

const malformed = (what: string): SpallError => new SpallError('file/malformed', `The parts' ${what}.`);

/** After its head, a record is all floats. */
class RecordReader extends Reader {
  protected override failure(): SpallError {
    return malformed('record is cut short, or has a number that is not finite');
  }

  within(count: number, limit: number): Float32Array {
    const values = this.floats(count);
    if (!values.every((value) => Math.abs(value) <= limit)) throw malformed('record has a number out of range');
    return values;
  }

  integer(min: number, max: number): number {
    const [value] = this.within(1, max);
    if (!Number.isInteger(value) || value < min) throw malformed('record has a number out of range');
    return value;
  }
}

export function readRecords(
  bytes: Uint8Array,
  plans: readonly PartPlan[],
  plan: Plan,
  hasMotion: boolean,
): PartRecord[] {
  const reader = new RecordReader(bytes);
  if (bytes.length < 12 || reader.fixed(4) !== MAGIC) throw malformed('record does not start as one');
  const version = reader.fixed(4);
  if (version !== VERSION)
    throw new SpallError('file/newer', `The parts' record is of version ${version}, not ${VERSION}.`);
  if (reader.fixed(4) !== signatureOf(plans)) {
    throw new SpallError('save/refused', 'The parts were saved with other names, or in another order.');
  }
  const heads = plans.map(({ hinge }) => {
    const [[damage], place] = [reader.within(1, TORN), PLACES[reader.integer(0, PLACES.length - 1)]];
    const least = { onBody: 0, swinging: hinge && hasMotion ? SWINGING : Infinity, torn: TORN, gone: TORN }[place];
    if (damage < least) throw malformed('record has a state that does not fit its part');
    return { damage, place };
  });
  const records = heads.map((head, index) => {
    if (head.place === 'onBody' || head.place === 'gone') return head;
    const shape = readShape(reader, plan, plans[index]);
    return hasMotion ? { ...head, shape, motion: readMotion(reader) } : { ...head, shape };
  });
  if (reader.left > 0) throw malformed('record goes on past its end');
  return records;
}

function readShape(reader: RecordReader, { counts, box, maxDent }: Plan, part: PartPlan): PartShape {
  const hull = reader.within(3 * reader.integer(4, MOST_CORNERS), FARTHEST_CORNER);
  if (outline(hull, 0).length === 0) throw malformed('record has a flat hull');
  // Rapier panics on a needle of a hull, and no dent takes a corner that far.
  const [reach, { min, max }] = [2 * maxDent + length(sizeOf(box)), boxOfPoints(hull)];
  if (distance(min, part.box.min) > reach || distance(max, part.box.max) > reach)
    throw malformed('record has a hull that is far from its part');
  const first = counts.map((count) => reader.integer(0, count - 1));
  const [x, y, z] = counts.map((count, axis) => reader.integer(1, count - first[axis]));
  return { hull, dents: { range: [...first, x, y, z], values: reader.within(4 * x * y * z, FARTHEST_CORNER) } };
}

function readMotion(reader: RecordReader): NonNullable<PartRecord['motion']> {
  const values = reader.within(13, FARTHEST_POSE);
  const rotation = { ...vecAt(values, 3), w: values[6] };
  const size = length(rotation);
  if (Math.abs(size * size + rotation.w * rotation.w - 1) > 1e-3) throw malformed('record has a bad rotation');
  return { pose: { position: vecAt(values, 0), rotation }, linear: vecAt(values, 7), angular: vecAt(values, 10) };
}
