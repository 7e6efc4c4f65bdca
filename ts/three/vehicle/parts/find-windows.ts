// Finds a model's windows: each connected patch of its glass.

import { Box3, type Material, type Mesh, type Object3D, Triangle, Vector3 } from 'three';
import { invalid } from '../../../base/check.js';
import { pushTo } from '../../../base/collections.js';
import { SpallError } from '../../../base/error.js';
import { MAX_TRIANGLES, Sheet } from '../../../glass/sheet.js';
import type { WindowOptions } from '../../../vehicle/windows/windows.js';
import type { Shape } from '../car.js';
import { isShown, isUnder, type Panel, readNode, wordsOf } from '../panels.js';
import { type ModelPart, uniqueNames } from './find-parts.js';

export interface ModelWindow {
  options: WindowOptions;
  mesh: Mesh;
  /** Their places in the mesh's geometry. */
  triangles: number[];
}

interface Facet {
  index: number;
  corners: Triangle;
}

const GLASS = /window|wind ?shield|wind ?screen|\bglass\b|glazing/;
const NOT_A_WINDOW = /gasket|wiper|frame|trim|seal|rubber|pillar|light|lamp|signal|mirror|gauge|dash|fib(er|re)/;
/** As a share of the square of the model's diagonal. Less is a lens or a dial. */
const LEAST_AREA = 0.0012;
/** Glass that faces along the car by this cosine, and is this share of its width, is a windshield. */
const [SCREEN_FACING, SCREEN_WIDTH] = [0.2, 0.4];

const namesGlass = ({ name }: { name: string }): boolean =>
  GLASS.test(wordsOf(name)) && !NOT_A_WINDOW.test(wordsOf(name));

export function findWindows(
  shape: Shape,
  parts: readonly ModelPart[],
  listed?: readonly (Object3D | string)[],
): ModelWindow[] {
  if (listed !== undefined && !Array.isArray(listed)) throw invalid('windows', 'an array or false', listed);
  const nodes = listed && Array.from(listed, (entry, index) => readNode(`windows[${index}]`, entry, shape.model));
  const size = shape.bounds.getSize(new Vector3());
  const panels = shape.panels.filter(({ mesh }) => isShown(mesh, shape.model) && !('boundingSphere' in mesh));
  const found = panels.flatMap((panel) => {
    const { mesh } = panel;
    if (nodes && !nodes.some((node) => isUnder(mesh, node))) return [];
    const patches = patchesOf(glassOf(panel, nodes !== undefined), size.length());
    const part = parts.filter(({ panels }) => panels.includes(panel)).at(-1)?.options.name;
    return patches
      .flatMap((patch) => (sheetOf(patch) ? [patch] : byFacing(patch)))
      .flatMap((patch) => {
        const sheet = sheetOf(patch);
        return sheet && sheet.area > (nodes ? 0 : LEAST_AREA * size.lengthSq()) ? [{ mesh, patch, sheet, part }] : [];
      });
  });
  const missed = nodes?.findIndex((node) => !found.some(({ mesh }) => isUnder(mesh, node))) ?? -1;
  if (missed >= 0) throw new SpallError('glass/not-a-pane', `windows[${missed}] has no visible mesh that is a pane.`);

  const [long, wide] = size.z > size.x ? (['z', 'x'] as const) : (['x', 'z'] as const);
  const names = uniqueNames(found.map(({ mesh }) => mesh.name || 'window'));
  return found.map(({ mesh, patch, sheet, part }, index) => {
    const isWide = boxOf(patch).getSize(new Vector3())[wide] > SCREEN_WIDTH * size[wide];
    const type = isWide && Math.abs(sheet.normal[long]) > SCREEN_FACING ? 'laminated' : 'tempered';
    const options = { name: names[index], type, mesh: { positions: positionsOf(patch) }, part } as const;
    return { options, mesh, triangles: patch.map((facet) => facet.index) };
  });
}

