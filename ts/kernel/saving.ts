import { readSave, writeSave } from '../../wasm/spall.js';
import type { Pose } from '../base/pose.js';
import { type Vec3, vecAt } from '../base/vector.js';
import { callKernel } from './module.js';

/** Where some leaves of an instance are, and how they move. */
export interface Placement {
  /** In order. */
  leaves: Uint32Array;
  /** Whether their body is the one that the instance began with. */
  isOriginal: boolean;
  isAsleep: boolean;
  birth: number;
  pose: Pose;
  /** From the instance's space to the body's. */
  offset: Pose;
  /** The point that has the linear velocity. */
  center: Vec3;
  linear: Vec3;
  angular: Vec3;
}

/** What a checkpoint holds beyond the graph. */
export interface Stance {
  bodyType: number;
  home: Pose;
  placements: Placement[];
}

const STANCE_HEAD = 8;
const PLACEMENT_HEAD = 27;

const packVector = ({ x, y, z }: Vec3): number[] => [x, y, z];

export function packPose({ position, rotation }: Pose): number[] {
  return [...packVector(position), ...packVector(rotation), rotation.w];
}

function poseAt(table: Float64Array, at: number): Pose {
  return { position: vecAt(table, at), rotation: { ...vecAt(table, at + 3), w: table[at + 6] } };
}

export function packStance({ bodyType, home, placements }: Stance): Float64Array {
  const table = [bodyType, ...packPose(home)];
  for (const { leaves, isOriginal, isAsleep, birth, pose, offset, center, linear, angular } of placements) {
    table.push(Number(isOriginal), Number(isAsleep), birth, ...packPose(pose), ...packPose(offset));
    table.push(...[center, linear, angular].flatMap(packVector), leaves.length);
    for (const leaf of leaves) table.push(leaf);
  }
  return Float64Array.from(table);
}

export function unpackStance(table: Float64Array): Stance {
  const placements: Placement[] = [];
  for (let at = STANCE_HEAD; at < table.length; ) {
    const end = at + PLACEMENT_HEAD + table[at + PLACEMENT_HEAD - 1];
    placements.push({
      leaves: Uint32Array.from(table.subarray(at + PLACEMENT_HEAD, end)),
      isOriginal: table[at] > 0,
      isAsleep: table[at + 1] > 0,
      birth: table[at + 2],
      pose: poseAt(table, at + 3),
      offset: poseAt(table, at + 10),
      center: vecAt(table, at + 17),
      linear: vecAt(table, at + 20),
      angular: vecAt(table, at + 23),
    });
    at = end;
  }
  return { bodyType: table[0], home: poseAt(table, 1), placements };
}

/** One thing in a world save. */
export interface SaveEntry {
  feature: string;
  key: string;
  bytes: Uint8Array;
}

export function packSave(entries: readonly SaveEntry[]): Uint8Array {
  const encoder = new TextEncoder();
  const fields = entries.flatMap(({ feature, key, bytes }) => [encoder.encode(feature), encoder.encode(key), bytes]);
  const lengths = Uint32Array.from(fields, (field) => field.length);
  const joined = new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
  let at = 0;
  for (const field of fields) {
    joined.set(field, at);
    at += field.length;
  }
  return callKernel(() => writeSave(joined, lengths));
}

/** The entries' bytes are views of `file`. */
export function unpackSave(file: Uint8Array): SaveEntry[] {
  const [places, decoder] = [callKernel(() => readSave(file)), new TextDecoder('utf-8', { ignoreBOM: true })];
  return Array.from({ length: places.length / 6 }, (_, entry) => {
    const [feature, key, bytes] = [0, 2, 4].map((at) =>
      file.subarray(places[6 * entry + at], places[6 * entry + at + 1]),
    );
    return { feature: decoder.decode(feature), key: decoder.decode(key), bytes };
  });
}
