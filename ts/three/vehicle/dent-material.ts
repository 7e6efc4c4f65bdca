// Puts the shaders for dents, dirt and tires into copies of the game's materials.
import type { IUniform, Material, WebGLProgramParametersWithUniforms } from 'three';
import { inheritMaterial } from '../material-copy.js';
import * as glsl from './dent-shader.js';
import * as dirt from './dirt-shader.js';
import { addNodes } from './nodes/material.js';
import * as tire from './tire-shader.js';

type Shader = WebGLProgramParametersWithUniforms;
export type Uniforms = Record<string, IUniform>;

const MAIN = /void\s+main\s*\(\s*(void)?\s*\)\s*\{/;
/** A hook of the game's may have put its own lines in place of the chunk. */
const PROJECTION = /#include <project_vertex>|vec4\s+mvPosition\s*=[^;]*\btransformed\b/;

/** The two ways in which a car's vertices move. */
const KINDS = {
  dented: {
    header: glsl.VERTEX_HEADER,
    hide: glsl.HIDE_ATTRIBUTES,
    move: glsl.movePoint('transformed'),
    turn: glsl.TURN_NORMAL,
    strain: glsl.PASS_STRAIN,
  },
  flexed: {
    header: glsl.VERTEX_HEADER + tire.TIRE_HEADER,
    hide: tire.HIDE_TIRE_ATTRIBUTES,
    move: tire.flexPoint('transformed'),
    turn: tire.FLEX_NORMAL,
    strain: '',
  },
};
type Kind = keyof typeof KINDS;

const chunk = (name: string): string => `#include <${name}>`;
const before = (source: string, mark: string | RegExp, code: string): string =>
  source.replace(mark, (found) => `\n${code}\n${found}`);
const after = (source: string, mark: string | RegExp, code: string): string =>
  source.replace(mark, (found) => `${found}\n${code}\n`);

/** A material that inherits from `source`, runs its `onBeforeCompile` or its nodes, and then dents or flexes, and gets dirty. */
export function carMaterial<T extends Material>(source: T, uniforms: Uniforms, kind: Kind): T {
  const copy = inheritMaterial(source);
  // Such a shader declares its own attributes, under any names.
  if ('isRawShaderMaterial' in source) return copy;
  copy.onBeforeCompile = (shader, renderer): void => {
    source.onBeforeCompile(shader, renderer);
    // A ShaderMaterial's are the game's own object.
    shader.uniforms = { ...shader.uniforms, ...uniforms };
    patch(shader, kind);
  };
  copy.customProgramCacheKey = (): string => `${source.customProgramCacheKey()} ${kind}`;
  addNodes(copy, source, kind);
  return copy;
}

function patch(shader: Shader, kind: Kind): void {
  const { header, hide, move, turn, strain } = KINDS[kind];
  const vertex = before(shader.vertexShader, MAIN, header);
  if (!PROJECTION.test(vertex)) {
    shader.vertexShader = after(vertex, MAIN, hide);
    return;
  }
  const steps = [move];
  const isLit = vertex.includes(chunk('normal_vertex'));
  const isPainted = shader.fragmentShader.includes(chunk('color_fragment'));
  if (isLit) steps.push(turn, chunk('normal_vertex'));
  else if (vertex.includes(chunk('envmap_vertex'))) steps.push('#ifdef USE_ENVMAP', turn, '#endif');
  if (isPainted) steps.push(glsl.PASS_SCRATCHES, dirt.PASS_DIRT, isLit ? strain : '');
  shader.vertexShader = before(
    before(vertex, PROJECTION, steps.join('\n')),
    MAIN,
    isPainted ? glsl.PAINT_VARYINGS + dirt.DIRT_HEADER : '',
  );
  if (isPainted) shader.fragmentShader = patchPaint(shader.fragmentShader);
}

/** Each step is left out of a shader that lacks its chunk. */
function patchPaint(source: string): string {
  let fragment = before(source, MAIN, glsl.PAINT_HEADER + dirt.DIRT_FUNCTIONS);
  fragment = after(fragment, chunk('color_fragment'), glsl.WEAR_PAINT + dirt.SOIL_PAINT);
  fragment = before(fragment, chunk('emissivemap_fragment'), glsl.FOLD_NORMAL);
  fragment = before(fragment, chunk('lights_physical_fragment'), glsl.DULL_PAINT + dirt.DULL_DIRT);
  return after(fragment, chunk('lights_physical_fragment'), glsl.STRIP_COAT + dirt.COVER_COAT);
}
