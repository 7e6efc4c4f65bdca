import type { GraphHandle } from '../../wasm/spall.js';
import type { Pose } from '../base/pose.js';
import { type Vec3, vecAt } from '../base/vector.js';
import type { Member } from './graph.js';
import { callKernel } from './module.js';
import { packPose } from './saving.js';

/** In pascals, but for the density and the friction. */
export type Material = Record<'density' | 'stiffness' | 'compression' | 'tension' | 'shear' | 'friction', number>;

/** A force, and its moment about a leaf's centroid, in an instance's space. */
export interface Wrench {
  readonly force: Vec3;
  readonly moment: Vec3;
}

/** What overload did to one instance in a step. The leaf and the point are those of its worst bond. */
export interface StrainRow {
  instance: number;
  leaf: number;
  point: Vec3;
  usage: number;
  health: number;
  cracked: number;
  broken: number;
}

/** In the instance's space. */
export interface LoadRow {
  leaf: number;
  /** Both are -1 for the foundation. */
  otherInstance: number;
  otherLeaf: number;
  point: Vec3;
  force: Vec3;
  moment: Vec3;
  compression: number;
  tension: number;
  shear: number;
  usage: number;
  isCracked: boolean;
}

const STRAIN_ROW = 9;
const LOAD_ROW = 17;

/** The stress solver of one support graph. */
export class KernelStress {
  constructor(
    private readonly handle: GraphHandle,
    private readonly onBreak: () => void,
  ) {}

  /** Makes an instance carry loads, or brings it up to date. `gravity` is in its own space. */
  bear({ index, asset, home }: Member & { home: Pose }, material: Material, density: number, gravity: Vec3): void {
    const { stiffness, compression, tension, shear, friction } = material;
    const weighing = [gravity.x, gravity.y, gravity.z, density / material.density, material.density];
    const row = Float64Array.of(...packPose(home), ...weighing, stiffness, compression, tension, shear, friction);
    callKernel(() => this.handle.bear(index, asset.handle, row));
  }

  /** A steady load replaces the leaf's last. A blow counts in one answer. */
  press({ index }: Member, leaf: number, { force: f, moment: m }: Wrench, isBlow: boolean): void {
    this.handle.press(index, leaf, Float64Array.of(f.x, f.y, f.z, m.x, m.y, m.z), isBlow);
  }

  /** Sets the angular velocity of the loose island that has this leaf. */
  spin({ index }: Member, leaf: number, { x, y, z }: Vec3): void {
    this.handle.spin(index, leaf, x, y, z);
  }

  /** Returns how many islands are still to be solved, or are overloaded. */
  solve(budget: number): number {
    return callKernel(() => this.handle.solveStress(budget));
  }

  get isBusy(): boolean {
    return this.handle.hasStressWork();
  }

  /** At twice its limit, a bond loses `rate` of its health a second. */
  wear(seconds: number, rate: number): StrainRow[] {
    const table = callKernel(() => this.handle.wearOverloaded(seconds, rate));
    const rows = Array.from({ length: table.length / STRAIN_ROW }, (_, row) => {
      const at = row * STRAIN_ROW;
      const [usage, health, cracked, broken] = table.subarray(at + 5);
      return { instance: table[at], leaf: table[at + 1], point: vecAt(table, at + 2), usage, health, cracked, broken };
    });
    if (rows.some(({ broken }) => broken > 0)) this.onBreak();
    return rows;
  }

  loads({ index }: Member): { converged: boolean; rows: LoadRow[] } {
    const table = callKernel(() => this.handle.loads(index));
    const rows = Array.from({ length: (table.length - 1) / LOAD_ROW }, (_, row) => {
      const at = 1 + row * LOAD_ROW;
      return {
        leaf: table[at],
        otherInstance: table[at + 1],
        otherLeaf: table[at + 2],
        point: vecAt(table, at + 3),
        force: vecAt(table, at + 6),
        moment: vecAt(table, at + 9),
        compression: table[at + 12],
        tension: table[at + 13],
        shear: table[at + 14],
        usage: table[at + 15],
        isCracked: table[at + 16] === 1,
      };
    });
    return { converged: table[0] === 1, rows };
  }

  counts(): { work: number; answers: number } {
    const [work, answers] = this.handle.stressCounts();
    return { work, answers };
  }
}
