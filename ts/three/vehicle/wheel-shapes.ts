// Finds a model's wheels, and measures them.
import { Box3, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { isShown, isWheel, type Panel } from './panels.js';

/** In the body's space, as the model stood when it was handed over. */
export interface WheelShape {
  /** More than one where the tire and the rim are siblings. */
  nodes: Object3D[];
  /** From each of them to the body. */
  placements: Matrix4[];
  meshes: Panel[];
  hub: Vector3;
  axle: Vector3;
  radius: number;
  /** Within this, nothing bends. */
  rimRadius: number;
  width: number;
}

interface Found {
  node: Object3D;
  toBody: Matrix4;
  meshes: Panel[];
  box: Box3;
}

/** A wheel that is one mesh is taken to have a rim of this share of its radius. */
const USUAL_RIM = 0.62;
const [LEAST_RIM, MOST_RIM] = [0.45, 0.9];
/** What is longer than this many times its height holds several wheels. */
const MAX_SPAN = 1.7;
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 1, 0)];

/** `given` nodes are taken for wheels, whatever their names, and may lie outside the model. */
export function findWheels(model: Object3D, placement: Matrix4, given?: readonly Object3D[]): WheelShape[] {
  const place = (node: Object3D): Found => describeNode(node, placeOf(node, model, placement));
  const found = given ? given.map(place) : search(model, placement, false);
  const groups: Found[][] = [];
  const size = ({ box }: Found): number => box.max.y - box.min.y;
  // The largest first, so that a tire gathers its rim and its cap.
  for (const one of found.filter(({ box }) => !box.isEmpty()).sort((a, b) => size(b) - size(a))) {
    const center = one.box.getCenter(new Vector3());
    const group = groups.find(([tire]) => tire.box.distanceToPoint(center) < 0.15 * size(tire));
    if (group) group.push(one);
    else groups.push([one]);
  }
  groups.sort(([a], [b]) => found.indexOf(a) - found.indexOf(b));
  return groups.map(measure).filter(({ radius, width }) => radius > 0 && width > 0);
}

function search(node: Object3D, toBody: Matrix4, isUnderWheels: boolean): Found[] {
  const isNamed = isUnderWheels || isWheel(node);
  if (isNamed && node.visible) {
    const found = describeNode(node, toBody);
    const { x, y, z } = found.box.getSize(new Vector3());
    if (Math.max(x, z) <= MAX_SPAN * y) return [found];
  }
  // A group of wheels passes its name on, and a "four_wheel_drive" that holds the whole car does not.
  const passesOn = isNamed && !node.children.some(isWheel) && /s\b/i.test(node.name);
  const shown = node.children.filter((child) => child.visible);
  return shown.flatMap((child) => search(child, toBody.clone().multiply(child.matrix), passesOn));
}

/** Chained from the model down where that can be done, so that clones get equal matrices. */
function placeOf(node: Object3D, model: Object3D, placement: Matrix4): Matrix4 {
  if (node === model) return placement.clone();
  node.updateWorldMatrix(true, true);
  if (node.parent) return placeOf(node.parent, model, placement).multiply(node.matrix);
  return placement.clone().multiply(model.matrixWorld.clone().invert()).multiply(node.matrixWorld);
}

function describeNode(node: Object3D, toBody: Matrix4): Found {
  const meshes = meshesUnder(node, toBody);
  const box = new Box3();
  visitPoints(
    meshes.filter(({ mesh }) => isShown(mesh, node)),
    (point) => box.expandByPoint(point),
  );
  return { node, toBody, meshes, box };
}

/** Only plain meshes, whose vertices stay where they are in their node. */
function meshesUnder(node: Object3D, toBody: Matrix4): Panel[] {
  const below = node.children.flatMap((child) => meshesUnder(child, toBody.clone().multiply(child.matrix)));
  const mesh = node as Mesh;
  const isPlain = mesh.isMesh && !('boundingSphere' in mesh) && mesh.geometry.attributes.position;
  return isPlain && toBody.determinant() !== 0 ? [{ mesh, toBody }, ...below] : below;
}

function visitPoints(meshes: readonly Panel[], visit: (point: Vector3) => void): void {
  const point = new Vector3();
  for (const { mesh, toBody } of meshes) {
    const { position } = mesh.geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      if (Number.isFinite(point.fromBufferAttribute(position, vertex).lengthSq())) visit(point.applyMatrix4(toBody));
    }
  }
}

/** The box around the meshes, in a frame whose Z is `axle`. */
function boxAlong(meshes: readonly Panel[], axle: Vector3): { frame: Matrix4; box: Box3; size: Vector3 } {
  const ahead = new Vector3().crossVectors(AXES[2], axle).normalize();
  const frame = new Matrix4().makeBasis(ahead, new Vector3().crossVectors(axle, ahead), axle);
  const [inverse, box] = [frame.clone().transpose(), new Box3()];
  visitPoints(meshes, (point) => box.expandByPoint(point.applyMatrix4(inverse)));
  return { frame, box, size: box.getSize(new Vector3()) };
}

function measure(group: Found[]): WheelShape {
  const meshes = group.flatMap((found) => found.meshes);
  const shown = group.flatMap(({ node, meshes }) => meshes.filter(({ mesh }) => isShown(mesh, node)));
  // A wheel that is steered still has its axle along one of its node's axes. Seen along it, it is round.
  const ownAxes = AXES.map((axis) => axis.clone().transformDirection(group[0].toBody));
  const flaw = ({ x, y, z }: Vector3): number => Math.abs(x - y) + 0.2 * z;
  const { frame, box, size } = [...AXES, ...ownAxes]
    .filter(({ y }) => Math.abs(y) < 0.5)
    .map((axle) => boxAlong(shown, axle))
    .reduce((best, other) => (flaw(other.size) < flaw(best.size) - 1e-6 ? other : best));
  const [hub, axle] = [box.getCenter(new Vector3()).applyMatrix4(frame), new Vector3().setFromMatrixColumn(frame, 2)];
  const radii = shown.map((panel) => {
    let most = 0;
    visitPoints([panel], (point) => {
      most = Math.max(most, point.sub(hub).cross(axle).length());
    });
    return most;
  });
  const radius = Math.max(...radii);
  const rims = radii.filter((other) => other >= LEAST_RIM * radius && other <= MOST_RIM * radius);
  return {
    nodes: group.map(({ node }) => node),
    placements: group.map(({ toBody }) => toBody),
    meshes,
    hub,
    axle,
    radius,
    rimRadius: rims.length > 0 ? Math.max(...rims) : USUAL_RIM * radius,
    width: size.z,
  };
}
