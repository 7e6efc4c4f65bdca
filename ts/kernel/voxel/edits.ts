// Edits as the rows of numbers that the module reads. Lengths are in voxels, and voxel 0 reaches from 0 to 1.
import type { Quat, Vec3 } from '../../base/vector.js';

export type Edit = readonly number[];
export type BrushRow = readonly number[];

/** What a hit may break. `crates/spall-voxel/src/edit/blast.rs` tells what each field does. */
export interface Blast {
  center: Vec3;
  radius: number;
  energy: number;
  budget: number;
  price: number;
  chunks: number;
  floor: { normal: Vec3; height: number };
}

const flat = ({ x, y, z }: Vec3): number[] => [x, y, z];

export const brushRows = {
  capsule: (from: Vec3, to: Vec3, radius: number): BrushRow => [0, ...flat(from), ...flat(to), radius],
  box: (center: Vec3, half: Vec3, turn: Quat): BrushRow => [1, ...flat(center), ...flat(half), ...flat(turn), turn.w],
  disc: (center: Vec3, normal: Vec3, radius: number, halfWidth: number): BrushRow => {
    return [2, ...flat(center), ...flat(normal), radius, halfWidth];
  },
};

export const edits = {
  carve: (brush: BrushRow): Edit => [0, ...brush],
  add: (brush: BrushRow, index: number): Edit => [1, index, ...brush],
  paint: (brush: BrushRow, index: number): Edit => [2, index, ...brush],
  /** The face between a voxel and the next one along the axis. */
  connect: (voxel: Vec3, axis: number, isJoined: boolean): Edit => [3, ...flat(voxel), axis, Number(isJoined)],
  cut: (center: Vec3, normal: Vec3, radius: number): Edit => [4, ...flat(center), ...flat(normal), radius],
  fracture: (center: Vec3, radius: number, count: number, seed: number): Edit => {
    return [5, ...flat(center), radius, count, seed];
  },
  blast: ({ center, radius, energy, budget, price, chunks, floor }: Blast): Edit => {
    return [6, ...flat(center), radius, energy, budget, price, chunks, ...flat(floor.normal), floor.height];
  },
};
