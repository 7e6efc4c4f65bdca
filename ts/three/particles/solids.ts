import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  type Object3D,
  OctahedronGeometry,
  StreamDrawUsage,
  Vector4,
} from 'three';
import { seededRandom } from '../../base/random.js';
import type { ParticlePool } from '../../debris/particles/pool.js';
import * as row from '../../debris/particles/pool.js';
import { freeMesh } from '../free-mesh.js';
import { asEffect, upload } from '../stream-mesh.js';

// V8 folds a module's own constants into a loop, but not those that it imports.
const { AGE, ANGLE, COLOR, FADE, IN_RANGE, LIFETIME, RESTING, ROW, SEED, SIZE, SPIN, STATE, VELOCITY, X } = row;

const KINDS = 64;
const TURNS = 512;
/** One that covers less than this share of the picture's height, about three pixels, turns once in this many frames. */
const [SPECK_SHARE, SPECK_FRAMES] = [0.0028, 8];
const toClip = new Matrix4();

let chip: BufferGeometry | undefined;

/** Each mesh has buffers of its own, over the same arrays. */
function shareChip(): BufferGeometry {
  chip ??= createChip();
  const geometry = new BufferGeometry();
  for (const name of ['position', 'normal'])
    geometry.setAttribute(name, new BufferAttribute(chip.attributes[name].array, 3));
  return geometry;
}

