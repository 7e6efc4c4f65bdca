import { Color, DoubleSide, MathUtils, MeshStandardMaterial, type Object3D, Quaternion, Vector3 } from 'three';
import {
  AGE,
  ANGLE,
  COLOR,
  LANDED_AT,
  LIFETIME,
  PLANES,
  presenceOf,
  ROW,
  SEED,
  SPIN,
  TAG,
  VELOCITY,
  X,
} from '../../debris/particles/pool.js';
import type { Point } from '../../glass/polygon.js';
import { type Emitter, type Shards, TAGS } from '../../glass/shards.js';
import { StreamMesh } from '../stream-mesh.js';

/** Seconds in which a shard that has landed falls flat. */
const SETTLING = 0.12;
/** Its face, and the two triangles of its rim, for each corner. */
const VERTICES_PER_CORNER = 9;
/** In how many seconds a shard wastes away, and to about what radius. */
const WASTING = { tempered: { seconds: 0.4, left: 0.06 }, laminated: { seconds: 0.1, left: 0.2 } };
const RIM = 0.007;
const [FACE_OPACITY, RIM_OPACITY] = [0.26, 0.95];

const [center, across, up, normal, axis] = Array.from({ length: 5 }, () => new Vector3());
const [turn, flat] = [new Quaternion(), new Quaternion()];
const color = new Color();

type Arrays = Record<'position' | 'normal' | 'color', Float32Array>;

/** Draws the shards of all panes as one mesh. Each has its own shape, a clear face and a bright rim. */
export class ShardMesh {
  private readonly stream: StreamMesh<{ position: 3; normal: 3; color: 4 }>;
  private arrays!: Arrays;
  private vertex = 0;

  constructor(parent: Object3D) {
    const material = new MeshStandardMaterial({
      name: 'shards',
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      roughness: 0.12,
      metalness: 0.45,
    });
    this.stream = new StreamMesh(parent, 'shards', material, { position: 3, normal: 3, color: 4 });
  }

  draw(shards: Shards, lag: number): void {
    const { rows, start, end, count } = shards.pool;
    if (count === 0) {
      this.stream.clear();
      return;
    }
    let corners = 0;
    for (let at = start; at < end; at += ROW) {
      if (rows[at + LIFETIME] > 0) corners += shards.emitterAt(at).shapes[rows[at + TAG] % TAGS].length;
    }
    this.arrays = this.stream.begin(VERTICES_PER_CORNER * corners);
    this.vertex = 0;
    let hex = -1;
    for (let at = start; at < end; at += ROW) {
      if (rows[at + LIFETIME] === 0) continue;
      const emitter = shards.emitterAt(at);
      place(rows, at, emitter, lag);
      if (rows[at + COLOR] !== hex) color.setHex(rows[at + COLOR]);
      hex = rows[at + COLOR];
      const shape = emitter.shapes[rows[at + TAG] % TAGS];
      const scale = scaleOf(rows, at, emitter, shape);
      across.multiplyScalar(scale);
      up.multiplyScalar(scale);
      this.write(shape, presenceOf(rows, at), FACE_OPACITY * (0.6 + rows[at + SEED] + 0.8 * (1 - scale)));
    }
    this.stream.end(this.vertex);
  }

  private write(shape: readonly Point[], presence: number, clearness: number): void {
    const face = clearness * presence;
    const rim = RIM_OPACITY * presence;
    for (let index = 0; index < shape.length; index++) {
      const from = shape[index];
      const to = shape[(index + 1) % shape.length];
      const insideFrom = insetOf(from);
      const insideTo = insetOf(to);
      this.put(from, 0, face, 0);
      this.put(from, insideFrom, face, 0);
      this.put(to, insideTo, face, 0);
      this.put(from, insideFrom, face, 0);
      this.put(from, 1, rim, 1);
      this.put(to, 1, rim, 1);
      this.put(from, insideFrom, face, 0);
      this.put(to, 1, rim, 1);
      this.put(to, insideTo, face, 0);
    }
  }

  /** A vertex at `share` of the way to a corner. */
  private put(corner: Point, share: number, opacity: number, edge: number): void {
    const { arrays } = this;
    const u = corner[0] * share;
    const v = corner[1] * share;
    const at = 3 * this.vertex;
    arrays.position[at] = center.x + across.x * u + up.x * v;
    arrays.position[at + 1] = center.y + across.y * u + up.y * v;
    arrays.position[at + 2] = center.z + across.z * u + up.z * v;
    // A slight dome makes reflections slide across it.
    arrays.normal[at] = normal.x + 0.5 * (across.x * u + up.x * v);
    arrays.normal[at + 1] = normal.y + 0.5 * (across.y * u + up.y * v);
    arrays.normal[at + 2] = normal.z + 0.5 * (across.z * u + up.z * v);
    const gain = 1 + 0.9 * edge;
    const to = 4 * this.vertex++;
    arrays.color[to] = color.r * gain;
    arrays.color[to + 1] = color.g * gain;
    arrays.color[to + 2] = color.b * gain;
    arrays.color[to + 3] = opacity;
  }

  dispose(): void {
    this.stream.clear();
    this.stream.material.dispose();
  }
}

/** Tempered glass falls apart in the air, and a large piece of laminated glass loses its edges when it lands. */
function scaleOf(rows: Float32Array, at: number, { type }: Emitter, shape: readonly Point[]): number {
  let radius = 0;
  for (const corner of shape) radius = Math.max(radius, corner[0] ** 2 + corner[1] ** 2);
  const { seconds, left } = WASTING[type];
  const start = type === 'tempered' ? 0 : rows[at + LANDED_AT] || Infinity;
  const least = Math.min(1, (left * (0.5 + rows[at + SEED])) / Math.sqrt(radius));
  return least + (1 - least) * (1 - MathUtils.clamp((rows[at + AGE] - start) / seconds, 0, 1)) ** 2;
}

function insetOf(corner: Point): number {
  return Math.max(0.5, 1 - (2 * RIM) / Math.sqrt(corner[0] ** 2 + corner[1] ** 2));
}

/** Sets the center and the axes of a shard: it tumbles, and once it has landed it lies on the ground. */
function place(rows: Float32Array, at: number, { axes }: Emitter, lag: number): void {
  center.fromArray(rows, at + X).addScaledVector(axis.fromArray(rows, at + VELOCITY), -lag);
  const seed = 1000 * rows[at + SEED];
  axis.set(Math.sin(seed), Math.sin(2.3 * seed), Math.cos(seed)).normalize();
  turn.setFromAxisAngle(axis, rows[at + ANGLE] - rows[at + SPIN] * lag);
  const ground = axis.fromArray(rows, at + PLANES + 4);
  if (rows[at + LANDED_AT] > 0 && ground.y > 0) {
    normal.copy(axes[2]).applyQuaternion(turn);
    flat.setFromUnitVectors(normal, normal.dot(ground) < 0 ? ground.negate() : ground).multiply(turn);
    turn.slerp(flat, Math.min(1, (rows[at + AGE] - rows[at + LANDED_AT]) / SETTLING));
  }
  across.copy(axes[0]).applyQuaternion(turn);
  up.copy(axes[1]).applyQuaternion(turn);
  normal.copy(axes[2]).applyQuaternion(turn);
}
