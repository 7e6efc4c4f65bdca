// The GLSL that lays a tire on the ground that its `Fan` found.
import { FAN_ANGLE, FAR, PROFILE_SIZE } from '../../vehicle/tires/fan.js';

export const TIRE_HEADER = /* glsl */ `
// In the body's space, as the model was handed over.
uniform vec3 spallHub;
// The radius; and as shares of it, the rim's radius and half the width.
uniform vec3 spallTireSize;
// Columns in the world: ahead, down, and along the axle.
uniform mat3 spallTireFrame;
// How far the flex has eased in, how far to let the wheel down, how far down it then is in the profile, and the tilt.
uniform vec4 spallFlex;
uniform vec4 spallProfile[${PROFILE_SIZE / 4}];

float spallGroundAt(float angle) {
  float place = clamp(angle / ${2 * FAN_ANGLE} + 0.5, 0.0, 0.9999) * ${PROFILE_SIZE - 1}.0;
  int at = int(place);
  float reach = mix(spallProfile[at >> 2][at & 3], spallProfile[(at + 1) >> 2][(at + 1) & 3], fract(place));
  return mix(reach, ${FAR}, smoothstep(${FAN_ANGLE}, ${FAN_ANGLE} + 0.5, abs(angle)));
}

// How far a point moves. Both are in the tire's frame, in radii.
vec3 spallFlexAt(vec3 point) {
  float radius = length(point.xy);
  float sidewall = 1.0 - spallTireSize.y;
  float height = clamp((radius - spallTireSize.y) / sidewall, 0.0, 1.0);
  vec3 moved = vec3(0.0, spallFlex.y, 0.0);
  if (height > 0.0) {
    vec2 tread = point.xy / radius + vec2(0.0, spallFlex.z);
    float overlap = length(tread) - spallGroundAt(atan(tread.x, tread.y)) - spallFlex.w * point.z;
    moved.xy -= normalize(tread) * clamp(overlap, 0.0, 0.9 * sidewall) * height;
    // The sidewall swells over a wider arc than touches the ground, and most just above the tread.
    float swell = 0.16 * smoothstep(-0.3, 0.25, overlap) * smoothstep(-0.3, 0.12, overlap) * min(1.0, 2.6 * sidewall);
    moved.z = swell * sin(2.45 * height) * clamp(1.15 * point.z / spallTireSize.z, -1.0, 1.0);
  }
  return spallFlex.x * moved;
}

mat3 spallFlexSlopeAt(vec3 point) {
  mat3 slope = mat3(1.0);
  for (int axis = 0; axis < 3; axis++) {
    vec3 arm = vec3(0.0);
    arm[axis] = 0.03;
    slope[axis] += (spallFlexAt(point + arm) - spallFlexAt(point - arm)) / 0.06;
  }
  return slope;
}
`;

/** Moves the variable named `point`, which is in the mesh's space. A wheel turns, so it is as dirty all round. */
export const flexPoint = (point: string): string => /* glsl */ `
  vec3 spallRest = (spallMeshToBody * vec4(${point}, 1.0)).xyz;
  vec3 spallGrid = (spallBodyToGrid * vec4(spallRest, 1.0)).xyz;
  vec3 spallDirtGrid = (spallBodyToGrid * vec4(spallHub, 1.0)).xyz;
  float spallDirtShare = 0.28 + 0.42 * smoothstep(0.45, 0.95, distance(spallRest, spallHub) / spallTireSize.x);
  vec4 spallDent = vec4(0.0);
  mat3 spallToTire = transpose(spallTireFrame) * mat3(modelMatrix) / spallTireSize.x;
  vec3 spallInTire = spallToTire * inverse(mat3(spallMeshToBody)) * (spallRest - spallHub);
  if (spallFlex.x > 0.0) ${point} += inverse(spallToTire) * spallFlexAt(spallInTire);
`;

export const FLEX_NORMAL = /* glsl */ `
  if (spallFlex.x > 0.0) {
    mat3 spallToView = mat3(viewMatrix) * spallTireFrame;
    mat3 spallBend = spallToView * spallFlexSlopeAt(spallInTire) * transpose(spallToView);
    transformedNormal = spallBendNormal(spallBend, transformedNormal);
    #ifdef USE_TANGENT
      transformedTangent = spallBend * transformedTangent;
    #endif
  }
`;

/** For a hand-written shader: hides its position behind a flexed one. */
export const HIDE_TIRE_ATTRIBUTES = /* glsl */ `
  vec3 spallPosition = position;
  ${flexPoint('spallPosition')}
  vec3 position = spallPosition;
`;
