import { type Box, boxOfPoints, sizeOf } from '../../base/box.js';
import { checkOptions, describe, invalid, isObject, readChoice } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import { identityPose, rotate, toWorld } from '../../base/pose.js';
import { length, times, type Vec3 } from '../../base/vector.js';
import { withCrack } from '../../glass/damage.js';
import type { GlassOptions } from '../../glass/options.js';
import type { GlassPane, Mount, Pane } from '../../glass/pane.js';
import { between, edgesOf, gap, type Point } from '../../glass/polygon.js';
import { GlassSystem } from '../../glass/system.js';
import type { Collision } from '../../physics/collision.js';
import type { ColliderOwner } from '../../runtime/entity.js';
import type { Deformable } from '../deformable.js';
import type { Follower } from '../follower.js';
import type { Part } from '../parts/part.js';
import { gapBetween } from '../parts/wear.js';
import { readPoints } from '../profile.js';
import type { Report } from '../report.js';

const GLASS_TRAITS = ['type', 'crackEnergy', 'breakEnergy', 'color'] as const;
export type GlassTraits = Pick<GlassOptions, (typeof GLASS_TRAITS)[number]>;

/** Plain data, in the body's space. */
export interface WindowOptions extends GlassTraits {
  name: string;
  mesh: { positions: ArrayLike<number>; indices?: ArrayLike<number> };
  /** The name of the part that it is in, such as a door. */
  part?: string;
}

export interface CarWindow extends GlassPane {
  readonly name: string;
}

interface Glazing {
  readonly pane: Pane & CarWindow;
  readonly part: Part | undefined;
  readonly box: Box;
  /** Points around its edge. */
  readonly frame: Vec3[];
  /** None of them has moved farther than this. */
  mostShift: number;
}

const MAX_WINDOWS = 128;
const FRAME_POINTS = 12;
/** A hit within this share of the body's length is on the glass, since a collider only approaches the model. */
const HIT_MARGIN = 0.03;
/** The joules that glass takes for each meter of a hit's crush. */
const ENERGY_PER_CRUSH = 3000;
/** Laminated glass hangs on until its frame has moved this many times as far as cracked it. */
const LAMINATED_GIVE = 4;
/** No dent moves the metal farther from it than this many times its depth and a cell or so. */
const DENT_REACH = 5;
const AT_ORIGIN = identityPose();

/** A car's windows: panes that ride on it and its parts, and that its hits and dents break. */
export class Windows implements Follower {
  readonly list: Glazing[] = [];
  readonly panes: readonly CarWindow[];
  private readonly glass: GlassSystem;
  private readonly margin: number;

