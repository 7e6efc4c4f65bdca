import {
  type Camera,
  Color,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  MeshLambertMaterial,
  type Object3D,
  type Texture,
} from 'three';
import { seededRandom } from '../../base/random.js';
import type { ParticlePool } from '../../debris/particles/pool.js';
import * as row from '../../debris/particles/pool.js';
import { StreamMesh } from '../stream-mesh.js';

const { AGE, ANGLE, COLOR, LIFETIME, OPACITY, PLANES, presenceOf, ROW, SEED, SIZE, VELOCITY, X } = row;

const SIDE = 64;
const GROUND_GAP = 0.02;
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];

/** Smooth noise from 0 to 1, with this many cells across the texture. */
function noiseOf(cells: number): (u: number, v: number) => number {
  const values = Float32Array.from({ length: (cells + 1) ** 2 }, seededRandom(cells));
  return (u, v) => {
    const [column, row] = [Math.floor(u * cells), Math.floor(v * cells)];
    const across = MathUtils.smoothstep(u * cells, column, column + 1);
    const along = (at: number): number => MathUtils.lerp(values[at], values[at + 1], across);
    const at = row * (cells + 1) + column;
    return MathUtils.lerp(along(at), along(at + cells + 1), MathUtils.smoothstep(v * cells, row, row + 1));
  };
}

/** A ragged puff, with billows that are lighter than the creases between them. */
function paintPuff(): Uint8Array {
  const octaves = [4, 7, 13, 25].map(noiseOf);
  const pixels = new Uint8Array(4 * SIDE * SIDE);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [u, v] = [(at % SIDE) / SIDE, Math.floor(at / SIDE) / SIDE];
    const billow = octaves.reduce((sum, noise, octave) => sum + (noise(u, v) - 0.5) * 0.65 ** octave, 0);
    const inside = Math.max(0, 1 - 2.05 * Math.hypot(u - 0.5, v - 0.5));
    pixels.fill(255 * MathUtils.clamp(0.8 + 0.45 * billow, 0, 1), 4 * at, 4 * at + 3);
    pixels[4 * at + 3] = 255 * MathUtils.smoothstep(inside * (1 + 1.3 * billow), 0.03, 0.8);
  }
  return pixels;
}

let puff: Uint8Array | undefined;

function createPuff(): Texture {
  puff ??= paintPuff();
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true };
  return Object.assign(new DataTexture(puff, SIDE, SIDE), filters, { needsUpdate: true });
}

/** Slides a square's corners that are under the ground toward the eye. It looks the same, but the ground cuts no line through it. */
function keepAbove(rows: Float32Array, plane: number, position: Float32Array, first: number, eye: number[]): void {
  const x = rows[plane];
  const y = rows[plane + 1];
  const z = rows[plane + 2];
  const ground = rows[plane + 3] + GROUND_GAP;
  const viewer = x * eye[12] + y * eye[13] + z * eye[14] - ground;
  for (let at = first; viewer > 0 && at < first + 18; at += 3) {
    const corner = x * position[at] + y * position[at + 1] + z * position[at + 2] - ground;
    if (corner >= 0) continue;
    const share = corner / (corner - viewer);
    for (let axis = 0; axis < 3; axis++) position[at + axis] += share * (eye[12 + axis] - position[at + axis]);
  }
}

/** Draws all dust as one mesh of squares that face the camera, lit as if they were round. */
export class Dust {
  private readonly map = createPuff();
  private readonly stream: StreamMesh<{ position: 3; normal: 3; uv: 2; color: 4 }>;
  private readonly color = new Color();

  constructor(parent: Object3D) {
    const material = new MeshLambertMaterial({
      name: 'dust',
      map: this.map,
      vertexColors: true,
      transparent: true,
      depthWrite: false,
    });
    this.stream = new StreamMesh(parent, 'dust', material, { position: 3, normal: 3, uv: 2, color: 4 });
  }

  draw({ rows, start, end, count }: ParticlePool, camera: Camera, lag: number): void {
    if (count === 0) {
      if (this.stream.clear()) this.map.dispose();
      return;
    }
    const { position, normal, uv, color } = this.stream.begin(6 * count);
    const eye = camera.matrixWorld.elements;
    const { color: tint } = this;
    let [vertex, hex] = [0, -1];
    for (let at = start; at < end; at += ROW) {
      if (rows[at + LIFETIME] === 0) continue;
      const age = Math.max(0, rows[at + AGE] - lag);
      const radius = rows[at + SIZE] * (0.7 - 0.5 / (1 + 3 * age) + 0.06 * age);
      const sin = Math.sin(rows[at + ANGLE]);
      const cos = Math.cos(rows[at + ANGLE]);
      const away = Math.sqrt(
        (rows[at + X] - eye[12]) ** 2 + (rows[at + X + 1] - eye[13]) ** 2 + (rows[at + X + 2] - eye[14]) ** 2,
      );
      // It thins as it spreads, and as the camera enters it.
      const thinning = Math.min(1, 20 * age + 0.2, Math.max(0, away / radius - 1) / 2) / (1 + 0.5 * age);
      const opacity = rows[at + OPACITY] * thinning * presenceOf(rows, at);
      if (rows[at + COLOR] !== hex) tint.setHex(rows[at + COLOR]);
      hex = rows[at + COLOR];
      const shade = 0.75 + 0.6 * rows[at + SEED];
      for (let axis = 0; axis < 3; axis++) {
        const center = rows[at + X + axis] - rows[at + VELOCITY + axis] * lag;
        // Drawn at its near side, so that walls cut less of a line through it.
        const near = center + (0.7 * radius * (eye[12 + axis] - center)) / (away + 1e-6);
        const facing = 0.3 * eye[8 + axis] + (axis === 1 ? 0.8 : 0);
        const right = cos * eye[axis] + sin * eye[4 + axis];
        const up = cos * eye[4 + axis] - sin * eye[axis];
        for (let corner = 0, to = 3 * vertex + axis; corner < 12; corner += 2, to += 3) {
          const out = CORNERS[corner] * right + CORNERS[corner + 1] * up;
          position[to] = near + radius * out;
          normal[to] = 0.45 * out + facing;
        }
      }
      keepAbove(rows, at + PLANES + 4, position, 3 * vertex, eye);
      for (let corner = 0; corner < 12; corner += 2, vertex++) {
        uv[2 * vertex] = (CORNERS[corner] + 1) / 2;
        uv[2 * vertex + 1] = (CORNERS[corner + 1] + 1) / 2;
        color[4 * vertex] = tint.r * shade;
        color[4 * vertex + 1] = tint.g * shade;
        color[4 * vertex + 2] = tint.b * shade;
        color[4 * vertex + 3] = opacity;
      }
    }
    this.stream.end(vertex);
  }

  dispose(): void {
    this.stream.clear();
    this.stream.material.dispose();
    this.map.dispose();
  }
}