/** An octahedron knocked out of shape, about 1 across. */
function createChip(): BufferGeometry {
  const geometry = new OctahedronGeometry(0.62);
  const { array } = geometry.attributes.position;
  for (let at = 0; at < array.length; at += 3) {
    const [x, y, z] = [array[at], array[at + 1], array[at + 2]];
    array[at] += 0.55 * Math.max(y, 0) - 0.3 * Math.abs(z);
    array[at + 1] += 0.45 * Math.min(z, 0) + 0.3 * Math.abs(x);
    array[at + 2] += 0.5 * Math.max(x, 0) + 0.35 * Math.min(y, 0);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** For each kind of particle: its axis of spin, its proportions and its shade. */
function createKinds(): Float32Array {
  const random = seededRandom(7);
  const kinds = Array.from({ length: KINDS }, () => {
    const axis = [random() - 0.5, random() - 0.5, random() - 0.5];
    const unit = axis.map((part) => part / Math.hypot(...axis));
    return [...unit, 0.9 + 0.5 * random(), 0.55 + 0.4 * random(), 0.7 + 0.4 * random(), 0.6 + 0.55 * random()];
  });
  return Float32Array.from(kinds.flat());
}

/** Draws all chips and crumbs as one instanced mesh. */
export class Solids {
  private mesh: InstancedMesh | undefined;
  private readonly material = new MeshStandardMaterial({ name: 'particles', roughness: 0.75 });
  private readonly kinds = createKinds();
  private readonly sines = Float32Array.from({ length: TURNS }, (_, turn) => Math.sin((2 * Math.PI * turn) / TURNS));
  private readonly color = new Color();
  /** Marks the particle that each instance was last written for. It is negative if that lay still. */
  private holders = new Float32Array(0);
  /** The row and the instance of each particle that needs its color. */
  private fresh = new Int32Array(0);
  /** Gives the size of a speck at a point, as a plane gives a distance. */
  private readonly speck = new Vector4();
  private frame = 0;

  constructor(private readonly parent: Object3D) {}

  /** `lag` is how many seconds before the last step they are drawn. */
  draw(chips: ParticlePool, crumbs: ParticlePool, camera: Camera, lag: number): void {
    const count = chips.count + crumbs.count;
    if (count === 0) {
      this.clear();
      return;
    }
    const mesh =
      this.mesh && this.mesh.instanceMatrix.count >= count ? this.mesh : this.grow(Math.ceil(1.5 * count) + 64);
    this.frame++;
    const { projectionMatrix, matrixWorldInverse } = camera;
    const { elements } = toClip.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.speck.set(elements[3], elements[7], elements[11], elements[15]);
    this.speck.multiplyScalar((2 * SPECK_SHARE) / projectionMatrix.elements[5]);
    this.write(mesh, chips, 0, lag);
    this.write(mesh, crumbs, chips.count, lag);
    mesh.count = count;
    upload(mesh.instanceMatrix, count);
    upload(mesh.instanceColor as InstancedBufferAttribute, count);
  }

  private write(mesh: InstancedMesh, pool: ParticlePool, first: number, lag: number): void {
    const { color, kinds, fresh } = this;
    const { rows } = pool;
    const colors = mesh.instanceColor?.array as Float32Array;
    let hex = -1;
    const end = this.place(mesh.instanceMatrix.array as Float32Array, pool, first, lag);
    for (let next = 0; next < end; next += 2) {
      const at = fresh[next];
      const to = 3 * fresh[next + 1];
      if (rows[at + COLOR] !== hex) {
        hex = rows[at + COLOR];
        color.setHex(hex);
      }
      const shade = kinds[7 * ((rows[at + SEED] * KINDS) | 0) + 6];
      colors[to] = color.r * shade;
      colors[to + 1] = color.g * shade;
      colors[to + 2] = color.b * shade;
    }
  }

  /** Writes the matrices, and returns how much of `fresh` it has filled. A loop that calls nothing is far faster. */
  private place(
    matrices: Float32Array,
    { rows, start, end, count, ended }: ParticlePool,
    first: number,
    lag: number,
  ): number {
    const { kinds, sines, holders, fresh, frame } = this;
    const { x: speckX, y: speckY, z: speckZ, w: speckW } = this.speck;
    let filled = 0;
    // In a ring, so that at the cap a new particle takes the place of the oldest, and the rest keep theirs.
    let index = (first + (ended % count) - 1) | 0;
    for (let next = start; next < end; next += ROW) {
      const at = next & IN_RANGE;
      if (rows[at + LIFETIME] === 0) continue;
      if (++index === first + count) index = first;
      const seed = rows[at + SEED];
      const rests = rows[at + STATE] === RESTING;
      const mark = rests ? Math.fround(-seed - Math.abs(rows[at + X + 1])) : seed;
      const isKnown = holders[index] === mark;
      const to = (index << 4) & IN_RANGE;
      if (!(isKnown && rests)) {
        matrices[to + 12] = rows[at + X] - rows[at + VELOCITY] * lag;
        matrices[to + 13] = rows[at + X + 1] - rows[at + VELOCITY + 1] * lag;
        matrices[to + 14] = rows[at + X + 2] - rows[at + VELOCITY + 2] * lag;
      }
      // They are too small for the eye to tell that each turns and shrinks only in some frames.
      const beat = (index >> 4) + frame;
      if (isKnown && beat & 1) continue;
      if (isKnown && beat & (SPECK_FRAMES - 1)) {
        const speck = speckX * rows[at + X] + speckY * rows[at + X + 1] + speckZ * rows[at + X + 2] + speckW;
        if (rows[at + SIZE] < Math.abs(speck)) continue;
      }
      const left = rows[at + LIFETIME] - rows[at + AGE];
      const presence = left >= rows[at + FADE] ? 1 : left / rows[at + FADE];
      if (isKnown && rests && presence === 1) continue;
      holders[index] = mark;
      const kind = 7 * ((seed * KINDS) | 0);
      const turn = ((rows[at + ANGLE] - rows[at + SPIN] * lag) * (TURNS / (2 * Math.PI))) | 0;
      const sin = sines[turn & (TURNS - 1)];
      const cos = sines[(turn + TURNS / 4) & (TURNS - 1)];
      const rest = 1 - cos;
      const x = kinds[kind];
      const y = kinds[kind + 1];
      const z = kinds[kind + 2];
      const size = rows[at + SIZE] * presence;
      const wide = size * kinds[kind + 3];
      const high = size * kinds[kind + 4];
      const deep = size * kinds[kind + 5];
      matrices[to] = wide * (rest * x * x + cos);
      matrices[to + 1] = wide * (rest * x * y + sin * z);
      matrices[to + 2] = wide * (rest * x * z - sin * y);
      matrices[to + 4] = high * (rest * x * y - sin * z);
      matrices[to + 5] = high * (rest * y * y + cos);
      matrices[to + 6] = high * (rest * y * z + sin * x);
      matrices[to + 8] = deep * (rest * x * z + sin * y);
      matrices[to + 9] = deep * (rest * y * z - sin * x);
      matrices[to + 10] = deep * (rest * z * z + cos);
      if (isKnown) continue;
      fresh[filled++] = at;
      fresh[filled++] = index;
    }
    return filled;
  }

  private grow(capacity: number): InstancedMesh {
    this.clear();
    const mesh = asEffect(new InstancedMesh(shareChip(), this.material, 0), 'particles');
    this.holders = new Float32Array(capacity).fill(1);
    this.fresh = new Int32Array(2 * capacity);
    const matrices = new Float32Array(16 * capacity);
    for (let at = 15; at < matrices.length; at += 16) matrices[at] = 1;
    mesh.instanceMatrix = new InstancedBufferAttribute(matrices, 16).setUsage(StreamDrawUsage);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3).setUsage(StreamDrawUsage);
    this.mesh = Object.assign(mesh, { castShadow: true, receiveShadow: true });
    this.parent.add(mesh);
    return mesh;
  }

  private clear(): void {
    freeMesh(this.mesh);
    this.mesh = undefined;
  }

  dispose(): void {
    this.clear();
    this.material.dispose();
  }
}
