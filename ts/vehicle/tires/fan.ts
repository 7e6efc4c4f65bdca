// The ground as one wheel sees it. Each ray of a fan gives a point and a slope, and where two slopes meet between
// their rays there is a corner, so a few rays find the edge of a curb exactly.
import { addScaled, copy, distance, dot, times, type Vec3, vec } from '../../base/vector.js';
import { castAtGround, type RayFilter } from '../../physics/ground.js';
import type { World } from '../../physics/rapier.js';

/** The profile has this many distances, evenly spread over `FAN_ANGLE` to each side of straight down. */
export const PROFILE_SIZE = 32;
export const FAN_ANGLE = 1.25;
/** In radii. Ground that is farther does nothing to a tire. */
export const FAR = 1.6;
/** The rays' angles, at each level of detail. */
const FANS = [[-1.05, -0.7, -0.35, 0, 0.35, 0.7, 1.05], [-0.7, 0, 0.7], [0]];
/** On flat ground these are enough, since whatever comes under the wheel must cross an outer ray first. */
const FLAT_FANS = [[-1.05, 0, 1.05], [-0.7, 0.7], [0]];
const SIMPLE_LEVEL = 2;
/** In radii. */
const RAY_RANGE = 2.8;
const LEAST_STEP = 0.02;
/** A stone may hide between rays, so the whole fan is kept for this far after one was seen. */
const ROUGH_STRETCH = 1.5;

const ANGLES = Array.from({ length: PROFILE_SIZE }, (_, at) => FAN_ANGLE * ((2 * at) / (PROFILE_SIZE - 1) - 1));
export const COSINES = ANGLES.map(Math.cos);
const SINES = ANGLES.map(Math.sin);

/** A wheel in the world. The directions are of length 1 and square to each other. */
export interface WheelFrame {
  readonly hub: Vec3;
  readonly down: Vec3;
  readonly ahead: Vec3;
  readonly axle: Vec3;
}

/** A line in the wheel's plane, where x is ahead and y is down, in radii. */
class Line {
  /** Of the ray that looked for it. */
  angle = 0;
  isFound = false;
  x = 0;
  y = 0;
  /** Toward the hub's side, of any length. */
  normalX = 0;
  normalY = 0;

  set(x: number, y: number, normalX: number, normalY: number): this {
    this.isFound = true;
    this.x = x;
    this.y = y;
    this.normalX = normalX;
    this.normalY = normalY;
    return this;
  }

  /** Positive if the other's point is on the hub's side of this line. */
  sideOf(other: Line): number {
    return (other.x - this.x) * this.normalX + (other.y - this.y) * this.normalY;
  }

  /** From the hub, along one of the profile's directions. */
  distance(at: number): number {
    const approach = SINES[at] * this.normalX + COSINES[at] * this.normalY;
    if (!this.isFound || approach > -1e-6) return FAR;
    return Math.min(FAR, (this.x * this.normalX + this.y * this.normalY) / approach);
  }

  /** Where no ray has been. A steep face is taken to end at its point, as a curb's would, and not to be a wall. */
  beyond(at: number): number {
    const isSteep = Math.abs(this.normalX) > Math.abs(this.normalY);
    return isSteep ? Math.min(FAR, Math.max(this.distance(at), this.y / COSINES[at])) : this.distance(at);
  }
}

const lines = Array.from({ length: 2 * FANS[0].length }, () => new Line());
const chord = new Line();
const ray = { origin: vec(), dir: vec() };

export class Fan {
  /** From the hub to the ground, in radii. */
  readonly profile = new Float32Array(PROFILE_SIZE).fill(FAR);
  /** How much farther the ground is for each meter along the axle. */
  tilt = 0;
  /** For drawing: the angle of each ray of the last sweep, and how far it went in radii, or 0 if it met nothing. */
  readonly rays = new Float32Array(2 * lines.length);
  rayCount = 0;
  private isFlat = false;
  /** Where the hub was when a ray last found anything but flat ground. */
  private readonly roughAt = vec(Number.POSITIVE_INFINITY);