  constructor(
    private readonly car: Deformable,
    options: readonly WindowOptions[],
  ) {
    if (car.windows.length > 0) throw new SpallError('options/invalid', 'The body has its windows already.');
    if (!Array.isArray(options) || options.length > MAX_WINDOWS) {
      throw invalid('windows', `an array of at most ${MAX_WINDOWS}`, options);
    }
    this.glass = car.system.runtime.system(GlassSystem);
    this.margin = HIT_MARGIN * sizeOf(car.plan.box)[car.plan.lengthAxis];
    try {
      for (const [index, one] of options.entries()) this.list.push(this.glaze(`windows[${index}]`, one));
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.panes = Object.freeze(this.list.map(({ pane }) => pane));
    car.windows = this.panes;
    car.followers.push(this);
  }

  private glaze(label: string, options: WindowOptions): Glazing {
    const { car } = this;
    checkOptions(label, options, ['name', 'mesh', 'part', ...GLASS_TRAITS]);
    const { name, mesh, part: partName, ...traits } = options;
    if (typeof name !== 'string' || name === '') throw invalid(`${label}.name`, 'text that is not empty', name);
    if (this.list.some(({ pane }) => pane.name === name)) {
      throw new SpallError('options/invalid', `Two windows are named ${describe(name)}.`);
    }
    if (!isObject(mesh as unknown)) throw invalid(`${label}.mesh`, 'an object with positions', mesh);
    const positions = Float32Array.from(readPoints(`${label}.mesh.positions`, mesh.positions));
    const indices = mesh.indices && Uint32Array.from(mesh.indices);
    const names = car.parts.map((one) => one.name);
    const part =
      partName === undefined ? undefined : car.parts[names.indexOf(readChoice(`${label}.part`, partName, names))];
    const id = car.system.runtime.entities.isNamed(car) ? `${car.id}/${name}` : undefined;
    const pane = this.glass.add({ ...traits, id, mesh: { positions, indices }, collider: false }, mountOf(car, part));
    const { sheet } = pane.plan;
    const frame = spacedAround(sheet.outline).map((point) => sheet.lift(point));
    return { pane: Object.assign(pane, { name }), part, box: boxOfPoints(positions), frame, mostShift: Infinity };
  }

  struck(report: Report, moved: number): void {
    const { patch, cause, depth, instigator } = report;
    if (this.car.system.runtime.isClient || cause === 'scrape') return;
    const { pose } = this.car.body;
    const direction = rotate(pose.rotation, patch.direction);
    for (const glazing of this.list) {
      const { pane, part, box, frame } = glazing;
      glazing.mostShift += moved;
      if (!pane.canBeHit || part?.carrier) continue;
      const away = gapBetween(patch, box);
      const isHit = cause === 'hit' && away < this.margin;
      if (isHit)
        this.glass.strikeNow(pane, toWorld(pose, patch.point), ENERGY_PER_CRUSH * depth, direction, instigator);
      if (moved === 0 || away > DENT_REACH * (moved + 2 * this.margin) || !pane.canBeHit) continue;
      if (this.energyOfFrame(pane, glazing.mostShift) === 0) continue;
      const shifts = frame.map((point) => length(this.car.displacementAt(point)));
      const most = Math.max(...shifts);
      glazing.mostShift = most;
      const energy = this.energyOfFrame(pane, most);
      if (energy > 0)
        this.glass.strikeNow(pane, toWorld(pose, frame[shifts.indexOf(most)]), energy, direction, instigator);
    }
  }

  /** What the pane has yet to take, now that its frame has moved this far. */
  private energyOfFrame({ plan, state }: Pane, shift: number): number {
    const limit = this.car.system.runtime.settings['parts.windowDent'];
    if (shift < limit) return 0;
    if (plan.type === 'tempered' || shift >= LAMINATED_GIVE * limit) return plan.breakEnergy;
    return state === 'intact' ? Math.max(plan.crackEnergy, plan.breakEnergy / 2) : 0;
  }

  /** A stone that is far too light to dent the car still breaks its glass. */
  collided({ position, normal, speed, energy, parties }: Collision<ColliderOwner>, side: 0 | 1): void {
    if (this.car.system.runtime.isClient) return;
    for (const { pane } of this.list) {
      if (speed <= pane.plan.safeSpeed || energy < pane.plan.crackEnergy || !pane.canBeHit) continue;
      if (pane.distanceTo(position, this.margin) > this.margin) continue;
      const [direction, instigator] = [times(normal, side === 0 ? -1 : 1), parties[1 - side].owner?.entity];
      this.car.inbox.afterCollision(
        () => pane.canBeHit && this.glass.strikeNow(pane, position, energy, direction, instigator),
      );
    }
  }

  partLost(lost: Part): void {
    if (this.car.system.runtime.isClient) return;
    for (const { pane, part } of this.list) {
      if (part?.carrier !== lost || !pane.canBeHit) continue;
      const crack = { point: pane.plan.sheet.nearest(pane.plan.sheet.center), energy: pane.plan.breakEnergy, push: 0 };
      this.glass.become(pane, withCrack(pane.committed, crack, 'broken'), false);
    }
  }

  repaired(isRestore: boolean): void {
    for (const glazing of this.list) glazing.mostShift = Infinity;
    // Panes are saved and replicated by themselves.
    if (isRestore || this.car.system.runtime.isClient) return;
    for (const { pane } of this.list) if (!pane.isDisposed) this.glass.repair(pane);
  }

  dispose(): void {
    for (const { pane } of this.list) pane.dispose();
  }
}

function spacedAround(outline: readonly Point[]): Point[] {
  const edges = edgesOf(outline);
  const spacing = edges.reduce((sum, [from, to]) => sum + gap(from, to), 0) / FRAME_POINTS;
  const points: Point[] = [];
  let next = 0;
  for (const [from, to] of edges) {
    const size = gap(from, to);
    for (; next < size; next += spacing) points.push(between(from, to, next / size));
    next -= size;
  }
  return points;
}

function mountOf(car: Deformable, part: Part | undefined): Mount {
  return {
    host: car,
    get body() {
      return part?.carrier?.away?.body ?? car.body;
    },
    get offset() {
      return part?.ajar ?? AT_ORIGIN;
    },
  };
}
