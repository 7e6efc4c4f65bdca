// What the node shaders read. Each value is looked up on the stand-in that is drawn, so all cars share one graph.
import type { Object3D, Texture } from 'three';
import type { Node, TextureNode } from 'three/webgpu';
import { PROFILE_SIZE } from '../../../vehicle/tires/fan.js';
import type { NodeKit } from '../../node-kit.js';
import type { Uniforms } from '../dent-material.js';

export type Float = Node<'float'>;
export type Vec3 = Node<'vec3'>;
export type Vec4 = Node<'vec4'>;
export type Mat3 = Node<'mat3'>;

/** The kit, the uniforms of the GLSL shaders, and what the vertex stage passes on. */
export type Inputs = NodeKit & ReturnType<typeof valuesOf>;

export const inputsOf = (kit: NodeKit): Inputs => ({ ...kit, ...valuesOf(kit) });

function valuesOf(kit: NodeKit) {
  const { reference, referenceBuffer, texture3D, uniformTexture, varyingProperty, noDents, noDirt } = kit;
  const pathOf = (name: string): string => `spallUniforms.spall${name}.value`;
  const read = <Type extends string>(name: string, type: Type): Node<Type> =>
    reference(pathOf(name), type, null) as unknown as Node<Type>;
  const follow = (node: TextureNode, name: string, empty: Texture): TextureNode =>
    node.onObjectUpdate(({ object }) => {
      return (object as Object3D & { spallUniforms: Uniforms }).spallUniforms[`spall${name}`].value ?? empty;
    });
  const profile = referenceBuffer(pathOf('Profile'), 'vec4', PROFILE_SIZE / 4, null);

  return {
    atlas: follow(uniformTexture(noDents), 'Atlas', noDents),
    corner: read('Corner', 'vec2'),
    resolution: read('Resolution', 'vec3'),
    bodyToGrid: read('BodyToGrid', 'mat4'),
    meshToBody: read('MeshToBody', 'mat4'),
    isAlongZ: read('IsAlongZ', 'bool'),
    hasSlot: read('HasSlot', 'bool'),
    dirtGrid: follow(texture3D(noDirt), 'Dirt', noDirt),
    isDirty: read('IsDirty', 'bool'),
    hub: read('Hub', 'vec3'),
    tireSize: read('TireSize', 'vec3'),
    tireFrame: read('TireFrame', 'mat3'),
    flex: read('Flex', 'vec4'),
    profile: profile as unknown as { element(index: Node<'int'>): { element(index: Node<'int'>): Float } },
    /** In meters along the car's length, height and width. */
    place: varyingProperty('vec3', 'vSpallPlace'),
    /** Scratches, strain, and how squarely the panel faces the front or the back. */
    wear: varyingProperty('vec3', 'vSpallWear'),
    /** Its color and its amount. */
    dirt: varyingProperty('vec4', 'vSpallDirt'),
    clumping: varyingProperty('float', 'vSpallClumping'),
  };
}
