// A shape's committed state as bytes, for saves and for clients. See docs/save-formats.md.
import { SpallError } from '../base/error.js';
import { copyPose, type Pose } from '../base/pose.js';
import { copy, distance, type Vec3, vecAt } from '../base/vector.js';
import { readState, type StoredState, writeState } from '../kernel/voxel/state.js';
import { Body, Drift } from '../physics/body.js';
import { MAIN, Piece } from './piece.js';
import type { Shape } from './shape.js';

/** A piece's numbers are its key and its origin, and then perhaps its pose, its velocities and whether it sleeps. */
const [WITHOUT_MOTION, WITH_MOTION] = [4, 21];
const MAX_KEY = 2 ** 31;

const flat = ({ x, y, z }: Vec3): number[] => [x, y, z];

export function writeShape(shape: Shape, withMotion: boolean): Uint8Array {
  const pieces = (withMotion ? shape.current() : [...shape.live.values()]).map((piece) => {
    const { key, origin, body, grid } = piece;
    const moves = withMotion && body.type !== 'fixed' && !body.isLent;
    return {
      grid,
      numbers: [key, ...flat(origin), ...(moves ? motionOf(body, shape.runtime.physics.isAsleep(body)) : [])],
    };
  });
  return writeState(shape.original, { numbers: [shape.damage.nextKey, Number(shape.damage.hasBroken)], pieces });
}

function motionOf(body: Body, isAsleep: boolean): number[] {
  const { position, rotation } = body.pose;
  const { linear, angular, center } = body.readDrift();
  const vectors = [position, linear, angular, center, rotation];
  return [...vectors.flatMap(flat), rotation.w, Number(isAsleep)];
}

/** Throws unless the bytes are sound and fit. Give what it returns to `applyState` or `dropState`. */
export function checkState(shape: Shape, bytes: Uint8Array): StoredState {
  const state = readState(shape.original, bytes);
  const [nextKey] = state.numbers;
  let last = -1;
  const isSound = ({ numbers, grid }: StoredState['pieces'][number]): boolean => {
    const [key] = numbers;
    const rises = Number.isInteger(key) && key > last && key < nextKey;
    last = key;
    const isOrigin = numbers.slice(1, 4).every((value) => value >= 0 && value <= 4096);
    const turns = numbers.length === WITH_MOTION && Math.abs(Math.hypot(...numbers.slice(16, 20)) - 1) < 0.01;
    return rises && isOrigin && (turns || numbers.length === WITHOUT_MOTION) && (key === MAIN || grid.count > 0);
  };
  const isCounted = state.numbers.length === 2 && Number.isInteger(nextKey) && nextKey > MAIN && nextKey < MAX_KEY;
  if (isCounted && state.pieces.every(isSound)) return state;
  dropState(state);
  throw new SpallError('file/malformed', 'The voxel save is malformed, in its pieces.');
}

export function dropState({ pieces }: StoredState): void {
  for (const { grid } of pieces) grid.free();
}

/** From any state. A piece that is in both keeps its body, and only its tiles that differ are rebuilt. */
export function applyState(shape: Shape, { numbers: [nextKey, hasBroken], pieces }: StoredState): void {
  const { live, damage, runtime } = shape;
  const pose = live.get(MAIN)?.pose() ?? shape.home;
  const origins = new Map(pieces.map(({ numbers }) => [numbers[0], vecAt(numbers, 1)]));
  for (const piece of live.values()) {
    const origin = origins.get(piece.key);
    if (!origin || (piece.isLoose && distance(origin, piece.origin) > 0)) shape.drop(piece);
  }
  for (const { numbers, grid } of pieces) {
    const [key] = numbers;
    let piece = live.get(key);
    if (piece) {
      piece.grid.replace(grid);
      piece.forget();
      // To the end of both, which keeps them in the order of age.
      live.delete(key);
      runtime.debris.remove(piece);
      shape.place(piece);
    } else if (key !== MAIN) piece = shape.placeLoose(key, grid, vecAt(numbers, 1), pose);
    else if (typeof shape.plan.body === 'string') {
      piece = shape.place(new Piece(shape, MAIN, grid, new Body(shape.plan.body, shape.home), shape.offset));
    } else grid.free();
    if (piece && numbers.length === WITH_MOTION) move(piece.body, numbers, runtime.physics.step);
  }
  damage.nextKey = nextKey;
  damage.hasBroken = hasBroken === 1;
  damage.noteRestore();
}

function move(body: Body, numbers: readonly number[], step: number): void {
  if (body.type === 'fixed' || body.isLent) return;
  const [position, linear, angular, center, turn] = [4, 7, 10, 13, 16].map((at) => vecAt(numbers, at));
  const pose: Pose = copyPose({ position, rotation: { ...turn, w: numbers[19] } });
  const drift = new Drift();
  copy(linear, drift.linear);
  copy(angular, drift.angular);
  drift.center = center;
  drift.gravityScale = body.live?.gravityScale() ?? 1;
  drift.isAsleep = numbers[20] === 1;
  body.teleport(pose, drift, step);
}
