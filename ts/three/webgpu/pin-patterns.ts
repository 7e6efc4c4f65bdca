import type { Material } from 'three';
import { overrideNode, positionGeometry, positionLocal } from 'three/tsl';
import type { Node, NodeBuilder, NodeMaterial } from 'three/webgpu';

const atRest = (builder: NodeBuilder): Node =>
  Reflect.get(builder, 'shaderStage') === 'fragment' ? positionGeometry : positionLocal;

/** For materials with no context of their own. One for all lets those that are alike share a shader. */
const pinned = overrideNode(positionLocal, atRest);

/** Posing moves `positionLocal`, so a pattern that the game made from it would slide over the pieces as they fall. */
export function pinPatterns(copy: Material): void {
  const material = copy as NodeMaterial;
  if (!material.isNodeMaterial) return;
  const { contextNode } = material;
  material.contextNode = contextNode ? overrideNode(positionLocal, atRest, contextNode) : pinned;
}
