import { SpallError } from '../../base/error.js';
import { type Pose, rotate, toWorld } from '../../base/pose.js';
import type { Vec3 } from '../../base/vector.js';
import type { LoadRow } from '../../kernel/stress.js';
import type { Entity } from '../../runtime/entity.js';
import type { Instance } from '../instance.js';
import type { Piece } from '../piece.js';

/** What one bond carries, in world space. */
export interface BondLoad {
  a: string;
  /** Null for the foundation. */
  b: string | null;
  /** The object that `b` is part of, if it is another. */
  other?: Entity;
  position: Vec3;
  /** What `b` does to `a`, in newtons. So the foundation's force points up. */
  force: Vec3;
  /** The same about `position`, in newton-meters. */
  moment: Vec3;
  /** The highest of each anywhere on the bond's face, with bending, in pascals. None is negative. */
  compression: number;
  tension: number;
  shear: number;
  /** Its load over its limit. Past 1 it is failing. It is 0 for the foundation, which never does. */
  usage: number;
  /** Whether it holds only by pressure and friction. */
  cracked: boolean;
}

export interface Loads {
  /** Whether the figures are those of the structure as it is now. Until then they are the best so far. */
  converged: boolean;
  bonds: BondLoad[];
}

export function bondLoadOf(row: LoadRow, instance: Instance, other: Instance | undefined, pose: Pose): BondLoad {
  const { compression, tension, shear, usage } = row;
  return {
    a: instance.asset.leaf(row.leaf).id,
    b: other ? other.asset.leaf(row.otherLeaf).id : null,
    other: other === instance ? undefined : other,
    position: toWorld(pose, row.point),
    force: rotate(pose.rotation, row.force),
    moment: rotate(pose.rotation, row.moment),
    compression,
    tension,
    shear,
    usage,
    cracked: row.isCracked,
  };
}

export function assertStressed({ plan }: Instance): void {
  if (!plan.hasStress) throw new SpallError('stress/off', 'The object carries no loads. Spawn it with "stress: true".');
}

export function loadsOf(instance: Instance): Loads {
  const { system } = instance;
  assertStressed(instance);
  system.runtime.physics.refreshLent();
  const { converged, rows } = system.graph.stress.loads(instance);
  const poses = new Map<Piece | undefined, Pose>([...instance.pieces].map((piece) => [piece, piece.pose()]));
  const bonds = rows.map((row) => {
    const other = row.otherInstance < 0 ? undefined : system.instanceAt(row.otherInstance);
    return bondLoadOf(row, instance, other, poses.get(instance.pieceOf[row.leaf]) as Pose);
  });
  const isWaiting = instance.hasCalls || instance.isBeingCut;
  // The seams inside a live chunk are not bonds to the game.
  return { converged: converged && !isWaiting, bonds: bonds.filter(({ a, b, other }) => a !== b || other) };
}
