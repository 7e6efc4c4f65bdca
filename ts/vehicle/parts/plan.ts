// Checks the parts that a game lists, and works out what they leave unsaid.
import { type Box, boxOfPoints, centerOf, cornersOf, sizeOf } from '../../base/box.js';
import { checkOptions, describe, invalid, POSITIVE, readChoice, readNumber, readVector } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import { distance, length, normalize, type Vec3 } from '../../base/vector.js';
import { outline } from '../../kernel/vehicle/blocks.js';
import type { HingePlan } from '../../physics/hinges.js';
import { type Plan, readBox, readPoints } from '../profile.js';
import type { HingeOptions, PartKind, PartOptions } from './api.js';
import { KINDS } from './kinds.js';
import { Layout } from './layout.js';
import { discIn, extremesOf, thickened } from './outline.js';

export interface PartPlan {
  readonly name: string;
  readonly kind: PartKind;
  /** The corners of its undented hull, in the body's space, and the box around them. */
  readonly points: Float32Array;
  readonly box: Box;
  readonly hole: Box;
  readonly outward: Vec3;
  readonly hinge: (HingePlan & { readonly ajar: number }) | undefined;
  readonly mass: number;
  /** Meters of crush. */
  readonly strength: number;
  /** Its parent's place in the list. */
  readonly parent: number | undefined;
}

export const MAX_PARTS = 256;
export const PART_TRAITS = ['kind', 'hinge', 'mass', 'strength'] as const;
/** As a share of the body's length. */
const LEAST_THICKNESS = 0.008;

export function planParts(list: readonly PartOptions[], plan: Plan, bodyMass: number): PartPlan[] {
  if (!Array.isArray(list) || list.length > MAX_PARTS) throw invalid('parts', `an array of at most ${MAX_PARTS}`, list);
  const shapes = Array.from(list, (options, index) => readShape(`parts[${index}]`, options));
  const layout = new Layout(plan, shapes);
  return shapes.map(({ name, kind, points: given, box: rough }, index) => {
    const [label, options] = [`parts[${index}]`, list[index]];
    const earlier = shapes.slice(0, index).map((other) => other.name);
    if (earlier.includes(name)) throw new SpallError('options/invalid', `Two parts are named ${describe(name)}.`);
    const parent = options.parent === undefined ? undefined : readChoice(`${label}.parent`, options.parent, earlier);

    const { axis, sign } = layout.facingOf(kind, rough);
    const least = LEAST_THICKNESS * layout.length;
    let points = sizeOf(rough)[axis] < least ? given.slice(0, 0) : outline(given, 0);
    if (points.length === 0) points = outline(thickened(given, axis, -sign * least), 0);
    if (points.length === 0) points = outline(given, least / 2);
    const box = boxOfPoints(points);
    const isHinged = options.hinge ?? KINDS[kind].hinge;
    if (options.hinge && (parent !== undefined || kind === 'wheel')) {
      throw new SpallError('options/invalid', `${label} is a wheel or has a parent, so it cannot have a hinge.`);
    }
    return {
      name,
      kind,
      points,
      box,
      hole: layout.holeOf(kind, box),
      outward: layout.outwardOf(kind, box),
      hinge: isHinged && parent === undefined ? readHinge(label, options.hinge || {}, kind, box, layout) : undefined,
      mass: readNumber(`${label}.mass`, options.mass ?? KINDS[kind].massShare * bodyMass, { ...POSITIVE, max: 1e9 }),
      strength: KINDS[kind].strength * readNumber(`${label}.strength`, options.strength ?? 1, POSITIVE),
      parent: parent === undefined ? undefined : earlier.indexOf(parent),
    };
  });
}

function readShape(label: string, options: PartOptions): Pick<PartPlan, 'name' | 'kind' | 'points' | 'box'> {
  checkOptions(label, options, ['name', 'box', 'points', 'parent', ...PART_TRAITS]);
  const { name } = options;
  if (typeof name !== 'string' || name === '') throw invalid(`${label}.name`, 'text that is not empty', name);
  const kind = readChoice(`${label}.kind`, options.kind ?? 'panel', Object.keys(KINDS) as PartKind[]);
  if ((options.box === undefined) === (options.points === undefined)) {
    throw new SpallError('options/invalid', `${label} needs either a box or points.`);
  }
  const given = options.box && readBox(`${label}.box`, options.box, []);
  const corners = given && (kind === 'wheel' ? discIn(given) : cornersOf(given));
  const points = extremesOf(readPoints(`${label}.points`, corners ?? options.points));
  return { name, kind, points, box: boxOfPoints(points) };
}

function readHinge(label: string, options: HingeOptions, kind: PartKind, box: Box, layout: Layout): PartPlan['hinge'] {
  const name = `${label}.hinge`;
  checkOptions(name, options, ['position', 'axis', 'limits']);
  const { limit, restAngle, spring, ajar } = KINDS[kind].hinge ?? { limit: 1, restAngle: 0.5, spring: 4, ajar: 0.04 };
  const given = options.position === undefined ? undefined : readVector(`${name}.position`, options.position);
  const usual = layout.hingeOf(kind, box, given);
  const axis = readVector(`${name}.axis`, options.axis ?? usual.axis);
  if (length(axis) === 0) throw new SpallError('options/invalid', `${name}.axis is zero, so it points nowhere.`);
  const { limits = [0, limit] } = options;
  if (!Array.isArray(limits) || limits.length !== 2) throw invalid(`${name}.limits`, 'two angles', limits);
  const min = readNumber(`${name}.limits[0]`, limits[0], { min: -3, max: 0 });
  const max = readNumber(`${name}.limits[1]`, limits[1], { min: 0, above: min, max: 3 });
  const share = (max >= -min ? max : min) / limit;
  return {
    position: usual.position,
    axis: normalize(axis),
    limits: Object.freeze([min, max] as const),
    restAngle: share * restAngle,
    spring: spring / Math.max(0.1, 2 * distance(usual.position, centerOf(box))),
    ajar: Math.max(-1, Math.min(1, share)) * ajar,
  };
}
