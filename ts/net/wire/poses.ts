// Lists of poses. Each is told from the one before it, and a rotation by its three smallest parts.
import { malformed, type Reader, type Writer } from '../../base/bytes.js';
import type { Pose } from '../../base/pose.js';
import type { Quat } from '../../base/vector.js';

export interface Posed {
  /** The same at both ends, and never used again. */
  readonly number: number;
  readonly pose: Pose;
}

/** Steps in a meter. */
export const GRAIN = { moving: 256, resting: 2048 };
/** A body that has fallen farther than this, in meters, is shown there. */
const MAX_DISTANCE = 1e7;

/** For each precision, the bytes of a rotation and the steps on each side of 0. */
const COARSE = { size: 4, steps: 511 };
const FINE = { size: 6, steps: 16_383 };

const parts = [0, 0, 0, 0];

function packRotation({ x, y, z, w }: Quat, steps: number): number {
  parts[0] = x;
  parts[1] = y;
  parts[2] = z;
  parts[3] = w;
  let largest = 0;
  for (let at = 1; at < 4; at++) if (Math.abs(parts[at]) > Math.abs(parts[largest])) largest = at;
  const scale = Math.sign(parts[largest]) * Math.SQRT2 * steps;
  let packed = 0;
  for (let at = 3; at >= 0; at--) {
    if (at !== largest) packed = packed * (2 * steps + 2) + steps + clamp(Math.round(parts[at] * scale), steps);
  }
  return packed * 4 + largest;
}

function unpackRotation(packed: number, steps: number): Quat {
  const largest = packed % 4;
  let [rest, squares] = [Math.floor(packed / 4), 0];
  for (let at = 0; at < 4; at++) {
    if (at === largest) continue;
    parts[at] = ((rest % (2 * steps + 2)) - steps) / (Math.SQRT2 * steps);
    squares += parts[at] * parts[at];
    rest = Math.floor(rest / (2 * steps + 2));
  }
  if (squares > 1) throw malformed();
  parts[largest] = Math.sqrt(1 - squares);
  return { x: parts[0], y: parts[1], z: parts[2], w: parts[3] };
}

/** NaN becomes 0. */
function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value)) || 0;
}

/** Writes a list one pose at a time, so that a message can be closed when it is full. */
export class PoseWriter {
  private number = 0;
  private x = 0;
  private y = 0;
  private z = 0;

  constructor(
    private readonly writer: Writer,
    private readonly grain: number,
  ) {}

  add({ number, pose: { position, rotation } }: Posed, isFine: boolean): void {
    const { writer, grain } = this;
    const x = Math.round(clamp(position.x, MAX_DISTANCE) * grain);
    const y = Math.round(clamp(position.y, MAX_DISTANCE) * grain);
    const z = Math.round(clamp(position.z, MAX_DISTANCE) * grain);
    const { size, steps } = isFine ? FINE : COARSE;
    writer.signed(2 * (number - this.number) + Number(isFine));
    writer.signed(x - this.x).signed(y - this.y);
    writer.signed(z - this.z).fixed(packRotation(rotation, steps), size);
    this.number = number;
    this.x = x;
    this.y = y;
    this.z = z;
  }
}

/** To the reader's end. */
export function readPoses(reader: Reader, grain: number): Posed[] {
  const list: Posed[] = [];
  for (let [number, x, y, z] = [0, 0, 0, 0]; reader.left > 0; ) {
    const head = reader.signed();
    number += Math.floor(head / 2);
    x += reader.signed();
    y += reader.signed();
    z += reader.signed();
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > MAX_DISTANCE * grain) throw malformed();
    const { size, steps } = head % 2 === 0 ? COARSE : FINE;
    const rotation = unpackRotation(reader.fixed(size), steps);
    list.push({ number, pose: { position: { x: x / grain, y: y / grain, z: z / grain }, rotation } });
  }
  return list;
}
