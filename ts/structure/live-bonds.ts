import type { Vec3 } from '../base/vector.js';
import type { Entity } from '../runtime/entity.js';
import type { Instance } from './instance.js';
import type { Piece } from './piece.js';

/** A bond that still holds, in world space. */
export interface BondState {
  a: string;
  /** Null for the foundation: such a bond is an anchor. */
  b: string | null;
  /** The object that `b` is part of, if it is another. That one lists the bond too. */
  other?: Entity;
  position: Vec3;
  /** The centroids of `a` and `b`. An anchor has `to` at `position`. */
  from: Vec3;
  to: Vec3;
  health: number;
  fullHealth: number;
}

export function liveBondsOf(instance: Instance): BondState[] {
  const { system } = instance;
  system.runtime.physics.refreshLent();
  return system.graph.liveBonds(instance).map(({ leaf, otherInstance, otherLeaf, centroid, health, fullHealth }) => {
    const position = (instance.pieceOf[leaf] as Piece).toWorld(centroid);
    const other = otherInstance < 0 ? undefined : system.instanceAt(otherInstance);
    return {
      a: instance.asset.leaf(leaf).id,
      b: other ? other.asset.leaf(otherLeaf).id : null,
      other: other === instance ? undefined : other,
      position,
      from: instance.centroidOf(leaf),
      to: other ? other.centroidOf(otherLeaf) : { ...position },
      health,
      fullHealth,
    };
  });
}
