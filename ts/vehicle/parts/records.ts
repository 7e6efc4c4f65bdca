// A car's parts as bytes, for saves and replication. The layout is in docs/save-formats.md.
import { SpallError } from '../../base/error.js';
import type { Pose } from '../../base/pose.js';
import { length, type Vec3, vecAt } from '../../base/vector.js';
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
  const view = new DataView(new ArrayBuffer(12 + 4 * floats.length));
  for (const [at, word] of [MAGIC, VERSION, signatureOf(plans)].entries()) view.setUint32(4 * at, word, true);
  for (const [at, value] of floats.entries()) view.setFloat32(12 + 4 * at, value, true);
  return new Uint8Array(view.buffer);
}

const malformed = (what: string): SpallError => new SpallError('file/malformed', `The parts' ${what}.`);

class Reader {
  at = 12;

  constructor(private readonly view: DataView) {}

  floats(count: number, limit: number): Float32Array {
    if (this.at + 4 * count > this.view.byteLength) throw malformed('record is cut short');
    const values = new Float32Array(count).map((_, index) => this.view.getFloat32(this.at + 4 * index, true));
    this.at += 4 * count;
    if (!values.every((value) => Math.abs(value) <= limit)) throw malformed('record has a number out of range');
    return values;
  }

  whole(min: number, max: number): number {
    const [value] = this.floats(1, max);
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
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 12 || view.getUint32(0, true) !== MAGIC) throw malformed('record does not start as one');
  if (view.getUint32(4, true) !== VERSION) {
    throw new SpallError('file/newer', `The parts' record is of version ${view.getUint32(4, true)}, not ${VERSION}.`);
  }
  if (view.getUint32(8, true) !== signatureOf(plans)) {
    throw new SpallError('save/refused', 'The parts were saved with other names, or in another order.');
  }
  const reader = new Reader(view);
  const heads = plans.map(({ hinge }) => {
    const [[damage], place] = [reader.floats(1, TORN), PLACES[reader.whole(0, PLACES.length - 1)]];
    const least = { onBody: 0, swinging: hinge && hasMotion ? SWINGING : Infinity, torn: TORN, gone: TORN }[place];
    if (damage < least) throw malformed('record has a state that does not fit its part');
    return { damage, place };
  });
  const records = heads.map((head) => {
    if (head.place === 'onBody' || head.place === 'gone') return head;
    const shape = readShape(reader, plan);
    return hasMotion ? { ...head, shape, motion: readMotion(reader) } : { ...head, shape };
  });
  if (reader.at !== bytes.length) throw malformed('record goes on past its end');
  return records;
}

function readShape(reader: Reader, { counts }: Plan): PartShape {
  const hull = reader.floats(3 * reader.whole(4, MOST_CORNERS), FARTHEST_CORNER);
  if (outline(hull, 0).length === 0) throw malformed('record has a flat hull');
  const first = counts.map((count) => reader.whole(0, count - 1));
  const [x, y, z] = counts.map((count, axis) => reader.whole(1, count - first[axis]));
  return { hull, dents: { range: [...first, x, y, z], values: reader.floats(4 * x * y * z, FARTHEST_CORNER) } };
}

function readMotion(reader: Reader): NonNullable<PartRecord['motion']> {
  const values = reader.floats(13, FARTHEST_POSE);
  const rotation = { ...vecAt(values, 3), w: values[6] };
  const size = length(rotation);
  if (Math.abs(size * size + rotation.w * rotation.w - 1) > 1e-3) throw malformed('record has a bad rotation');
  return { pose: { position: vecAt(values, 0), rotation }, linear: vecAt(values, 7), angular: vecAt(values, 10) };
}
