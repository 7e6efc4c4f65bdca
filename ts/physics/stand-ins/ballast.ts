// A disabled collider weighs nothing, so a stand-in must carry its mass. Rapier tells neither a collider's center of
// mass and inertia nor what the game added to the body itself. They are worked out from what the body comes to.
import { compose, copyPose, rotate } from '../../base/pose.js';
import { AXES, add, copy, dot, type Quat, subtract, times, type Vec3, vec, ZERO } from '../../base/vector.js';
import type { FullBody, FullCollider } from './rapier.js';

export interface MassProperties {
  mass: number;
  center: Vec3;
  inertia: Vec3;
  frame: Quat;
}

/** Rapier's rounding, as a share of the whole. */
const ROUNDING = 1e-5;

export function weigh(rigid: FullBody): MassProperties {
  rigid.recomputeMassPropertiesFromColliders();
  const { position, rotation } = copyPose({ position: rigid.localCom(), rotation: rigid.principalInertiaLocalFrame() });
  return { mass: rigid.mass(), center: position, inertia: copy(rigid.principalInertia()), frame: rotation };
}

export function load(carrier: FullCollider, { mass, center, inertia, frame }: MassProperties): void {
  carrier.setMassProperties(mass, center, inertia, frame);
}

/**
 * Loads `carrier` so that the body comes to `whole` again, and returns that load.
 * `missing` is the mass of the disabled colliders, and `present` that of the body's others.
 */
export function balance(
  rigid: FullBody,
  carrier: FullCollider,
  whole: MassProperties,
  missing: number,
  present: number,
): MassProperties {
  // Even where the colliders had no mass, Rapier may have taken the inertia from their shapes.
  const mass = Math.max(missing, 1e-7 * whole.mass);
  const goal = momentsOf(whole, whole.center);
  const attempt = (ballast: MassProperties) => {
    load(carrier, ballast);
    const short = momentsOf(weigh(rigid), whole.center).map((moment, at) => goal[at] - moment);
    return { ballast, short, miss: Math.hypot(...short) };
  };
  const first = attempt({ ...whole, mass, inertia: times(whole.inertia, mass / whole.mass || 0) });
  if (!(first.miss > ROUNDING * Math.hypot(whole.mass, ...goal))) return first.ballast;

  // `setAdditionalMassProperties` adds to the colliders' moments, and `setAdditionalMass` scales them.
  const tried = momentsOf(first.ballast, whole.center);
  const attempts = [1, whole.mass / (mass + present)].map((scale) => {
    const moments = tried.map((moment, at) => moment + first.short[at] / scale);
    return attempt(fromMoments(mass, moments, whole.center));
  });
  const { ballast } = attempts.reduce((best, other) => (other.miss < best.miss ? other : best), first);
  load(carrier, ballast);
  return ballast;
}

/** About `origin`: the first moment, and then the nine entries of the inertia tensor. Those of parts add up. */
function momentsOf({ mass, center, inertia, frame }: MassProperties, origin: Vec3): number[] {
  const arm = subtract(center, origin);
  const [x, y, z] = AXES.map((axis) => rotate(frame, axis));
  const entry = (u: Vec3, v: Vec3): number =>
    inertia.x * dot(x, u) * dot(x, v) +
    inertia.y * dot(y, u) * dot(y, v) +
    inertia.z * dot(z, u) * dot(z, v) +
    mass * (dot(arm, arm) * dot(u, v) - dot(arm, u) * dot(arm, v));
  return [...AXES.map((axis) => mass * dot(arm, axis)), ...AXES.flatMap((u) => AXES.map((v) => entry(u, v)))];
}

/** The tangent of half the angle. */
function halved(tangent: number): number {
  return tangent / (1 + Math.sqrt(1 + tangent * tangent));
}

function fromMoments(mass: number, moments: number[], origin: Vec3): MassProperties {
  const center = add(origin, times(vec(...moments), 1 / mass));
  let frame = { x: 0, y: 0, z: 0, w: 1 };
  const ofPoint = momentsOf({ mass, center, inertia: ZERO, frame }, origin);
  const rows = [3, 6, 9].map((row) => vec(...[0, 1, 2].map((at) => moments[row + at] - ofPoint[row + at])));
  const entry = (i: number, j: number): number => {
    const [u, v] = [rotate(frame, AXES[i % 3]), rotate(frame, AXES[j % 3])];
    return dot(u, vec(...rows.map((row) => dot(row, v))));
  };
  // Jacobi's method: a turn about each axis in turn clears the entry between the other two.
  for (let i = 0; i < 18; i++) {
    const [across, apart] = [2 * entry(i + 1, i + 2), entry(i + 1, i + 1) - entry(i + 2, i + 2)];
    // The quaternion's angle is a quarter of that whose tangent is `across / apart`. Roots give the same bits in every engine.
    const tangent = halved(
      (Math.sign(apart || 1) * across) / (Math.abs(apart) + Math.sqrt(across * across + apart * apart)) || 0,
    );
    const cosine = 1 / Math.sqrt(1 + tangent * tangent);
    const { x, y, z } = times(AXES[i % 3], tangent * cosine);
    const rotation = { x, y, z, w: cosine };
    frame = compose({ position: ZERO, rotation: frame }, { position: ZERO, rotation }).rotation;
  }
  return { mass, center, frame, inertia: vec(...[0, 1, 2].map((i) => Math.max(0, entry(i, i)))) };
}
