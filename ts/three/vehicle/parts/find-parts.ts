// Finds a model's doors, lids, bumpers, mirrors and wheels, and measures them.
import { type Box3, type Object3D, Vector3 } from 'three';
import { checkOptions, describe, invalid, isObject } from '../../../base/check.js';
import { SpallError } from '../../../base/error.js';
import type { PartKind, PartOptions, PartTraits } from '../../../vehicle/parts/api.js';
import { extremesOf, ring } from '../../../vehicle/parts/outline.js';
import { PART_TRAITS } from '../../../vehicle/parts/plan.js';
import type { Shape } from '../car.js';
import { boundsOf, isShown, isUnder, type Panel, readNode, visitVertices, wordsOf } from '../panels.js';
import type { WheelShape } from '../wheel-shapes.js';

/** A node of the model or its name, alone or with what you want to say of it. */
export type ListedPart = Object3D | string | (PartTraits & { node: Object3D | string; name?: string });

export interface ModelPart {
  options: PartOptions;
  /** All that is under these goes with it. */
  nodes: Object3D[];
  panels: Panel[];
}

interface Draft {
  nodes: Object3D[];
  traits: PartTraits & { kind: PartKind; name?: string };
  wheel?: WheelShape;
}

/** The first that fits counts, so that a "door mirror" is a mirror. */
const NAMES: [PartKind, RegExp][] = [
  ['mirror', /mirror/],
  ['trunk', /\b(trunk|boot|tail ?gate|lift ?gate|hatch|deck ?lid|bootlid|trunklid)s?\b/],
  ['hood', /\b(hood|bonnet)s?\b/],
  ['bumper', /bumper/],
  ['door', /door/],
];
/** These stay on the body. */
const FIXED = /\b(sill|frame|jamb|pillar|step|opening|floor|indoor|outdoor)s?\b/;
/** These make no part alone, but go with one that they lie on. */
const FITTING = /handle|interior|inner|inside|glass|window|trim|hinge|seal|lock|light|lamp|logo|badge|scoop|ornament/;

const kindOf = (node: Object3D): PartKind | undefined => NAMES.find(([, name]) => name.test(wordsOf(node.name)))?.[0];

export function findParts(shape: Shape, wheels: readonly WheelShape[], listed?: readonly ListedPart[]): ModelPart[] {
  const panels = shape.panels.filter(({ mesh }) => isShown(mesh, shape.model));
  const panelsOf = (nodes: readonly Object3D[], from = panels): Panel[] =>
    from.filter(({ mesh }) => nodes.some((node) => isUnder(mesh, node)));
  const drafts =
    listed !== undefined
      ? readListed(listed, shape.model, wheels)
      : [
          ...new Search(shape.bounds, (node) => boundsOf(panelsOf([node]))).run(shape.model),
          ...wheels.map((wheel): Draft => ({ nodes: wheel.nodes, traits: { kind: 'wheel' }, wheel })),
        ];

  const holds = (outer: Draft, inner: Draft): boolean =>
    outer !== inner && outer.nodes.some((node) => node !== inner.nodes[0] && isUnder(inner.nodes[0], node));
  const holdersOf = (draft: Draft): Draft[] => ordered.filter((other) => holds(other, draft));
  const depthOf = (draft: Draft): number => drafts.filter((other) => holds(other, draft)).length;
  const ordered = [...drafts].sort((a, b) => depthOf(a) - depthOf(b));
  const names = uniqueNames(ordered.map(({ nodes, traits }) => traits.name ?? (nodes[0].name || traits.kind)));
  return ordered.map((draft, index) => {
    const { nodes, traits, wheel } = draft;
    const inner = ordered.filter((other) => holds(draft, other)).flatMap((other) => other.nodes);
    const own = panelsOf(nodes).filter((panel) => panelsOf(inner, [panel]).length === 0);
    if (!wheel && own.length === 0) {
      throw new SpallError('mesh/empty', `The part ${describe(names[index])} has no visible mesh that dents.`);
    }
    const parent = names[ordered.indexOf(holdersOf(draft).at(-1) as Draft)];
    const options = { ...traits, name: names[index], points: wheel ? rimOf(wheel) : cornersOf(own), parent };
    return { options, nodes, panels: wheel?.meshes ?? panelsOf(nodes, shape.panels) };
  });
}

export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let count = 2; taken.has(unique); count++) unique = `${name} ${count}`;
    taken.add(unique);
    return unique;
  });
}

class Search {
  private readonly found: { node: Object3D; kind: PartKind; box: Box3; isFitting: boolean }[] = [];
  private readonly size: Vector3;
  private readonly long: 'x' | 'z';
  private readonly wide: 'x' | 'z';

  constructor(
    private readonly bounds: Box3,
    private readonly boxOf: (node: Object3D) => Box3,
  ) {
    this.size = bounds.getSize(new Vector3());
    [this.long, this.wide] = this.size.z > this.size.x ? ['z', 'x'] : ['x', 'z'];
  }

