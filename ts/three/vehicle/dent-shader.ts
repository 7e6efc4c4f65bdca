// The GLSL that dents a vertex and marks the paint. `DentField` does the same on the CPU, and nodes/ in TSL.

/** How far from a vertex the lattice is read for its slope, in cells. Wider is smoother. */
export const SLOPE_REACH = 0.3;
/** The directions in which it is read. */
export const TETRAHEDRON = [
  [1, 1, 1],
  [-1, 1, -1],
  [1, -1, -1],
  [-1, -1, 1],
] as const;

export const VERTEX_HEADER = /* glsl */ `
uniform highp sampler2D spallAtlas;
uniform vec2 spallCorner;
uniform vec3 spallResolution;
uniform mat4 spallBodyToGrid;
uniform mat4 spallMeshToBody;
uniform bool spallIsAlongZ;
// A car that is only dirty has no slot.
uniform bool spallHasSlot;

// The displacement, and how scratched the paint is. A slot has a row for each height.
vec4 spallDentAt(vec3 grid) {
  if (!spallHasSlot) return vec4(0.0);
  grid = clamp(grid, vec3(0.0), spallResolution - 1.0);
  vec3 cell = min(floor(grid), spallResolution - 2.0);
  vec3 share = grid - cell;
  ivec2 near = ivec2(spallCorner + vec2(cell.x + cell.z * spallResolution.x, cell.y));
  ivec2 far = near + ivec2(spallResolution.x, 0);
  #define SPALL_EDGE(at) mix(texelFetch(spallAtlas, at, 0), texelFetch(spallAtlas, at + ivec2(1, 0), 0), share.x)
  return mix(
    mix(SPALL_EDGE(near), SPALL_EDGE(near + ivec2(0, 1)), share.y),
    mix(SPALL_EDGE(far), SPALL_EDGE(far + ivec2(0, 1)), share.y),
    share.z);
}

// The Jacobian of the dent, in the body's space, from the corners of a tetrahedron. A cell's own would jump at its faces.
mat3 spallBendAt(vec3 grid) {
  mat3 slope = mat3(0.0);
  for (int corner = 0; corner < 4; corner++) {
    vec2 signs = 1.0 - 2.0 * vec2(corner & 1, corner >> 1);
    vec3 arm = vec3(signs, signs.x * signs.y);
    slope += outerProduct(spallDentAt(grid + ${SLOPE_REACH} * arm).xyz, arm);
  }
  return mat3(1.0) + slope * mat3(spallBodyToGrid) / (4.0 * ${SLOPE_REACH});
}

// Cofactors, which need no division however flat a cell is crushed.
vec3 spallBendNormal(mat3 bend, vec3 direction) {
  vec3 bent = mat3(cross(bend[1], bend[2]), cross(bend[2], bend[0]), cross(bend[0], bend[1])) * direction;
  return dot(bent, bent) > 1e-12 ? normalize(bent) : direction;
}
`;

/** Moves the variable named `point`, which is in the mesh's space. */
export const movePoint = (point: string): string => /* glsl */ `
  mat4 spallToBody = spallMeshToBody;
  #ifdef USE_INSTANCING
    spallToBody *= instanceMatrix;
  #endif
  vec3 spallRest = (spallToBody * vec4(${point}, 1.0)).xyz;
  vec3 spallGrid = (spallBodyToGrid * vec4(spallRest, 1.0)).xyz;
  vec3 spallDirtGrid = spallGrid;
  float spallDirtShare = 1.0;
  vec4 spallDent = spallDentAt(spallGrid);
  mat3 spallFromBody = inverse(mat3(spallToBody));
  ${point} += spallFromBody * spallDent.xyz;
`;

/** For three.js's own shaders, whose normal is in the camera's space by the time that the position is known. */
export const TURN_NORMAL = /* glsl */ `
  mat3 spallToView = mat3(modelViewMatrix) * inverse(mat3(spallMeshToBody));
  mat3 spallBend = spallToView * spallBendAt(spallGrid) * inverse(spallToView);
  // A mesh may have no normals.
  vec3 spallRestNormal = transformedNormal / max(length(transformedNormal), 1e-20);
  transformedNormal = spallBendNormal(spallBend, spallRestNormal);
  #ifdef USE_TANGENT
    transformedTangent = spallBend * transformedTangent;
  #endif
`;

/** For a hand-written shader: hides its position and normal behind dented ones. */
export const HIDE_ATTRIBUTES = /* glsl */ `
  vec3 spallPosition = position;
  ${movePoint('spallPosition')}
  vec3 spallNormal = spallBendNormal(spallFromBody * spallBendAt(spallGrid) * mat3(spallToBody), normal);
  vec3 position = spallPosition;
  vec3 normal = spallNormal;
`;

export const PAINT_VARYINGS = /* glsl */ `
varying vec3 vSpallPlace;
varying vec3 vSpallWear;
`;

/** The place is in meters along the car's length, height and width. */
export const PASS_SCRATCHES = /* glsl */ `
  mat3 spallCells = transpose(mat3(spallBodyToGrid));
  vSpallPlace = spallGrid / vec3(length(spallCells[0]), length(spallCells[1]), length(spallCells[2]));
  if (spallIsAlongZ) vSpallPlace = vSpallPlace.zyx;
  vSpallWear = vec3(spallDent.w, 0.0, 0.0);
`;

