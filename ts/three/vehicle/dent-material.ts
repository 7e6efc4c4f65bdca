// Puts the dent shader into copies of the game's materials.
import type { IUniform, Material, WebGLProgramParametersWithUniforms } from 'three';
import { inheritMaterial } from '../material-copy.js';
import * as glsl from './dent-shader.js';

type Shader = WebGLProgramParametersWithUniforms;
export type Uniforms = Record<string, IUniform>;

const MAIN = /void\s+main\s*\(\s*(void)?\s*\)\s*\{/;
/** A hook of the game's may have put its own lines in place of the chunk. */
const PROJECTION = /#include <project_vertex>|vec4\s+mvPosition\s*=[^;]*\btransformed\b/;

const chunk = (name: string): string => `#include <${name}>`;
const before = (source: string, mark: string | RegExp, code: string): string =>
  source.replace(mark, (found) => `\n${code}\n${found}`);
const after = (source: string, mark: string | RegExp, code: string): string =>
  source.replace(mark, (found) => `${found}\n${code}\n`);

/** A material that inherits from `source`, runs its `onBeforeCompile`, and then dents. */
export function dentMaterial<T extends Material>(source: T, uniforms: Uniforms): T {
  const copy = inheritMaterial(source);
  // Such a shader declares its own attributes, under any names.
  if ('isRawShaderMaterial' in source) return copy;
  copy.onBeforeCompile = (shader, renderer): void => {
    source.onBeforeCompile(shader, renderer);
    // A ShaderMaterial's are the game's own object.
    shader.uniforms = { ...shader.uniforms, ...uniforms };
    patch(shader);
  };
  copy.customProgramCacheKey = (): string => `${source.customProgramCacheKey()} dented`;
  return copy;
}

function patch(shader: Shader): void {
  const vertex = before(shader.vertexShader, MAIN, glsl.VERTEX_HEADER);
  if (!PROJECTION.test(vertex)) {
    shader.vertexShader = after(vertex, MAIN, glsl.HIDE_ATTRIBUTES);
    return;
  }
  const steps = [glsl.movePoint('transformed')];
  const isLit = vertex.includes(chunk('normal_vertex'));
  const isPainted = shader.fragmentShader.includes(chunk('color_fragment'));
  if (isLit) steps.push(glsl.TURN_NORMAL, chunk('normal_vertex'));
  else if (vertex.includes(chunk('envmap_vertex'))) steps.push('#ifdef USE_ENVMAP', glsl.TURN_NORMAL, '#endif');
  if (isPainted) steps.push(glsl.PASS_SCRATCHES, isLit ? glsl.PASS_STRAIN : '');
  shader.vertexShader = before(
    before(vertex, PROJECTION, steps.join('\n')),
    MAIN,
    isPainted ? glsl.PAINT_VARYINGS : '',
  );
  if (isPainted) shader.fragmentShader = patchPaint(shader.fragmentShader);
}

/** Each step is left out of a shader that lacks its chunk. */
function patchPaint(source: string): string {
  let fragment = after(before(source, MAIN, glsl.PAINT_HEADER), chunk('color_fragment'), glsl.WEAR_PAINT);
  fragment = before(fragment, chunk('emissivemap_fragment'), glsl.FOLD_NORMAL);
  fragment = before(fragment, chunk('lights_physical_fragment'), glsl.DULL_PAINT);
  return after(fragment, chunk('lights_physical_fragment'), glsl.STRIP_COAT);
}
