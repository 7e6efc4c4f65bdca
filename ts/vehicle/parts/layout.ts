// Where a part faces, hinges and leaves a hole, from its kind and its place on the body.
import { type Box, centerOf, sizeOf, thinnestOf } from '../../base/box.js';
import { AXIS_NAMES, type Axis, copy, cross, dot, subtract, times, type Vec3, vec } from '../../base/vector.js';
import type { Plan } from '../profile.js';
import type { PartKind } from './api.js';

/** The room around a part in its hole, as a share of the body's length. */
const MARGIN = 0.005;

const along = (axis: Axis, amount: number): Vec3 => Object.assign(vec(), { [axis]: amount });

export class Layout {
  readonly length: number;
  private readonly long: Axis;
  private readonly wide: Axis;
  private readonly middle: Vec3;
  /** 1 if the front is at the high end of the length. */
  private readonly front: number;

  constructor(plan: Plan, parts: readonly { name: string; kind: PartKind; box: Box }[]) {
    this.long = plan.lengthAxis;
    this.wide = this.long === 'x' ? 'z' : 'x';
    this.length = sizeOf(plan.box)[this.long];
    this.middle = centerOf(plan.box);
    const votes = parts.map((part) => endOf(part) * (centerOf(part.box)[this.long] - this.middle[this.long]));
    this.front = votes.reduce((sum, vote) => sum + vote, 0) < 0 ? -1 : 1;
  }

  /** The axis along which it faces out of the body, and which way. */
  facingOf(kind: PartKind, box: Box): { axis: Axis; sign: number } {
    const { long, wide } = this;
    const choices: Record<PartKind, readonly Axis[]> = {
      door: [wide, long],
      hood: ['y'],
      trunk: ['y', long],
      bumper: [long],
      mirror: [wide],
      wheel: [wide],
      panel: AXIS_NAMES,
    };
    const axis = thinnestOf(box, choices[kind]);
    return { axis, sign: axis === 'y' && kind !== 'panel' ? 1 : this.sideOf(box, axis) };
  }

  outwardOf(kind: PartKind, box: Box): Vec3 {
    const { axis, sign } = this.facingOf(kind, box);
    return along(axis, sign);
  }

  /** It goes on outward, since a collider may be wider than the model. */
  holeOf(kind: PartKind, box: Box): Box {
    const { axis, sign } = this.facingOf(kind, box);
    const [min, max] = [-1, 1].map((side) => {
      const corner = side < 0 ? box.min : box.max;
      return vec(
        ...AXIS_NAMES.map((one) => corner[one] + side * this.length * (one === axis && side === sign ? 1 : MARGIN)),
      );
    });
    return { min, max };
  }

  /** A positive turn about the axis opens it. */
  hingeOf(kind: PartKind, box: Box, given: Vec3 | undefined): { position: Vec3; axis: Vec3 } {
    const { long, wide } = this;
    const facing = this.facingOf(kind, box);
    const center = centerOf(box);
    const position = copy(center);
    const moveTo = (axis: Axis, side: number): void => {
      position[axis] = (side < 0 ? box.min : box.max)[axis];
    };
    let [axis, opening]: [Axis, Vec3] = [wide, along(facing.axis, facing.sign)];
    if (kind === 'bumper' || kind === 'mirror') {
      [axis, opening] = [long, vec(0, -1, 0)];
      moveTo(wide, kind === 'mirror' ? -facing.sign : facing.sign);
    } else if (facing.axis === 'y') {
      moveTo('y', facing.sign);
      moveTo(long, -this.sideOf(box, long));
    } else if (kind === 'trunk') {
      moveTo('y', 1);
      moveTo(long, -facing.sign);
    } else {
      axis = 'y';
      moveTo(facing.axis, facing.sign);
      // A van's rear doors open away from each other.
      if (facing.axis === long) moveTo(wide, this.sideOf(box, wide));
      else moveTo(long, this.front);
    }
    const turn = along(axis, 1);
    const opens = dot(cross(turn, subtract(center, given ?? position)), opening) >= 0;
    return { position: given ?? position, axis: opens ? turn : times(turn, -1) };
  }

  private sideOf(box: Box, axis: Axis): number {
    return centerOf(box)[axis] < this.middle[axis] ? -1 : 1;
  }
}

/** 1 for a part that belongs at the front, and -1 at the back. */
function endOf({ name, kind }: { name: string; kind: PartKind }): number {
  if (kind === 'hood' || /front|(^|[^a-z])(f|fl|fr|lf|rf)($|[^a-z])/i.test(name)) return 1;
  return kind === 'trunk' || /rear|back|(^|[^a-z])(rl|rr|lr|bl|br)($|[^a-z])/i.test(name) ? -1 : 0;
}
