// The GLSL that draws dirt. The grid says how much there is, and noise says where the lumps are.
import { DIRT_COUNTS } from '../../kernel/vehicle/dirt.js';

const DIRT_VARYINGS = /* glsl */ `
varying vec4 vSpallDirt;
varying float vSpallClumping;
`;

export const DIRT_HEADER = /* glsl */ `
${DIRT_VARYINGS}
uniform highp sampler3D spallDirt;
uniform bool spallIsDirty;
`;

/** The texture holds the colors and amounts, and behind them the clumping. */
export const PASS_DIRT = /* glsl */ `
  vSpallDirt = vec4(0.0);
  vSpallClumping = 0.0;
  if (spallIsDirty) {
    vec3 share = clamp(spallDirtGrid / (spallResolution - 1.0), 0.0, 1.0);
    vec3 counts = vec3(${DIRT_COUNTS.join(', ')});
    vec3 texel = ((spallIsAlongZ ? share.zyx : share) * (counts - 1.0) + 0.5) / (counts * vec3(1.0, 1.0, 2.0));
    vSpallDirt = textureLod(spallDirt, texel, 0.0);
    vSpallDirt = vec4(pow(vSpallDirt.rgb, vec3(2.2)), spallDirtShare * vSpallDirt.a);
    vSpallClumping = textureLod(spallDirt, texel + vec3(0.0, 0.0, 0.5), 0.0).r;
  }
`;

export const DIRT_FUNCTIONS = /* glsl */ `
${DIRT_VARYINGS}
// Drops in a share of the cells of a grid. Positive inside one, and 1 at its center.
float spallDrops(vec3 place, float share) {
  vec3 cell = floor(place);
  vec3 pick = spallHash(cell + 17.0);
  float size = 0.2 + 0.26 * pick.y;
  vec3 center = cell + 0.5 + (1.0 - 2.0 * size) * (pick.zxy - 0.5);
  return pick.x < share ? 1.0 - distance(place, center) / size : -1.0;
}
`;

/** Follows the worn paint. Sets `spallSoiled`, the share of the surface that is hidden, and `spallWet`. */
export const SOIL_PAINT = /* glsl */ `
  float spallSoiled = 0.0;
  float spallWet = 0.0;
  if (vSpallDirt.a > 0.002) {
    float amount = vSpallDirt.a;
    // Spray is drawn out along the car.
    vec3 broad = spallNoise(SPALL_ASKEW * (vSpallPlace * vec3(2.2, 6.5, 5.0)));
    vec3 middle = spallNoise(SPALL_ASKEW * (vSpallPlace * vec3(10.0, 24.0, 20.0)) + 1.5 * broad);
    // What is finer than a pixel turns into its mean.
    float sharpness = 1.0 - smoothstep(0.004, 0.016, spallPixel);
    vec3 fine = mix(vec3(0.5), spallNoise(SPALL_ASKEW * vSpallPlace * 85.0), sharpness);

    float depth = 0.44 * broad.x + 0.34 * middle.x + 0.22 * fine.x - mix(0.84, 0.2, amount);
    vec3 flung = vSpallPlace * vec3(0.62, 1.0, 0.9) + 0.012 * middle + 0.005 * fine;
    float density = smoothstep(0.02, 0.55, amount) * (0.35 + broad.y);
    float drop = max(spallDrops(SPALL_ASKEW * flung * 30.0, 0.6 * density), spallDrops(SPALL_ASKEW * flung.zxy * 72.0, density));
    float blur = 0.012 + min(0.08, 3.0 * spallPixel);
    float drops = mix(0.15 * density, smoothstep(0.0, 0.1 + 40.0 * spallPixel, drop), 1.0 - smoothstep(0.012, 0.035, spallPixel));
    float lumps = smoothstep(0.15, 0.7, vSpallClumping) * max(smoothstep(-blur, blur, depth), drops);

    float film = amount * mix(2.4, 0.6, smoothstep(0.0, 0.7, vSpallClumping)) * (0.35 + 0.6 * broad.z + 0.45 * middle.z + 0.25 * fine.z);
    film = 1.0 - exp(-film);
    spallWet = lumps * smoothstep(0.05, 0.3, depth + 0.25 * (broad.z - 0.5)) * smoothstep(0.7, 1.0, vSpallClumping);
    // Thin dirt dries pale, and thick dirt stays dark.
    vec3 pale = min(vSpallDirt.rgb * (1.0 + 0.9 * vSpallClumping), 0.9);
    vec3 thick = mix(pale, vSpallDirt.rgb, 0.55 + 0.45 * spallWet) * (0.72 + 0.3 * middle.y + 0.25 * fine.y - 0.2 * spallWet);
    diffuseColor.rgb = mix(mix(diffuseColor.rgb, pale, film), thick, lumps);
    spallSoiled = max(film, lumps);
    diffuseColor.a = mix(diffuseColor.a, 1.0, spallSoiled * step(0.01, diffuseColor.a));
    spallFold += sharpness * vSpallClumping * (0.012 * clamp(depth, 0.0, 0.4) + 0.001 * max(drop, 0.0));
  }
`;

export const DULL_DIRT = /* glsl */ `
  roughnessFactor = mix(roughnessFactor, 0.95 - 0.4 * spallWet, spallSoiled);
  metalnessFactor *= 1.0 - spallSoiled;
  totalEmissiveRadiance *= 1.0 - 0.9 * spallSoiled;
`;

export const COVER_COAT = /* glsl */ `
  #ifdef USE_CLEARCOAT
    material.clearcoat *= 1.0 - spallSoiled;
  #endif
  #ifdef USE_TRANSMISSION
    // It hides the uniform, which a later chunk reads.
    float spallTransmission = transmission * (1.0 - spallSoiled);
    float transmission = spallTransmission;
  #endif
`;