  constructor(
    private readonly world: World,
    private readonly filter: RayFilter,
    private readonly frame: WheelFrame,
    private readonly radius: number,
  ) {}

  /** Returns how many rays it cast. */
  cast(level: number): number {
    let rays = 0;
    const { hub } = this.frame;
    const wasFlat = this.isFlat && distance(hub, this.roughAt) > ROUGH_STRETCH * this.radius;
    if (wasFlat) rays = this.sweep(FLAT_FANS[level], level, false);
    if (!wasFlat || !this.isFlat) rays += this.sweep(FANS[level], level, level === 0);
    if (!this.isFlat) copy(hub, this.roughAt);
    return rays;
  }

  private sweep(angles: readonly number[], level: number, seeksFaces: boolean): number {
    let count = 0;
    this.tilt = 0;
    for (const angle of angles) {
      const line = this.probe(lines[count++], angle, level);
      if (!seeksFaces || count < 2 || !isStep(lines[count - 2], line)) continue;
      // One more ray, between the two, looks for the step's face.
      lines[count - 1] = this.probe(lines[count], (lines[count - 2].angle + angle) / 2, level);
      lines[count++] = line;
    }
    this.rayCount = count;
    for (let index = 0; index < count; index++) {
      const { angle, isFound, x, y } = lines[index];
      this.rays[2 * index] = angle;
      this.rays[2 * index + 1] = isFound ? Math.sqrt(x * x + y * y) : 0;
    }
    this.isFlat = true;
    for (let index = 1; index < count; index++) this.isFlat &&= isInLine(lines[0], lines[index]);
    if (this.isFlat) {
      for (let at = 0; at < PROFILE_SIZE; at++) this.profile[at] = lines[0].beyond(at);
      return count;
    }
    let next = 0;
    for (let at = 0; at < PROFILE_SIZE; at++) {
      while (next < count && lines[next].angle < ANGLES[at]) next++;
      this.profile[at] = between(lines[Math.max(0, next - 1)], lines[Math.min(next, count - 1)], at);
    }
    return count;
  }

  private probe(line: Line, angle: number, level: number): Line {
    const { frame, radius } = this;
    const sine = Math.sin(angle);
    const cosine = Math.cos(angle);
    ray.origin = frame.hub;
    addScaled(times(frame.down, cosine, ray.dir), frame.ahead, sine, ray.dir);
    const hit = castAtGround(this.world, ray, RAY_RANGE * radius, this.filter, level === SIMPLE_LEVEL);
    line.angle = angle;
    line.isFound = false;
    if (!hit) return line;
    const reach = hit.timeOfImpact / radius;
    const facing = dot(hit.normal, frame.down);
    if ((angle === 0 || this.tilt === 0) && facing < -0.7) this.tilt = -dot(hit.normal, frame.axle) / facing;
    return line.set(sine * reach, cosine * reach, dot(hit.normal, frame.ahead), facing);
  }
}

/** Two misses are in line too: the wheel is in the air. */
function isInLine(one: Line, other: Line): boolean {
  if (!one.isFound || !other.isFound) return one.isFound === other.isFound;
  return Math.abs(one.sideOf(other)) + Math.abs(other.sideOf(one)) < LEAST_STEP;
}

/** Whether one lies above the other, so that they meet in no corner between their rays. */
function isStep(one: Line, other: Line): boolean {
  return one.isFound && other.isFound && one.sideOf(other) * other.sideOf(one) < -(LEAST_STEP ** 2);
}

/** The distance to the ground, along a direction that lies between two rays. */
function between(one: Line, other: Line, at: number): number {
  if (one === other || !one.isFound || !other.isFound) return Math.min(one.beyond(at), other.beyond(at));
  // A step whose face no ray has met is taken for a slope.
  if (isStep(one, other)) return chord.set(one.x, one.y, other.y - one.y, one.x - other.x).distance(at);
  const isRidge = one.sideOf(other) + other.sideOf(one) < 0;
  return isRidge ? Math.max(one.distance(at), other.distance(at)) : Math.min(one.distance(at), other.distance(at));
}
