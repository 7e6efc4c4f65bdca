// Dents a vertex, as ../dent-shader.ts does in GLSL.
import type { NodeBuilder } from 'three/webgpu';
import { SLOPE_REACH, TETRAHEDRON } from '../dent-shader.js';
import type { Inputs, Vec3, Vec4 } from './inputs.js';
import { type Bend, bendOf, cellsOf, gridOf, isShadowPass, moveVertex, passPaint, turnSurface } from './surface.js';

export function dentVertex(inputs: Inputs, builder: NodeBuilder): void {
  const { If, float, hasSlot, inverse, isAlongZ, mat3, meshToBody, positionLocal, select, vec3, vec4, wear } = inputs;
  const isShadow = isShadowPass(builder);
  const grid = gridOf(inputs, meshToBody.mul(vec4(positionLocal, 1)).xyz).toVar();
  const toBody = mat3(meshToBody).toVar();
  const fromBody = inverse(toBody).toVar();
  const dent = vec4(0).toVar();
  const axes = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];
  const slope = axes.map(() => vec3(0).toVar());
  // A car that is only dirty has no slot.
  If(hasSlot, () => {
    dent.assign(dentAt(inputs, grid));
    if (!isShadow) addSlopeAt(inputs, grid, slope);
  });
  moveVertex(inputs, builder, fromBody.mul(dent.xyz));
  if (isShadow) return;

  const bend = slope.map((column, axis) => column.add(axes[axis]).toVar());
  const normal = turnSurface(inputs, builder, bend, toBody, fromBody);
  const across = bendOf(slope, normal).toVar();
  const strained = slope.reduce((sum, column) => sum.add(column.dot(column)), across.dot(across).negate());
  // A panel that is pushed in square on has no strain, and is not left smooth either.
  const crush = strained.max(0).sqrt().add(dent.xyz.dot(normal).abs().min(0.25));
  const isLit = builder.geometry?.hasAttribute('normal') && !builder.material?.type.includes('Basic');
  wear.assign(isLit ? vec3(dent.w, crush, select(isAlongZ, normal.z, normal.x).abs()) : vec3(dent.w, 0, 0));
  passPaint(inputs, grid, grid, float(1));
}

/** The displacement, and how scratched the paint is. A slot has a row for each height. */
function dentAt({ atlas, corner, ivec2, mix, resolution, vec2, vec3 }: Inputs, anywhere: Vec3): Vec4 {
  const grid = anywhere.clamp(vec3(0), resolution.sub(1)).toVar();
  const cell = grid.floor().min(resolution.sub(2)).toVar();
  const share = grid.sub(cell).toVar();
  const near = corner.add(vec2(cell.x.add(cell.z.mul(resolution.x)), cell.y));
  const [front, back] = [near, near.add(vec2(resolution.x, 0))].map((first) => {
    const at = ivec2(first).toVar();
    const [low, high] = [0, 1].map((y) =>
      mix(atlas.load(at.add(ivec2(0, y))), atlas.load(at.add(ivec2(1, y))), share.x),
    );
    return mix(low, high, share.y);
  });
  return mix(front, back, share.z);
}

/** In the body's space, from the corners of a tetrahedron. A cell's own slope would jump at its faces. */
function addSlopeAt(inputs: Inputs, grid: Vec3, slope: Bend): void {
  const { x, y, z } = cellsOf(inputs)
    .div(4 * SLOPE_REACH)
    .toVar();
  for (const arm of TETRAHEDRON) {
    const moved = dentAt(inputs, grid.add(inputs.vec3(...arm).mul(SLOPE_REACH))).xyz.toVar();
    for (const [axis, cells] of [x, y, z].entries()) slope[axis].addAssign(moved.mul(cells.mul(arm[axis])));
  }
}
