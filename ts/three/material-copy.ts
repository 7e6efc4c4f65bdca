import { Material, type ShaderMaterial, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from 'three';

/** Hides a hand-written shader's position and normal behind posed ones. */
const POSE_IN_MAIN = `
#include <skinning_pars_vertex>
void main() {
  mat4 spallPose = bindMatrixInverse * getBoneMatrix(skinIndex.x);
  vec3 spallPosition = (spallPose * vec4(position, 1.0)).xyz;
  vec3 spallNormal = mat3(spallPose) * normal;
  vec3 position = spallPosition;
  vec3 normal = spallNormal;
`;

/**
 * A material for Spall's meshes that inherits from the game's, so later changes to the game's show on the pieces.
 * Sharing the material itself would make the renderer switch its program back and forth in every frame.
 */
export function copyMaterial(source: Material): Material {
  const { id, uuid } = new Material();
  const own = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true });
  const copy: Material = Object.create(source, {
    id: own(id),
    uuid: own(uuid),
    version: own(0),
    _listeners: own(undefined),
  });
  if ((source as ShaderMaterial).isShaderMaterial && !('isRawShaderMaterial' in source)) {
    copy.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void => {
      source.onBeforeCompile(shader, renderer);
      if (shader.vertexShader.includes('skinning_pars_vertex')) return;
      shader.vertexShader = shader.vertexShader.replace(/void\s+main\s*\(\s*(void)?\s*\)\s*\{/, POSE_IN_MAIN);
    };
    copy.customProgramCacheKey = (): string => `${source.customProgramCacheKey()} posed`;
  }
  return copy;
}