/** Where materials are named for glass, only theirs. Otherwise all of a mesh that is named for it, or listed. */
function glassOf({ mesh, toBody }: Panel, isListed: boolean): Facet[] {
  const { geometry, material, parent } = mesh;
  const { index, attributes } = geometry;
  const isGlass = (one: Material | undefined): boolean => one !== undefined && namesGlass(one);
  if (!isListed && NOT_A_WINDOW.test(wordsOf(mesh.name))) return [];
  const whole = [{ start: 0, count: (index ?? attributes.position).count }];
  const named = Array.isArray(material)
    ? geometry.groups.filter(({ materialIndex = 0 }) => isGlass(material[materialIndex]))
    : whole.filter(() => isGlass(material));
  // The loader makes a group of a mesh with several materials, and the names of its members tell nothing.
  const hasGlassSibling =
    parent?.name &&
    mesh.name.startsWith(parent.name) &&
    parent.children.some((other) => isGlass([(other as Mesh).material].flat()[0]));
  const isAllGlass = named.length === 0 && !hasGlassSibling && (isListed || namesGlass(mesh));
  const cornerAt = (at: number): Vector3 =>
    new Vector3().fromBufferAttribute(attributes.position, index ? index.getX(at) : at).applyMatrix4(toBody);
  return (isAllGlass ? whole : named).flatMap(({ start, count }) =>
    Array.from({ length: Math.floor(Math.min(count, whole[0].count - start) / 3) }, (_, at) => {
      const first = start + 3 * at;
      return { index: first / 3, corners: new Triangle(cornerAt(first), cornerAt(first + 1), cornerAt(first + 2)) };
    }).filter(({ corners }) => corners.getArea() > 0),
  );
}

/** Triangles that share corners, and then patches that lie in one place, as the two faces of a pane do. */
function patchesOf(facets: readonly Facet[], scale: number): Facet[][] {
  const roots = facets.map((_, at) => at);
  const rootOf = (start: number): number => {
    let at = start;
    while (roots[at] !== at) at = roots[at] = roots[roots[at]];
    return at;
  };
  const firstAt = new Map<string, number>();
  for (const [at, { corners }] of facets.entries()) {
    for (const corner of [corners.a, corners.b, corners.c]) {
      const key = corner
        .clone()
        .multiplyScalar(1e5 / scale)
        .round()
        .toArray()
        .join();
      roots[rootOf(at)] = rootOf(firstAt.get(key) ?? at);
      if (!firstAt.has(key)) firstAt.set(key, at);
    }
  }
  const merged: { patch: Facet[]; box: Box3 }[] = [];
  for (const patch of grouped(facets, (_, at) => rootOf(at))) {
    const box = boxOf(patch);
    const twin = merged.find(
      (other) => other.box.min.distanceTo(box.min) + other.box.max.distanceTo(box.max) < 0.02 * scale,
    );
    if (twin) twin.patch = twin.patch.concat(patch);
    else merged.push({ patch, box });
  }
  return merged.map(({ patch }) => patch);
}

/** Glass that goes all around a cabin is a window on each side. */
function byFacing(patch: readonly Facet[]): Facet[][] {
  return grouped(patch, ({ corners }) => {
    const { x, y, z } = corners.getNormal(new Vector3());
    if (Math.abs(y) > 0.95) return 0;
    return Math.abs(x) > Math.abs(z) ? Math.sign(x) : 2 * Math.sign(z);
  });
}

function grouped(facets: readonly Facet[], keyOf: (facet: Facet, at: number) => number): Facet[][] {
  const groups = new Map<number, Facet[]>();
  for (const [at, facet] of facets.entries()) {
    const key = keyOf(facet, at);
    pushTo(groups, key, facet);
  }
  return [...groups.values()];
}

function sheetOf(patch: readonly Facet[]): Sheet | undefined {
  try {
    return patch.length <= MAX_TRIANGLES ? new Sheet(Float32Array.from(positionsOf(patch)), undefined) : undefined;
  } catch (error) {
    if (error instanceof SpallError) return undefined;
    throw error;
  }
}

const pointsOf = (patch: readonly Facet[]): Vector3[] =>
  patch.flatMap(({ corners }) => [corners.a, corners.b, corners.c]);
const boxOf = (patch: readonly Facet[]): Box3 => new Box3().setFromPoints(pointsOf(patch));
const positionsOf = (patch: readonly Facet[]): number[] => pointsOf(patch).flatMap((point) => point.toArray());
