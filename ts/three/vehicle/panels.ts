// Finds the meshes of a model that dent, and where they lie in the body's space.
import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import { describe, invalid } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import type { Pose } from '../../base/pose.js';
import { suggest } from '../../base/suggest.js';

/** Nodes, their names or patterns of names; or a test. All that is under such a node is left out with it. */
export type Exclusion = readonly (Object3D | string | RegExp)[] | ((node: Object3D) => boolean);

export interface Panel {
  mesh: Mesh;
  /** From the mesh to the body, as the model stood when it was handed over. A door that opens keeps its dents. */
  toBody: Matrix4;
}

const WHEEL = /wheel|tyre|hub ?cap|\b(tires?|rims?)\b/;
const NEAR_A_WHEEL = /steering|spare|arch|well|hous|fender|guard|flare|cover|light|lamp|\bbody\b|door|window/;

/** `WheelFL_2` as `wheel fl `. */
export const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase();

const namesAWheel = (name: string): boolean => WHEEL.test(wordsOf(name)) && !NEAR_A_WHEEL.test(wordsOf(name));

/** By its own name, or by its materials' where an artist left it as `Cylinder.001`. */
export function isWheel(node: Object3D): boolean {
  if (namesAWheel(node.name)) return true;
  const materials = [(node as Mesh).material ?? []].flat();
  const isRubberOrRim = ({ name }: { name: string }): boolean => namesAWheel(name) && !/\brims?\b/.test(wordsOf(name));
  return materials.length > 0 && materials.every(isRubberOrRim) && !NEAR_A_WHEEL.test(wordsOf(node.name));
}

export function checkModel(model: Object3D): Object3D {
  if (!model?.isObject3D) throw invalid('The model', 'a THREE.Object3D, such as a Mesh or a loaded scene', model);
  return model;
}

function nodesOf(model: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  model.traverse((node) => nodes.push(node));
  return nodes;
}

/** The glTF loader drops dots and spaces from a name, and keeps the artist's in userData. */
const namesOf = (node: Object3D): string[] =>
  [node.name, node.userData.name].filter((name) => typeof name === 'string');

/** The nodes of the model that something given as `label` stands for: itself, or all that have it as a name. */
function readNodes(label: string, entry: unknown, model: Object3D, expected: string): Object3D[] {
  const nodes = nodesOf(model);
  if (nodes.includes(entry as Object3D)) return [entry as Object3D];
  if (typeof entry !== 'string') throw invalid(label, expected, entry);
  const named = nodes.filter((node) => namesOf(node).includes(entry));
  if (named.length > 0) return named;
  const hint = suggest(entry, nodes.flatMap(namesOf).filter(Boolean));
  throw new SpallError('options/invalid', `${label}: the model has no node ${describe(entry)}.${hint}`);
}

export function readNode(label: string, entry: unknown, model: Object3D): Object3D {
  return readNodes(label, entry, model, 'a name or a node of the model')[0];
}

export function readExclusion(exclude: Exclusion, model: Object3D): (node: Object3D) => boolean {
  if (typeof exclude === 'function') return exclude;
  if (!Array.isArray(exclude)) throw invalid('exclude', 'an array or a function', exclude);
  const excluded = new Set(
    exclude.flatMap((entry, index) =>
      entry instanceof RegExp
        ? nodesOf(model).filter((node) => namesOf(node).some((name) => name.search(entry) >= 0))
        : readNodes(`exclude[${index}]`, entry, model, 'a name, a RegExp or a node of the model'),
    ),
  );
  return (node) => excluded.has(node);
}

export function countMeshes(node: Object3D): number {
  return node.children.reduce((sum, child) => sum + countMeshes(child), (node as Mesh).isMesh ? 1 : 0);
}

/** The node that the game moves with the body: the model, unless it is off the body and an ancestor is on it. */
function carrierOf(model: Object3D, pose: Pose): Object3D {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  const turn = new Quaternion().copy(pose.rotation as Quaternion);
  for (let node: Object3D | null = model; node && !('isScene' in node); node = node.parent) {
    node.getWorldPosition(position);
    node.getWorldQuaternion(rotation);
    if (position.distanceTo(pose.position) < 1e-3 && rotation.angleTo(turn) < 5e-3) return node;
  }
  return model;
}

/** Matrices are chained from the carrier down, and not taken from the world's, so that clones get equal ones. */
export function modelToBody(model: Object3D, pose: Pose): Matrix4 {
  model.updateWorldMatrix(true, true);
  const carrier = carrierOf(model, pose);
  const matrix = new Matrix4();
  for (let node = model; node !== carrier; node = node.parent as Object3D) matrix.premultiply(node.matrix);
  const scale = carrier.matrixAutoUpdate ? carrier.scale.clone() : new Vector3().setFromMatrixScale(carrier.matrix);
  if (carrier.parent) scale.multiply(carrier.parent.getWorldScale(new Vector3()));
  return matrix.premultiply(new Matrix4().makeScale(scale.x, scale.y, scale.z));
}

export function findPanels(model: Object3D, placement: Matrix4, exclude: Exclusion = []): Panel[] {
  const isExcluded = readExclusion(exclude, model);
  const meshCount = countMeshes(model);
  function search(node: Object3D, toBody: Matrix4): Panel[] {
    // A node that holds the whole car is no wheel, even in a "four_wheel_drive".
    if (isExcluded(node) || (isWheel(node) && countMeshes(node) < meshCount)) return [];
    const below = node.children.flatMap((child) => search(child, toBody.clone().multiply(child.matrix)));
    const mesh = node as Mesh;
    if ('isBatchedMesh' in mesh)
      throw new SpallError('mesh/malformed', `A BatchedMesh cannot dent. Add ${describe(mesh.name)} to exclude.`);
    const isPanel = mesh.isMesh && mesh.geometry.attributes.position && toBody.determinant() !== 0;
    return isPanel ? [{ mesh, toBody }, ...below] : below;
  }
  const panels = search(model, placement);
  if (panels.length === 0) throw new SpallError('mesh/empty', 'The model has no mesh but wheels and excluded nodes.');
  return panels;
}

/** Whether a node and those above it, as far as `top`, are visible. */
export function isShown(node: Object3D, top?: Object3D): boolean {
  for (let at: Object3D | null = node; at && at !== top; at = at.parent) if (!at.visible) return false;
  return true;
}

export function isUnder(node: Object3D, top: Object3D): boolean {
  return node === top || (node.parent !== null && isUnder(node.parent, top));
}

/** In the body's space. */
export function boundsOf(panels: readonly Panel[]): Box3 {
  const bounds = new Box3();
  visitVertices(panels, (point) => bounds.expandByPoint(point));
  return bounds;
}

export function visitVertices(panels: readonly Panel[], visit: (point: Vector3) => void): void {
  const [point, matrix] = [new Vector3(), new Matrix4()];
  for (const { mesh, toBody } of panels) {
    const instanced = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
    for (let instance = 0; instance < (instanced?.count ?? 1); instance++) {
      instanced?.getMatrixAt(instance, matrix);
      const placed = instanced ? matrix.premultiply(toBody) : toBody;
      for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex++) {
        mesh.getVertexPosition(vertex, point).applyMatrix4(placed);
        if (Number.isFinite(point.lengthSq())) visit(point);
      }
    }
  }
}
