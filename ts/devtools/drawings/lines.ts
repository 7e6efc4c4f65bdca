import { BufferAttribute, BufferGeometry, type Color, LineBasicMaterial, LineSegments, type Object3D } from 'three';
import { doubled } from '../../base/collections.js';
import type { Vec3 } from '../../base/vector.js';
import type { Runtime } from '../../runtime/runtime.js';
import { freeMesh } from '../../three/free-mesh.js';
import { asEffect, upload } from '../../three/stream-mesh.js';
import type { Drawing } from './drawing.js';

/** The rest of a drawing is left out. */
const MOST_LINES = 500_000;
/** A large drawing waits a frame for each so many lines. */
const LINES_PER_FRAME = 20_000;

/** Gathers lines in world space. */
export class Pen {
  count = 0;
  positions = new Float32Array(6 * 256);
  colors = new Float32Array(6 * 256);

  line(from: Vec3, to: Vec3, color: Color, endColor = color): void {
    if (this.count === MOST_LINES) return;
    const at = 6 * this.count++;
    if (at === this.positions.length) [this.positions, this.colors] = [doubled(this.positions), doubled(this.colors)];
    this.end(at, from, color);
    this.end(at + 3, to, endColor);
  }

  /** A star of three lines. WebGPU draws no point that is larger than a pixel. */
  mark({ x, y, z }: Vec3, size: number, color: Color): void {
    this.line({ x: x - size, y, z }, { x: x + size, y, z }, color);
    this.line({ x, y: y - size, z }, { x, y: y + size, z }, color);
    this.line({ x, y, z: z - size }, { x, y, z: z + size }, color);
  }

  private end(at: number, { x, y, z }: Vec3, color: Color): void {
    this.positions[at] = x;
    this.positions[at + 1] = y;
    this.positions[at + 2] = z;
    color.toArray(this.colors, at);
  }
}

export interface Sketch {
  draw(runtime: Runtime, pen: Pen): void;
  /** Of the lines that something hides. The rest are solid. */
  hiddenOpacity: number;
  /** It may change between steps. */
  followsView?: boolean;
}

/** Draws a sketch anew after each step. */
export class Lines implements Drawing {
  private readonly pen = new Pen();
  private readonly passes: LineSegments<BufferGeometry, LineBasicMaterial>[];
  private geometry = new BufferGeometry();
  private drawnAt = -1;
  private framesToWait = 0;

  constructor(
    parent: Object3D,
    private readonly runtime: Runtime,
    name: string,
    private readonly sketch: Sketch,
  ) {
    this.passes = [false, true].map((depthTest) => {
      const look = { vertexColors: true, transparent: true, depthWrite: false, fog: false, toneMapped: false };
      const material = new LineBasicMaterial({ ...look, depthTest, opacity: depthTest ? 1 : sketch.hiddenOpacity });
      return Object.assign(asEffect(new LineSegments(this.geometry, material), name), { renderOrder: 1000 });
    });
    parent.add(...this.passes);
  }

  update(): void {
    const { pen, runtime } = this;
    if (--this.framesToWait > 0 || (this.drawnAt === runtime.physics.step && !this.sketch.followsView)) return;
    this.drawnAt = runtime.physics.step;
    pen.count = 0;
    this.sketch.draw(runtime, pen);
    this.framesToWait = pen.count / LINES_PER_FRAME;
    if (this.geometry.attributes.position?.array !== pen.positions) {
      this.geometry.dispose();
      this.geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(pen.positions, 3))
        .setAttribute('color', new BufferAttribute(pen.colors, 3));
    }
    const { geometry } = this;
    geometry.setDrawRange(0, 2 * pen.count);
    for (const pass of this.passes) Object.assign(pass, { geometry, visible: pen.count > 0 });
    if (pen.count === 0) return;
    for (const attribute of Object.values(geometry.attributes)) upload(attribute as BufferAttribute, 2 * pen.count);
  }

  dispose(): void {
    for (const pass of this.passes) {
      freeMesh(pass);
      pass.material.dispose();
    }
  }
}
