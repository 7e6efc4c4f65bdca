import { type Matrix3, Matrix4, Vector3 } from 'three';
import type { Deformable } from '../../vehicle/deformable.js';
import { SLOPE_REACH, TETRAHEDRON } from './dent-shader.js';

const ARMS = TETRAHEDRON.map((corner) => new Vector3(...corner));

const [grid, probe, moved] = [new Vector3(), new Vector3(), new Vector3()];

/** A copy of one body's lattice, read as the shader reads it, with no call into the module for each vertex. */
export class DentField {
  /** From the body's space to one where nodes are a unit apart. */
  readonly toGrid: Matrix4;
  readonly counts: Vector3;
  readonly cell: Vector3;
  /** The farthest that a node has moved. */
  deepest = 0;
  version = -1;
  nodes: Float32Array = new Float32Array(0);

  constructor(private readonly target: Pick<Deformable, 'plan' | 'version' | 'readNodes'>) {
    const { box, counts } = target.plan;
    this.counts = new Vector3(...counts);
    this.cell = new Vector3().subVectors(box.max, box.min).divide(this.counts.clone().subScalar(1));
    this.toGrid = new Matrix4().scale(this.cell).setPosition(box.min.x, box.min.y, box.min.z).invert();
  }

  refresh(): void {
    if (this.version === this.target.version) return;
    this.nodes = this.target.readNodes();
    this.version = this.target.version;
    let squared = 0;
    for (let at = 0; at < this.nodes.length; at += 4)
      squared = Math.max(squared, moved.fromArray(this.nodes, at).lengthSq());
    this.deepest = Math.sqrt(squared);
  }

  displacementAt(point: Vector3, out: Vector3): Vector3 {
    return this.sample(grid.copy(point).applyMatrix4(this.toGrid), out);
  }

  /** The Jacobian of the dent. */
  bendAt(point: Vector3, out: Matrix3): Matrix3 {
    const { elements } = out.identity();
    grid.copy(point).applyMatrix4(this.toGrid);
    for (const arm of ARMS) {
      this.sample(probe.copy(grid).addScaledVector(arm, SLOPE_REACH), moved);
      for (let column = 0; column < 3; column++) {
        const weight = arm.getComponent(column) / (4 * SLOPE_REACH * this.cell.getComponent(column));
        elements[3 * column] += weight * moved.x;
        elements[3 * column + 1] += weight * moved.y;
        elements[3 * column + 2] += weight * moved.z;
      }
    }
    return out;
  }

  private sample(at: Vector3, out: Vector3): Vector3 {
    const { counts, nodes } = this;
    const x = Math.max(0, Math.min(at.x, counts.x - 1));
    const y = Math.max(0, Math.min(at.y, counts.y - 1));
    const z = Math.max(0, Math.min(at.z, counts.z - 1));
    out.set(0, 0, 0);
    for (let corner = 0; corner < 8; corner++) {
      const i = Math.min(Math.floor(x), counts.x - 2) + (corner & 1);
      const j = Math.min(Math.floor(y), counts.y - 2) + ((corner >> 1) & 1);
      const k = Math.min(Math.floor(z), counts.z - 2) + (corner >> 2);
      const weight = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(z - k));
      const node = 4 * (i + counts.x * (k + counts.z * j));
      out.x += weight * nodes[node];
      out.y += weight * nodes[node + 1];
      out.z += weight * nodes[node + 2];
    }
    return out;
  }
}
