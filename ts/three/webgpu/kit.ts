import { Data3DTexture, DataTexture, FloatType, LinearFilter, RGBAFormat } from 'three';
import { Fn, If, atan, clearcoat, diffuseColor, float, int, inverse, ivec2, mat3, materialEmissive, materialMetalness, materialRoughness, mix, modelWorldMatrix, normalLocal, positionLocal, positionPrevious, positionView, property, reference, referenceBuffer, select, smoothstep, step, tangentLocal, texture3D, transmission, transpose, uniformTexture, varyingProperty, vec2, vec3, vec4 } from 'three/tsl';

/** What Spall's node shaders use of TSL, by name so that a bundler can drop the rest. */
export const kit = {
  Fn, If, atan, clearcoat, diffuseColor, float, int, inverse, ivec2, mat3, materialEmissive, materialMetalness, materialRoughness, mix, modelWorldMatrix, normalLocal, positionLocal, positionPrevious, positionView, property, reference, referenceBuffer, select, smoothstep, step, tangentLocal, texture3D, transmission, transpose, uniformTexture, varyingProperty, vec2, vec3, vec4,
  // A node's texture cannot be null. These have the types and filters of those that they stand for.
  noDents: Object.assign(new DataTexture(new Float32Array(4), 1, 1, RGBAFormat, FloatType), { needsUpdate: true }),
  noDirt: Object.assign(new Data3DTexture(new Uint8Array(4)), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  }),
};

export type NodeKit = typeof kit;