  run(model: Object3D): Draft[] {
    for (const child of model.children) this.visit(child, undefined, false);
    const span = (box: Box3): number => box.getSize(new Vector3()).length();
    const drafts: (Draft & { box: Box3 })[] = [];
    // The largest first, so that a door gathers its handle and its glass.
    const pieces = [...this.found].sort((a, b) => +a.isFitting - +b.isFitting || span(b.box) - span(a.box));
    for (const { node, kind, box, isFitting } of pieces) {
      const reach = 0.01 * this.size[this.long];
      const center = box.getCenter(new Vector3());
      const gapTo = (draft: { box: Box3 }): number =>
        draft.box.distanceToPoint(isFitting ? center.setY(draft.box.max.y) : center);
      const [host] = drafts.filter((draft) => draft.traits.kind === kind).sort((a, b) => gapTo(a) - gapTo(b));
      if (host && gapTo(host) < (isFitting ? 4 : 1) * reach) host.nodes.push(node);
      else if (!isFitting || kind === 'mirror') drafts.push({ nodes: [node], traits: { kind }, box });
    }
    const placeOf = ({ nodes }: Draft): number => this.found.findIndex(({ node }) => node === nodes[0]);
    return drafts.sort((a, b) => placeOf(a) - placeOf(b));
  }

  /** `inherited` is the kind of a group such as "Doors". Within a part, only a mirror is another. */
  private visit(node: Object3D, inherited: PartKind | undefined, isInPart: boolean): void {
    const words = wordsOf(node.name);
    const kind = FIXED.test(words) ? undefined : (kindOf(node) ?? inherited);
    const isGroup = /(door|mirror|bumper)s\b/.test(words) && node.children.length > 1;
    const box = kind && !isGroup && (!isInPart || kind === 'mirror') ? this.boxOf(node) : undefined;
    const isPart = kind !== undefined && box !== undefined && !box.isEmpty() && this.fits(kind, box);
    if (isPart) this.found.push({ node, kind, box, isFitting: FITTING.test(words) });
    if (isPart && kind === 'mirror') return;
    for (const child of node.children) this.visit(child, isGroup ? kind : undefined, isInPart || isPart);
  }

  /** A "four-door body" is no door, and the mirror over the dashboard stays where it is. */
  private fits(kind: PartKind, box: Box3): boolean {
    const { long, wide, bounds } = this;
    const size = box.getSize(new Vector3());
    const [length, width] = [size[long] / this.size[long], size[wide] / this.size[wide]];
    const offCenter = box.getCenter(new Vector3()).sub(bounds.getCenter(new Vector3()))[wide] / this.size[wide];
    if (kind === 'mirror') return width < 0.3 && length < 0.2 && Math.abs(offCenter) > 0.25;
    if (kind === 'door') return length < 0.1 || (width < 0.4 && length < 0.6);
    return length < (kind === 'bumper' ? 0.35 : 0.55);
  }
}

function readListed(listed: readonly ListedPart[], model: Object3D, wheels: readonly WheelShape[]): Draft[] {
  if (!Array.isArray(listed)) throw invalid('parts', 'an array or false', listed);
  const seen = new Set<Object3D>();
  return Array.from(listed, (entry: ListedPart, index): Draft => {
    const label = `parts[${index}]`;
    const isBare = !isObject(entry) || (entry as Object3D).isObject3D;
    const given = (isBare ? { node: entry } : entry) as Exclude<ListedPart, Object3D | string>;
    checkOptions(label, given, ['node', 'name', ...PART_TRAITS]);
    const { node: reference, ...traits } = given;
    const node = readNode(label, reference, model);
    if (seen.size === seen.add(node).size) throw new SpallError('options/invalid', `${label} is listed twice.`);
    const wheel = wheels.find(({ nodes }) => nodes.includes(node));
    const kind = traits.kind ?? (wheel ? 'wheel' : (kindOf(node) ?? 'panel'));
    return { nodes: [...new Set([node, ...(wheel?.nodes ?? [])])], traits: { ...traits, kind }, wheel };
  });
}

function cornersOf(panels: readonly Panel[]): number[] {
  const points: number[] = [];
  visitVertices(panels, ({ x, y, z }) => points.push(x, y, z));
  return Array.from(extremesOf(points));
}

function rimOf({ hub, axle, radius, width }: WheelShape): number[] {
  const ahead = new Vector3(0, 1, 0).cross(axle).normalize();
  const up = axle.clone().cross(ahead);
  return ring().flatMap(([cos, sin]) => {
    const point = hub
      .clone()
      .addScaledVector(ahead, cos * radius)
      .addScaledVector(up, sin * radius);
    return [-0.5, 0.5].flatMap((side) =>
      point
        .clone()
        .addScaledVector(axle, side * width)
        .toArray(),
    );
  });
}
