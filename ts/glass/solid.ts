import { identityPose, type Pose } from '../base/pose.js';
import { addScaled, vec } from '../base/vector.js';
import type { Hull } from '../kernel/asset.js';
import type { Solid } from '../physics/colliders.js';
import { SUBSTANCES } from '../settings/substances.js';
import type { GlassPlan } from './options.js';
import { areaOf, clip, middleOf, type Point } from './polygon.js';
import type { Sheet } from './sheet.js';

/** Rapier is unsure of thinner hulls. */
const LEAST_THICKNESS = 0.02;
const TILES = 5;

/** A pane's colliders, which weigh nothing: one slab, or tiles that follow its curve and its outline. */
export function solidOf({ sheet, thickness, collisionGroups }: GlassPlan, offset: Pose): Solid {
  const half = Math.max(thickness, LEAST_THICKNESS) / 2;
  const hulls = (sheet.isPlain ? [sheet.outline] : tilesOf(sheet)).map((tile): Hull => {
    const corners = tile.map((corner) => sheet.lift(corner));
    const points = [half, -half].flatMap((height) => corners.map((corner) => addScaled(corner, sheet.normal, height)));
    return { points: Float32Array.from(points.flatMap(({ x, y, z }) => [x, y, z])), indices: new Uint32Array() };
  });
  const { center, radius } = sheet;
  const inertiaFrame = identityPose().rotation;
  const measure = { volume: sheet.area * thickness, centroid: center, inertia: vec(), inertiaFrame, center, radius };
  const { friction, restitution } = SUBSTANCES.glass;
  return { hulls, offset, measure, density: 0, friction, restitution, collisionGroups };
}

function tilesOf(sheet: Sheet): (readonly Point[])[] {
  const [us, vs] = [0, 1].map((axis) => {
    const values = sheet.outline.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return Array.from({ length: TILES + 1 }, (_, line) => least + ((most - least) * line) / TILES);
  });
  const tiles = Array.from({ length: TILES * TILES }, (_, tile) => {
    const [column, row] = [tile % TILES, Math.floor(tile / TILES)];
    const [left, right, low, high] = [us[column], us[column + 1], vs[row], vs[row + 1]];
    return clip(
      [
        [left, low],
        [right, low],
        [right, high],
        [left, high],
      ],
      sheet.outline,
    );
  });
  return tiles.filter((tile) => areaOf(tile) > sheet.area / 1000 && sheet.covers(middleOf(tile)));
}
