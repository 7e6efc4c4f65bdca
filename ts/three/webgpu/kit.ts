import { Data3DTexture, DataTexture, FloatType, LinearFilter, type Material, RGBAFormat } from 'three';
import type * as Tsl from 'three/tsl';
// biome-ignore format: A list of names.
import {atan, clearcoat, diffuseColor, 
  Fn, float, If, int, inverse, ivec2, mat3, materialEmissive, materialMetalness,
  materialRoughness, mix, modelWorldMatrix, normalLocal, positionLocal, positionPrevious, positionView, property,
  reference, referenceBuffer, select, smoothstep, step, tangentLocal, texture3D, transmission, transpose,
  uniformTexture, varyingProperty, vec2, vec3, vec4,
} from 'three/tsl';
import { pinPatterns } from './pin-patterns.js';

// biome-ignore format: A list of names.
type Used =
  | 'Fn' | 'If' | 'atan' | 'clearcoat' | 'diffuseColor' | 'float' | 'int' | 'inverse' | 'ivec2' | 'mat3'
  | 'materialEmissive' | 'materialMetalness' | 'materialRoughness' | 'mix' | 'modelWorldMatrix'
  | 'normalLocal' | 'positionLocal' | 'positionPrevious' | 'positionView' | 'property' | 'reference'
  | 'referenceBuffer' | 'select' | 'smoothstep' | 'step' | 'tangentLocal' | 'texture3D' | 'transmission'
  | 'transpose' | 'uniformTexture' | 'varyingProperty' | 'vec2' | 'vec3' | 'vec4';

/** What Spall's node shaders use of TSL, by name so that a bundler can drop the rest. */
export interface NodeKit extends Pick<typeof Tsl, Used> {
  /** A node's texture cannot be null. These have the types and filters of those that they stand for. */
  noDents: DataTexture;
  noDirt: Data3DTexture;
  pinPatterns(copy: Material): void;
}

const SMOOTH = { minFilter: LinearFilter, magFilter: LinearFilter };

// biome-ignore format: A list of names.
export const kit: NodeKit = {
  Fn, If, atan, clearcoat, diffuseColor, float, int, inverse, ivec2, mat3, materialEmissive, materialMetalness,
  materialRoughness, mix, modelWorldMatrix, normalLocal, positionLocal, positionPrevious, positionView, property,
  reference, referenceBuffer, select, smoothstep, step, tangentLocal, texture3D, transmission, transpose,
  uniformTexture, varyingProperty, vec2, vec3, vec4,
  noDents: Object.assign(new DataTexture(new Float32Array(4), 1, 1, RGBAFormat, FloatType), { needsUpdate: true }),
  noDirt: Object.assign(new Data3DTexture(new Uint8Array(4)), SMOOTH, { needsUpdate: true }),
  pinPatterns,
};
