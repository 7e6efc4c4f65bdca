// Recognizes the meshes that artists and exporters add for physics, which are not meant to be seen.
import type { Object3D } from 'three';
import { countMeshes, wordsOf } from '../panels.js';

/** Unreal's prefixes, and Godot's suffixes. */
const ENGINE_NAME = /^(UCX|UBX|USP|UCP)_|[-_](conv)?colonly(\b|_)/;
const WORD = /\b(collisions?|colliders?)\b/;

/** By its name, or by a custom property such as `data: "collision"`. */
function isHelper({ name, userData }: Object3D): boolean {
  const isMarked = Object.values(userData).some(
    (value) => typeof value === 'string' && /^colli(sion|der)$/i.test(value),
  );
  return isMarked || ENGINE_NAME.test(name) || WORD.test(wordsOf(name));
}

/** None, if they are all that the model has. */
export function findHelpers(model: Object3D): Object3D[] {
  const search = (node: Object3D): Object3D[] => (isHelper(node) ? [node] : node.children.flatMap(search));
  const helpers = model.children.flatMap(search);
  return helpers.reduce((sum, node) => sum + countMeshes(node), 0) < countMeshes(model) ? helpers : [];
}
