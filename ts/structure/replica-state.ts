// What a client is told of an instance: its checkpoint with no poses, and which body carries each loose island.
import { Reader, Writer } from '../base/bytes.js';
import { readRotation } from '../base/check.js';
import { identityPose, invert, type Pose, toLocal } from '../base/pose.js';
import { add, multiply, subtract, type Vec3, vec, ZERO } from '../base/vector.js';
import { withCuts } from '../kernel/fork.js';
import { typeOf } from './checkpoints.js';
import type { Instance } from './instance.js';
import type { Island } from './island.js';
import { followCuts } from './live/growth.js';
import type { Piece } from './piece.js';

export const CAUSES = ['budget', 'lifetime', 'damage', 'retired'] as const;

export interface Carrier {
  readonly key: number;
  /** One of the island's. */
  readonly leaf: number;
  /** From the instance's space to the body's. Undefined for the body that the instance began with. */
  readonly offset: Pose | undefined;
}

export interface ReplicaState {
  readonly hash: string;
  /** Why chunks last left the world. */
  readonly cause: (typeof CAUSES)[number];
  readonly checkpoint: Uint8Array;
  readonly carriers: readonly Carrier[];
}

/** Steps in a meter, for a body's origin. */
const GRAIN = 2048;
const [ORIGINAL, UPRIGHT, TURNED] = [0, 1, 2];

/** One piece of each island that does not stand. */
export function carried(instance: Instance): Piece[] {
  const firsts = new Map<Island, Piece>();
  for (const piece of instance.pieces) if (!piece.island.isStanding) firsts.set(piece.island, piece);
  return [...firsts.values()].sort((a, b) => a.island.birth - b.island.birth);
}

/** Origins are told from here, because a lone chunk's is its centroid. */
const centroidOf = ({ asset, plan }: Instance, leaf: number, out = vec()): Vec3 =>
  multiply(asset.leaf(leaf).centroid, plan.scale, out);

const [origin, centroid] = [vec(), vec()];

export function writeState(instance: Instance): Uint8Array {
  const { graph } = instance.system;
  const checkpoint = graph.checkpoint(instance, { bodyType: typeOf(instance), home: identityPose(), placements: [] });
  const writer = new Writer()
    .text(graph.hash(instance))
    .whole(CAUSES.indexOf(instance.lastCause))
    .bytes(withCuts(instance.asset, checkpoint, false));
  let lastKey = 0;
  for (const piece of carried(instance)) {
    writeCarrier(writer, piece, piece.island.birth - lastKey);
    lastKey = piece.island.birth;
  }
  return writer.take();
}

function writeCarrier(writer: Writer, { entity, leaves, body, offset }: Piece, keyStep: number): void {
  const { rotation } = offset;
  const form = body === entity.body ? ORIGINAL : Math.abs(rotation.w) > 1 - 1e-10 ? UPRIGHT : TURNED;
  writer.whole(3 * keyStep + form).whole(leaves[0]);
  if (form === ORIGINAL) return;
  const { x, y, z } = subtract(toLocal(offset, ZERO, origin), centroidOf(entity, leaves[0], centroid), origin);
  writer.signed(Math.round(x * GRAIN));
  writer.signed(Math.round(y * GRAIN));
  writer.signed(Math.round(z * GRAIN));
  if (form === TURNED) writer.floats([-rotation.x, -rotation.y, -rotation.z, rotation.w]);
}

/** Makes the cuts that the bytes tell of, and throws unless the rest is sound and fits. */
export function readState(instance: Instance, bytes: Uint8Array): ReplicaState {
  const reader = new Reader(bytes);
  const [hash, cause, checkpoint] = [reader.text(), CAUSES[reader.whole(CAUSES.length)], reader.bytes()];
  instance.system.graph.checkCheckpoint(instance, typeOf(instance), followCuts(instance, checkpoint));
  const carriers: Carrier[] = [];
  for (let key = 0; reader.left > 0; ) {
    const [head, leaf] = [reader.whole(), reader.whole(instance.pieceOf.length)];
    key += Math.floor(head / 3);
    carriers.push({
      key,
      leaf,
      offset: head % 3 === ORIGINAL ? undefined : readOffset(reader, instance, leaf, head % 3),
    });
  }
  return { hash, cause, checkpoint, carriers };
}

function readOffset(reader: Reader, instance: Instance, leaf: number, form: number): Pose {
  const position = add(centroidOf(instance, leaf), vec(...[0, 0, 0].map(() => reader.signed() / GRAIN)));
  return invert({
    position,
    rotation: form === TURNED ? readRotation('offset', reader.floats(4)) : identityPose().rotation,
  });
}
