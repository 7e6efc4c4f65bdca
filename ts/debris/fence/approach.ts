// Breaks units just before a fast body reaches them, so that it never feels them. A search at intervals finds the
// units near each body's way, and each step tests only those.

import { type Pose, rotate, toWorld } from '../../base/pose.js';
import { TIME_SLACK } from '../../base/time.js';
import { AXES, add, addScaled, dot, length, subtract, times, type Vec3, vec } from '../../base/vector.js';
import { boxOfColliders, poseOf } from '../../physics/extent.js';
import type { Motion } from '../../physics/motion.js';
import type { RigidBody } from '../../physics/rapier.js';
import type { Runtime } from '../../runtime/runtime.js';
import { Piece } from '../../structure/piece.js';
import type { Row } from './row.js';

/** Rapier finds a contact one step before it happens. */
const STEPS_AHEAD = 2;

interface Box {
  center: Vec3;
  half: Vec3;
}

interface Watch {
  row: Row;
  rigid: RigidBody;
  box: Box;
  units: number[];
}

export class Approaches {
  searches = 0;
  private watches: Watch[] = [];
  private sinceSearch = Infinity;
  private readonly boxes = new WeakMap<RigidBody, { colliders: number; box: Box | undefined }>();

  constructor(private readonly runtime: Runtime) {}

  /** `rows` are those that break on approach. */
  step(rows: ReadonlySet<Row>): void {
    const { settings, physics } = this.runtime;
    const { timestep } = physics.world;
    const interval = settings['fence.checkInterval'];
    this.sinceSearch += timestep;
    if (this.sinceSearch >= interval - TIME_SLACK) {
      this.sinceSearch = 0;
      this.searches++;
      if (this.watches.length > 0) this.watches = [];
      for (const motion of physics.moved) this.search(motion, rows, interval + (STEPS_AHEAD + 1) * timestep);
    }
    for (const watch of this.watches) this.test(watch, STEPS_AHEAD * timestep);
  }

  private search({ rigid, after }: Motion, rows: ReadonlySet<Row>, seconds: number): void {
    const speed = length(after.linear);
    for (const row of rows) {
      const { approach } = row.plan;
      const box = approach && speed > approach.speed && rigid.isValid() ? this.boxOf(rigid) : undefined;
      if (!approach || !box) continue;
      // Wide enough for a body that turns or speeds up.
      const middle = addScaled(toWorld(poseOf(rigid), box.center), after.linear, seconds / 2);
      const units = row.layout.near(middle, length(box.half) + approach.distance + speed * seconds);
      if (units.length > 0) this.watches.push({ row, rigid, box, units });
    }
  }

  /** Undefined for rubble, or one fragment would bring down the whole fence. */
  private boxOf(rigid: RigidBody): Box | undefined {
    const colliders = rigid.numColliders();
    const owner = colliders > 0 ? this.runtime.physics.owners.get(rigid.collider(0)) : undefined;
    if (owner instanceof Piece && owner.isLoose) return undefined;
    if (this.boxes.get(rigid)?.colliders !== colliders) {
      const ends = boxOfColliders(rigid);
      const box = ends && {
        center: times(add(ends.min, ends.max), 0.5),
        half: times(subtract(ends.max, ends.min), 0.5),
      };
      this.boxes.set(rigid, { colliders, box });
    }
    return this.boxes.get(rigid)?.box;
  }

  private test({ row, rigid, box, units }: Watch, seconds: number): void {
    const { approach } = row.plan;
    if (!approach || !row.canBreak || !rigid.isValid() || !rigid.isEnabled()) return;
    const [velocity, pose] = [rigid.linvel(), poseOf(rigid)];
    if (length(velocity) <= approach.speed) return;
    const mover = oriented({ position: toWorld(pose, box.center), rotation: pose.rotation }, box.half);
    const travel = times(velocity, seconds);
    const reach = length(box.half) + approach.distance + length(travel);
    for (const unit of units) {
      if (row.isBroken(unit) || row.layout.distanceTo(unit, mover.center) > reach) continue;
      if (!sweepsInto(mover, travel, oriented(row.layout.boxes[unit], row.layout.half), approach.distance)) continue;
      const share = rigid.isDynamic() ? 1 / (1 + row.unitMass / rigid.mass()) : 1;
      const instigator = this.runtime.physics.owners.get(rigid.collider(0))?.entity;
      row.system.queueHarm(row, unit, Infinity, { instigator, velocity: times(velocity, share) });
    }
  }
}

interface Oriented extends Box {
  axes: Vec3[];
}

function oriented({ position, rotation }: Pose, half: Vec3): Oriented {
  return { center: position, half, axes: AXES.map((axis) => rotate(rotation, axis)) };
}

function widthAlong({ half, axes: [x, y, z] }: Oriented, axis: Vec3): number {
  return dot(half, vec(Math.abs(dot(x, axis)), Math.abs(dot(y, axis)), Math.abs(dot(z, axis))));
}

/** Whether, at some point of its `travel`, no face of either box has the other more than `gap` away. */
function sweepsInto(mover: Oriented, travel: Vec3, still: Oriented, gap: number): boolean {
  let [first, last] = [0, 1];
  const between = subtract(still.center, mover.center);
  for (const axis of [...mover.axes, ...still.axes]) {
    const room = widthAlong(mover, axis) + widthAlong(still, axis) + gap;
    const [apart, closing] = [dot(between, axis), dot(travel, axis)];
    if (closing === 0) {
      if (Math.abs(apart) > room) return false;
      continue;
    }
    const [a, b] = [(apart - room) / closing, (apart + room) / closing];
    first = Math.max(first, Math.min(a, b));
    last = Math.min(last, Math.max(a, b));
  }
  return first <= last;
}
