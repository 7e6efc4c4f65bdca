import type { MeshInput } from '../../wasm/spall.js';
import { checkOptions, readBoolean, readChoice, readOptionalNumber } from '../base/check.js';

/** Overrules how a mesh that is not a solid is made into one. */
export interface RepairOptions {
  /** What to do with shells that have holes. `auto`, the default, chooses for each. Flat ones are always thickened. */
  open?: 'auto' | 'fill' | 'thicken';
  /** Of thickened sheets, in the mesh's units. Default: a hundredth of each sheet's diagonal. */
  thickness?: number;
  /** Whether shells that touch or overlap stay together in each piece. Default true. */
  merge?: boolean;
}

/** What it took to make a solid of a mesh. */
export interface Repairs {
  /** Points on open edges that were joined to a twin which they had just missed. */
  readonly seamsWelded: number;
  /** Triangles that repeated another's corners. They are kept, and add no volume. */
  readonly doubledFaces: number;
  readonly facesFlipped: number;
  readonly holesFilled: number;
  readonly sheetsThickened: number;
  /** Separate solids. Where they touch, each piece takes its share of them all. */
  readonly shells: number;
}

const OPEN = ['auto', 'fill', 'thicken'] as const;

/** Checks the options, and returns what sets them on a mesh in the module. */
export function readRepair(options: RepairOptions): (input: MeshInput) => void {
  checkOptions('repair', options, ['open', 'thickness', 'merge']);
  const open = OPEN.indexOf(readChoice('repair.open', options.open ?? 'auto', OPEN));
  const thickness = readOptionalNumber('repair.thickness', options.thickness, { above: 0, max: 1e9 });
  const merge = readBoolean('repair.merge', options.merge ?? true);
  return (input) => input.setRepair(open, thickness, !merge);
}

export function receiveRepairs(counts: Uint32Array): Repairs {
  const [seamsWelded, doubledFaces, facesFlipped, holesFilled, sheetsThickened, shells] = counts;
  return { seamsWelded, doubledFaces, facesFlipped, holesFilled, sheetsThickened, shells };
}
