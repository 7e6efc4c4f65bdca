// Cuts a destructible along a plane, or along the part of one that a blade swept.

import { checkOptions, invalid, readVector } from '../../base/check.js';
import { pushTo } from '../../base/collections.js';
import { SpallError } from '../../base/error.js';
import { unrotate } from '../../base/pose.js';
import {
  add,
  cross,
  dot,
  length,
  multiply,
  normalize,
  subtract,
  times,
  type Vec3,
  type Vec3Like,
  vec,
} from '../../base/vector.js';
import { leavesInSweep } from '../../kernel/fork.js';
import type { Instance } from '../instance.js';
import type { Island } from '../island.js';
import type { Piece } from '../piece.js';
import type { Command } from '../transactions.js';
import { presentOf } from './growth.js';

/** A whole plane, or the corners of what a blade swept, in order around it: 3 to 6, flat and convex or nearly so. */
export type Blade = ({ point: Vec3Like; normal: Vec3Like } | { sweep: readonly Vec3Like[] }) & {
  /** Passed on in the events that the cut causes. */
  instigator?: unknown;
};

interface Plane {
  readonly point: Vec3;
  readonly normal: Vec3;
}

/** The blade's plane, and then those of its edges, which look outward. */
function readBlade(blade: Blade): Plane[] {
  checkOptions('cut()', blade, ['point', 'normal', 'sweep', 'instigator'] as never[]);
  if (!('sweep' in blade)) {
    const [point, normal] = [readVector('point', blade.point), readVector('normal', blade.normal)];
    if (length(normal) === 0) throw new SpallError('options/invalid', 'normal is zero, so it points nowhere.');
    return [{ point, normal: normalize(normal) }];
  }
  const { sweep } = blade;
  if (!Array.isArray(sweep) || sweep.length < 3 || sweep.length > 6) throw invalid('sweep', '3 to 6 points', sweep);
  const corners = sweep.map((corner, at) => readVector(`sweep[${at}]`, corner));
  const point = times(
    corners.reduce((sum, corner) => add(sum, corner)),
    1 / corners.length,
  );
  const sides = corners.map((corner, at) => subtract(corners[(at + 1) % corners.length], corner));
  const area = sides.reduce((sum, side, at) => add(sum, cross(subtract(corners[at], point), side)), vec());
  // A blade that has not moved cuts nothing.
  if (length(area) === 0) return [];
  const edges = sides.map((side, at) => ({ point: corners[at], normal: cross(side, area) }));
  return [{ point, normal: area }, ...edges]
    .filter(({ normal }) => length(normal) > 0)
    .map((plane) => ({ ...plane, normal: normalize(plane.normal) }));
}

/** Undefined if the blade meets nothing of the instance. */
export function bladeCommand(instance: Instance, blade: Blade): Command | undefined {
  const planes = readBlade(blade);
  const { asset, plan, system } = instance;
  system.runtime.physics.refreshLent();
  const byIsland = new Map<Island, Piece[]>();
  for (const piece of planes.length > 0 ? instance.pieces : []) {
    pushTo(byIsland, piece.island, piece);
  }
  const strokes = [...byIsland.values()].flatMap((pieces) => {
    const { rotation } = pieces[0].pose();
    const local = planes.map(({ point, normal }) => ({
      point: pieces[0].toLocal(point),
      normal: unrotate(rotation, normal),
    }));
    const packed = Float64Array.from(local.flatMap((plane) => inAssetSpace(plane, plan.scale)));
    const leaves = leavesInSweep(asset, Uint32Array.from(pieces.flatMap((piece) => [...piece.leaves])), packed);
    return leaves.length > 0 ? [{ ...local[0], packed, leaves }] : [];
  });
  if (strokes.length === 0) return undefined;

  const present = (leaves: Uint32Array): Uint32Array => Uint32Array.from(presentOf(instance, leaves));
  return {
    instances: [instance],
    *cuts() {
      for (const { point, normal, leaves } of strokes) {
        if (!instance.isDisposed) yield { instance, style: 'blade', point, normal, leaves: present(leaves) };
      }
    },
    apply(commit) {
      const cause = { position: planes[0].point, instigator: blade.instigator };
      commit.involve(instance, cause);
      for (const { leaves, packed } of instance.isDisposed ? [] : strokes) {
        commit.noteDamage(commit.graph.sever(instance, present(leaves), packed), cause);
      }
    },
  };
}

function inAssetSpace({ point, normal }: Plane, scale: Vec3): number[] {
  const stretched = multiply(normal, scale);
  return [stretched.x, stretched.y, stretched.z, dot(normal, point)].map((value) => value / length(stretched));
}
