// The steps of the vertex stage that dents and tires share.
import type { NodeBuilder } from 'three/webgpu';
import { DIRT_COUNTS } from '../../../kernel/vehicle/dirt.js';
import type { Float, Inputs, Mat3, Vec3 } from './inputs.js';

/** The columns of a Jacobian. */
export type Bend = readonly Vec3[];

export const bendOf = ([x, y, z]: Bend, along: Vec3): Vec3 => x.mul(along.x).add(y.mul(along.y)).add(z.mul(along.z));

export const isShadowPass = ({ material }: NodeBuilder): boolean =>
  material !== null && 'isShadowPassMaterial' in material;

export function moveVertex({ positionLocal, positionPrevious }: Inputs, builder: NodeBuilder, by: Vec3): void {
  const move = by.toVar();
  positionLocal.addAssign(move);
  // Or a dent would count as movement in every frame, and temporal antialiasing would smear it.
  if ((builder as NodeBuilder & { needsPreviousData(): boolean }).needsPreviousData()) positionPrevious.addAssign(move);
}

/** Turns the normal and the tangent. `into` leads from the mesh's space to the bend's. Returns the normal at rest there. */
export function turnSurface(inputs: Inputs, { geometry }: NodeBuilder, bend: Bend, into: Mat3, back: Mat3): Vec3 {
  const { normalLocal, select, tangentLocal, transpose, vec3 } = inputs;
  if (!geometry?.hasAttribute('normal')) return vec3(0);
  const turned = transpose(back).mul(normalLocal).toVar();
  const rest = turned.div(turned.length().max(1e-20)).toVar();
  // Cofactors, which need no division however flat a cell is crushed.
  const [x, y, z] = bend;
  const bent = bendOf([y.cross(z), z.cross(x), x.cross(y)], rest).toVar();
  normalLocal.assign(
    transpose(into)
      .mul(select(bent.dot(bent).greaterThan(1e-12), bent, rest))
      .normalize(),
  );
  if (geometry.hasAttribute('tangent')) tangentLocal.assign(back.mul(bendOf(bend, into.mul(tangentLocal))));
  return rest;
}

/** Cells to a meter, along each axis of the body. */
export const cellsOf = ({ bodyToGrid, vec4 }: Inputs): Vec3 => bodyToGrid.mul(vec4(1, 1, 1, 0)).xyz;

export const gridOf = ({ bodyToGrid, vec4 }: Inputs, inBody: Vec3): Vec3 => bodyToGrid.mul(vec4(inBody, 1)).xyz;

/** Passes on the place of a point of the grid, and this share of the dirt at another. */
export function passPaint(inputs: Inputs, grid: Vec3, dirtAt: Vec3, dirtShare: Float): void {
  const { If, clumping, dirt, dirtGrid, float, isAlongZ, isDirty, place, resolution, select, vec3, vec4 } = inputs;
  const lengthFirst = (point: Vec3): Vec3 => select(isAlongZ, point.zyx, point);
  place.assign(lengthFirst(grid.div(cellsOf(inputs)).toVar()));
  dirt.assign(vec4(0));
  clumping.assign(0);
  If(isDirty, () => {
    const counts = vec3(...DIRT_COUNTS);
    const share = lengthFirst(dirtAt.div(resolution.sub(1)).saturate().toVar());
    const texel = share
      .mul(counts.sub(1))
      .add(0.5)
      .div(counts.mul(vec3(1, 1, 2)))
      .toVar();
    const found = dirtGrid.sample(texel).level(float(0)).toVar();
    dirt.assign(vec4(found.rgb.pow(2.2), dirtShare.mul(found.a)));
    clumping.assign(dirtGrid.sample(texel.add(vec3(0, 0, 0.5))).level(float(0)).r);
  });
}
