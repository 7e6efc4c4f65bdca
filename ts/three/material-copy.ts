import { Material, type ShaderMaterial, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from 'three';
import { nodeKit } from './node-kit.js';

/** For each way of posing: what shows that a hand-written shader knows it, and what must be added if not. */
const POSING = {
  skinned: {
    sign: /skinning_pars_vertex/,
    header: '#include <skinning_pars_vertex>',
    pose: 'bindMatrixInverse * getBoneMatrix(skinIndex.x)',
    normal: 'mat3(spallPose) * normal',
  },
  instanced: {
    sign: /instanceMatrix|project_vertex/,
    header: '',
    pose: 'instanceMatrix',
    normal: 'normalize(transpose(inverse(mat3(spallPose))) * normal)',
  },
};

/** Hides a hand-written shader's position and normal behind posed ones. */
const poseInMain = ({ header, pose, normal }: (typeof POSING)['skinned']): string => `
${header}
void main() {
  mat4 spallPose = ${pose};
  vec3 spallPosition = (spallPose * vec4(position, 1.0)).xyz;
  vec3 spallNormal = ${normal};
  vec3 position = spallPosition;
  vec3 normal = spallNormal;
`;

const own = (value: unknown, enumerable = false): PropertyDescriptor => ({
  value,
  enumerable,
  writable: true,
  configurable: true,
});

/** An own property that is its prototype's until it is set. */
const inherited = (key: string): PropertyDescriptor => ({
  get(): unknown {
    return Object.getPrototypeOf(this)[key];
  },
  set(value: unknown): void {
    Object.defineProperty(this, key, own(value, true));
  },
  enumerable: true,
  configurable: true,
});

/**
 * A material for Spall's meshes that inherits from the game's, so later changes to the game's show on the pieces.
 * Sharing the material itself would make the renderer switch its program back and forth in every frame.
 */
export function inheritMaterial<T extends Material>(source: T): T {
  const { id, uuid } = new Material();
  return Object.create(source, {
    // `WebGPURenderer` tells shaders apart by a material's own properties, and would take all copies for alike.
    ...Object.fromEntries(Object.keys(source).map((key) => [key, inherited(key)])),
    id: own(id),
    uuid: own(uuid),
    version: own(0),
    _listeners: own(undefined),
  });
}

/** An inheriting material that follows its pieces' poses, even if its shader is hand-written. */
export function copyMaterial(source: Material, posing: keyof typeof POSING = 'skinned'): Material {
  const copy = inheritMaterial(source);
  nodeKit?.pinPatterns(copy);
  if ((source as ShaderMaterial).isShaderMaterial && !('isRawShaderMaterial' in source)) {
    copy.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void => {
      source.onBeforeCompile(shader, renderer);
      if (POSING[posing].sign.test(shader.vertexShader)) return;
      shader.vertexShader = shader.vertexShader.replace(
        /void\s+main\s*\(\s*(void)?\s*\)\s*\{/,
        poseInMain(POSING[posing]),
      );
    };
    copy.customProgramCacheKey = (): string => `${source.customProgramCacheKey()} ${posing}`;
  }
  return copy;
}
