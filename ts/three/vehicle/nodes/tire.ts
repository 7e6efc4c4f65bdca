// Lays a tire on the ground, as ../tire-shader.ts does in GLSL.
import type { NodeBuilder } from 'three/webgpu';
import { FAN_ANGLE, FAR, PROFILE_SIZE } from '../../../vehicle/tires/fan.js';
import type { Float, Inputs, Vec3 } from './inputs.js';
import { gridOf, isShadowPass, moveVertex, passPaint, turnSurface } from './surface.js';

/** How far from a vertex the flex is read for its slope, in radii. */
const ARM = 0.03;

export function flexVertex(inputs: Inputs, builder: NodeBuilder): void {
  const { If, flex, hub, inverse, mat3, meshToBody, modelWorldMatrix, positionLocal, smoothstep } = inputs;
  const { tireFrame, tireSize, transpose, vec3, vec4, wear } = inputs;
  const rest = meshToBody.mul(vec4(positionLocal, 1)).xyz.toVar();
  const fromHub = rest.sub(hub).div(tireSize.x).toVar();
  If(flex.x.greaterThan(0), () => {
    const toTire = transpose(tireFrame).mul(mat3(modelWorldMatrix)).toVar();
    const fromTire = inverse(toTire).toVar();
    const point = toTire.mul(inverse(mat3(meshToBody)).mul(fromHub)).toVar();
    moveVertex(inputs, builder, fromTire.mul(flexAt(inputs, point)).mul(tireSize.x));
    if (isShadowPass(builder)) return;
    const bend = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)].map((axis) => {
      const [ahead, behind] = [ARM, -ARM].map((arm) => flexAt(inputs, point.add(axis.mul(arm)).toVar()));
      return axis.add(ahead.sub(behind).div(2 * ARM)).toVar();
    });
    turnSurface(inputs, builder, bend, toTire, fromTire);
  });
  if (isShadowPass(builder)) return;
  wear.assign(vec3(0));
  // A wheel turns, so it is as dirty all round.
  const dirtShare = smoothstep(0.45, 0.95, fromHub.length()).mul(0.42).add(0.28);
  passPaint(inputs, gridOf(inputs, rest), gridOf(inputs, hub), dirtShare);
}

function groundAt({ int, mix, profile, smoothstep }: Inputs, angle: Float): Float {
  const place = angle
    .div(2 * FAN_ANGLE)
    .add(0.5)
    .clamp(0, 0.9999)
    .mul(PROFILE_SIZE - 1)
    .toVar();
  const [before, after] = [0, 1].map((next) => {
    const at = int(place).add(next).toVar();
    return profile.element(at.div(4)).element(at.mod(4));
  });
  return mix(mix(before, after, place.fract()), FAR, smoothstep(FAN_ANGLE, FAN_ANGLE + 0.5, angle.abs()));
}

/** How far a point moves. Both are in the tire's frame, in radii. */
function flexAt(inputs: Inputs, point: Vec3): Vec3 {
  const { If, atan, flex, smoothstep, tireSize, vec2, vec3 } = inputs;
  const radius = point.xy.length().toVar();
  const sidewall = tireSize.y.oneMinus();
  const height = radius.sub(tireSize.y).div(sidewall).saturate().toVar();
  const moved = vec3(0, flex.y, 0).toVar();
  If(height.greaterThan(0), () => {
    const tread = point.xy.div(radius).add(vec2(0, flex.z)).toVar();
    const ground = groundAt(inputs, atan(tread.x, tread.y).toVar());
    const overlap = tread.length().sub(ground).sub(flex.w.mul(point.z)).toVar();
    const pressed = tread.normalize().mul(overlap.clamp(0, sidewall.mul(0.9)).mul(height));
    // The sidewall swells over a wider arc than touches the ground, and most just above the tread.
    const swell = smoothstep(-0.3, 0.25, overlap)
      .mul(smoothstep(-0.3, 0.12, overlap))
      .mul(sidewall.mul(2.6).min(1));
    const side = point.z.mul(1.15).div(tireSize.z).clamp(-1, 1);
    moved.addAssign(vec3(pressed.negate(), swell.mul(0.16).mul(height.mul(2.45).sin()).mul(side)));
  });
  return moved.mul(flex.x);
}
