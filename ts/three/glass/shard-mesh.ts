import { Color, DoubleSide, MathUtils, MeshStandardMaterial, type Object3D, Quaternion, Vector3 } from 'three';
import * as row from '../../debris/particles/pool.js';
import type { Point } from '../../glass/polygon.js';
import { type Emitter, type Shards, TAGS } from '../../glass/shards.js';
import { StreamMesh } from '../stream-mesh.js';

// V8 folds a module's own constants into a loop, but not those that it imports.
const {
  AGE,
  ANGLE,
  COLOR,
  LANDED_AT,
  LIFETIME,
  PLANES,
  presenceOf,
  RESTING,
  ROW,
  SEED,
  SPIN,
  STATE,
  TAG,
  VELOCITY,
  X,
} = row;

/** Seconds in which a shard that has landed falls flat. */
const SETTLING = 0.12;
/** Its face, and the two triangles of its rim, for each corner. */
const VERTICES_PER_CORNER = 9;
/** In how many seconds a shard wastes away, and to about what radius. */
const WASTING = { tempered: { seconds: 0.4, left: 0.06 }, laminated: { seconds: 0.1, left: 0.2 } };
/** Seconds after its landing by which a shard has stopped changing its shape. */
const STILL = Math.max(SETTLING, WASTING.tempered.seconds, WASTING.laminated.seconds);
const RIM = 0.007;
const RIM_GAIN = 1.9;
/**
 * The vertices that a corner gives, counted from the first of its edge, so those below 0 are of the edge before. Three
 * lie on it, the next lie inside the rim, and the last is the middle.
 */
const USES = Int8Array.of(4, -4, -2, 1, 3, 6, -7, -1, 0);
const RIM_USES = 3;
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
  /** For each shard in turn: a mark of it and of where it was written, if it lay still. */
  private marks: number[] = [];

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
    const arrays = this.stream.begin(VERTICES_PER_CORNER * corners);
    if (arrays !== this.arrays) this.marks = [];
    this.arrays = arrays;
    this.marks.length = Math.min(this.marks.length, count);
    this.vertex = 0;
    let hex = -1;
    let index = 0;
    for (let at = start; at < end; at += ROW) {
      if (rows[at + LIFETIME] === 0) continue;
      const emitter = shards.emitterAt(at);
      const shape = emitter.shapes[rows[at + TAG] % TAGS];
      const presence = presenceOf(rows, at);
      const isStill = rows[at + STATE] === RESTING && presence === 1 && rows[at + AGE] > rows[at + LANDED_AT] + STILL;
      const mark = isStill ? this.vertex + rows[at + SEED] + Math.PI * rows[at + X + 1] : Number.NaN;
      const isWritten = mark === this.marks[index];
      this.marks[index++] = mark;
      if (isWritten) {
        this.vertex += VERTICES_PER_CORNER * shape.length;
        continue;
      }
      place(rows, at, emitter, lag);
      if (rows[at + COLOR] !== hex) color.setHex(rows[at + COLOR]);
      hex = rows[at + COLOR];
      const scale = scaleOf(rows, at, emitter, shape);
      across.multiplyScalar(scale);
      up.multiplyScalar(scale);
      this.write(shape, presence, FACE_OPACITY * (0.6 + rows[at + SEED] + 0.8 * (1 - scale)));
    }
    this.stream.end(this.vertex);
  }

  private write(shape: readonly Point[], presence: number, clearness: number): void {
    const { position: positions, normal: normals, color: colors } = this.arrays;
    const { x, y, z } = center;
    const { x: nx, y: ny, z: nz } = normal;
    const { r, g, b } = color;
    const face = clearness * presence;
    const rim = RIM_OPACITY * presence;
    const first = this.vertex;
    const count = VERTICES_PER_CORNER * shape.length;
    for (let index = 0; index < shape.length; index++) {
      const corner = shape[index];
      const dx = across.x * corner[0] + up.x * corner[1];
      const dy = across.y * corner[0] + up.y * corner[1];
      const dz = across.z * corner[0] + up.z * corner[1];
      const inset = insetOf(corner);
      for (let use = 0; use < VERTICES_PER_CORNER; use++) {
        const share = use < RIM_USES ? 1 : use < VERTICES_PER_CORNER - 1 ? inset : 0;
        const offset = VERTICES_PER_CORNER * index + USES[use];
        const vertex = first + (offset < 0 ? offset + count : offset);
        const at = 3 * vertex;
        positions[at] = x + dx * share;
        positions[at + 1] = y + dy * share;
        positions[at + 2] = z + dz * share;
        // A slight dome makes reflections slide across it.
        normals[at] = nx + 0.5 * dx * share;
        normals[at + 1] = ny + 0.5 * dy * share;
        normals[at + 2] = nz + 0.5 * dz * share;
        const to = 4 * vertex;
        const gain = use < RIM_USES ? RIM_GAIN : 1;
        colors[to] = r * gain;
        colors[to + 1] = g * gain;
        colors[to + 2] = b * gain;
        colors[to + 3] = use < RIM_USES ? rim : face;
      }
    }
    this.vertex += count;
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
