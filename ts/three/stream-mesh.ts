import { BufferAttribute, BufferGeometry, type Material, Mesh, type Object3D, StreamDrawUsage } from 'three';
import { freeMesh } from './free-mesh.js';

/** For what is written in world space each frame, and is never what a ray is after. */
export function asEffect<T extends Object3D>(object: T, name: string): T {
  return Object.assign(object, { name, frustumCulled: false, matrixWorldAutoUpdate: false, raycast(): void {} });
}

/** Has the first `count` items uploaded. */
export function upload(attribute: BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count * attribute.itemSize);
  attribute.needsUpdate = true;
}

/** Past this many ranges, one upload of everything is cheaper than one for each. */
const MOST_RANGES = 256;

/** Has these items uploaded, besides any that wait for that. */
export function uploadRange(attribute: BufferAttribute, first: number, count: number): void {
  const { updateRanges, itemSize, array } = attribute;
  if (updateRanges.length < MOST_RANGES) attribute.addUpdateRange(first * itemSize, count * itemSize);
  else if (updateRanges.length === MOST_RANGES) attribute.addUpdateRange(0, array.length);
  attribute.needsUpdate = true;
}

type Layout = Record<string, number>;

/** Triangles that are written anew each frame. While there are none, it holds no buffer and is not in the scene. */
export class StreamMesh<Attributes extends Layout> {
  private mesh: Mesh | undefined;
  private arrays = {} as Record<keyof Attributes, Float32Array>;

  constructor(
    private readonly parent: Object3D,
    private readonly name: string,
    readonly material: Material,
    /** The size of an item of each attribute. */
    private readonly layout: Attributes,
  ) {}

  /** The arrays to write this many vertices to. */
  begin(vertices: number): Record<keyof Attributes, Float32Array> {
    if (!this.mesh || this.mesh.geometry.attributes.position.count < vertices) this.grow(2 * vertices);
    return this.arrays;
  }

  end(vertices: number): void {
    const { geometry } = this.mesh as Mesh;
    geometry.setDrawRange(0, vertices);
    for (const name in this.layout) upload(geometry.attributes[name] as BufferAttribute, vertices);
  }

  private grow(vertices: number): void {
    this.clear();
    const geometry = new BufferGeometry();
    for (const name in this.layout) {
      this.arrays[name] = new Float32Array(vertices * this.layout[name]);
      geometry.setAttribute(name, new BufferAttribute(this.arrays[name], this.layout[name]).setUsage(StreamDrawUsage));
    }
    // After other things that are see-through, since one mesh for the whole world cannot be sorted among them.
    this.mesh = Object.assign(asEffect(new Mesh(geometry, this.material), this.name), { renderOrder: 1 });
    this.parent.add(this.mesh);
  }

  /** Returns whether there was anything to free. */
  clear(): boolean {
    if (!this.mesh) return false;
    freeMesh(this.mesh);
    this.mesh = undefined;
    this.arrays = {} as typeof this.arrays;
    return true;
  }
}