/** How far the panel is squeezed or bent, and how squarely it faces the front or the back. */
export const PASS_STRAIN = /* glsl */ `
  mat3 spallAlong = mat3(1.0) - outerProduct(spallRestNormal, spallRestNormal);
  mat3 spallStrain = (spallBend - mat3(1.0)) * spallAlong;
  float spallStrained = dot(spallStrain[0], spallStrain[0]) + dot(spallStrain[1], spallStrain[1]) + dot(spallStrain[2], spallStrain[2]);
  // A panel that is pushed in square on has no strain, and is not left smooth either.
  float spallPushed = abs(dot(spallToView * spallDent.xyz, spallRestNormal));
  vSpallWear.y = sqrt(spallStrained) + min(spallPushed, 0.25);
  vSpallWear.z = abs(dot(spallToView[spallIsAlongZ ? 2 : 0], spallRestNormal));
`;

export const PAINT_HEADER = /* glsl */ `
${PAINT_VARYINGS}
vec3 spallHash(vec3 cell) {
  cell = fract(cell * vec3(0.1031, 0.1030, 0.0973));
  cell += dot(cell, cell.yxz + 33.33);
  return fract((cell.xxy + cell.yxx) * cell.zyx);
}

// Three noises from 0 to 1. They are linear within a cell, so that light breaks on them in facets.
vec3 spallNoise(vec3 place) {
  vec3 cell = floor(place);
  vec3 share = place - cell;
  vec3 order = step(share.yzx, share);
  order.z = min(order.z, 2.0 - order.x - order.y);
  vec3 first = min(order, 1.0 - order.zxy);
  vec3 second = max(order, 1.0 - order.zxy);
  float most = max(share.x, max(share.y, share.z));
  float least = min(share.x, min(share.y, share.z));
  float middle = share.x + share.y + share.z - most - least;
  return spallHash(cell) * (1.0 - most) + spallHash(cell + first) * (most - middle)
    + spallHash(cell + second) * (middle - least) + spallHash(cell + 1.0) * least;
}

const mat3 SPALL_ASKEW = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
`;

/** Sets `spallBare`, the share of paint that is gone, and `spallFold`, the height of folds too fine for the lattice. */
export const WEAR_PAINT = /* glsl */ `
  float spallBare = 0.0;
  float spallFold = 0.0;
  float spallPixel = length(fwidth(vSpallPlace));
  float spallShade = 1.0;
  if (vSpallWear.y > 0.03) {
    float crush = smoothstep(0.03, 0.5, vSpallWear.y);
    vec3 broad = spallNoise(SPALL_ASKEW * (vSpallPlace * vec3(4.6, 3.2, 2.8)));
    vec3 fine = spallNoise(SPALL_ASKEW * vSpallPlace.zxy * 8.0 + broad);
    float ridge = abs(broad.x - 0.5);
    spallFold = crush * (0.014 * fine.x - 0.12 * ridge);
    // Less light gets into the troughs, and paint flakes off the ridges.
    spallShade -= crush * (0.12 + 1.1 * ridge);
    float flake = spallNoise(SPALL_ASKEW * vSpallPlace * 40.0).x;
    spallBare = 0.6 * smoothstep(0.0, 0.015, crush * fine.y * flake * 0.11 - 0.03 - ridge);
  }
  if (vSpallWear.x > 0.004) {
    float scraped = min(vSpallWear.x, 1.0);
    // Streaks run along the car, and across its ends.
    vec3 along = vSpallWear.z > 0.75 ? vSpallPlace.zyx : vSpallPlace;
    vec3 drift = spallNoise(SPALL_ASKEW * along * 2.2);
    along.yz += 0.02 * drift.xy;
    float fine = spallNoise(along * vec3(2.5, 120.0, 60.0)).x;
    float streak = 0.42 * fine + 0.36 * spallNoise(along * vec3(1.6, 17.0, 11.0)).y + 0.22 * drift.z;
    // From afar the streaks blur into a scuff.
    float blur = 0.025 + min(0.12, 5.0 * spallPixel);
    float edge = 0.76 - 0.26 * scraped;
    spallBare = max(spallBare, 0.85 * min(1.0, 5.0 * scraped) * smoothstep(edge - blur, edge + blur, streak));
  }
  diffuseColor.rgb = spallShade * mix(diffuseColor.rgb, vec3(0.36, 0.37, 0.38), spallBare);
`;

/** Bump mapping without a parametrization (Mikkelsen, 2010). */
export const FOLD_NORMAL = /* glsl */ `
  vec3 spallRight = dFdx(-vViewPosition);
  vec3 spallUp = dFdy(-vViewPosition);
  vec3 spallAcross = cross(spallUp, normal);
  float spallArea = dot(spallRight, spallAcross);
  vec3 spallTilt = dFdx(spallFold) * spallAcross + dFdy(spallFold) * cross(normal, spallRight);
  spallTilt *= sign(spallArea) / max(max(abs(spallArea), length(spallTilt)), 1e-20);
  normal = normalize(normal - spallTilt);
  #ifdef USE_CLEARCOAT
    clearcoatNormal = normalize(clearcoatNormal - spallTilt);
  #endif
`;

export const DULL_PAINT = /* glsl */ `
  roughnessFactor = mix(roughnessFactor, 0.55, spallBare);
  metalnessFactor = mix(metalnessFactor, 0.35, spallBare);
`;

export const STRIP_COAT = /* glsl */ `
  #ifdef USE_CLEARCOAT
    material.clearcoat *= 1.0 - spallBare;
  #endif
`;
