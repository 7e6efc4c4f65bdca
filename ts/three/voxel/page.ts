import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  type Intersection,
  type Material,
  Matrix4,
  Mesh,
  Ray,
  type Raycaster,
  SkinnedMesh,
  Sphere,
  type TypedArray,
  Vector3,
  type Vector4,
} from 'three';
import { TILE_SIDE, tileCorner } from '../../kernel/voxel/grid.js';
import { freeMesh } from '../free-mesh.js';
import type { PoseTable } from '../pose-table.js';
import { type Style, type Vertices, writeQuads } from './quads.js';
import { Ranges } from './ranges.js';

/** The most quads that 16-bit indices reach. A tile has at most 13,056. */
const CAPACITY = 16_383;
/** Past this many, one upload of the whole is cheaper. */
const MAX_UPLOADS = 96;

/** Quads of one tile, and where they are in a page. */
export interface Patch {
  readonly page: Page;
  readonly first: number;
  readonly key: number;
  readonly quads: Uint32Array;
  readonly style: Style;
  /** Of its piece's pose. */
  slot: number;
}

const [matrix, box, sphere, localRay] = [new Matrix4(), new Box3(), new Sphere(), new Ray()];

let indices: Uint16Array | undefined;

/** The tiles of any number of pieces, in one draw call. A change uploads only its own range. */
export class Page extends SkinnedMesh {
  readonly patches = new Set<Patch>();
  private readonly ranges = new Ranges(CAPACITY);
  private readonly vertices: Vertices = {
    position: new Float32Array(12 * CAPACITY),
    normal: new Int8Array(12 * CAPACITY),
    uv: new Float32Array(8 * CAPACITY),
    color: new Uint8Array(16 * CAPACITY),
  };
  private readonly changing: Record<keyof Vertices | 'skinIndex', BufferAttribute>;
  private areBoundsStale = true;

  constructor(
    material: Material,
    private readonly poses: PoseTable,
  ) {
    super(new BufferGeometry(), material);
    const { geometry, vertices } = this;
    this.changing = {
      position: new BufferAttribute(vertices.position, 3),
      normal: new BufferAttribute(vertices.normal, 3, true),
      uv: new BufferAttribute(vertices.uv, 2),
      color: new BufferAttribute(vertices.color, 4, true),
      skinIndex: new BufferAttribute(new Uint16Array(16 * CAPACITY), 4),
    };
    for (const [name, attribute] of Object.entries(this.changing)) geometry.setAttribute(name, attribute);
    const weights = new Uint8Array(new Uint32Array(4 * CAPACITY).fill(255).buffer);
    geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4, true));
    indices ??= new Uint16Array(6 * CAPACITY).map(
      (_, at) => 4 * Math.floor(at / 6) + ((0x320210 >> (4 * (at % 6))) & 3),
    );
    geometry.setIndex(new BufferAttribute(indices, 1));
    this.skeleton = poses;
    this.boundingSphere = new Sphere();
    geometry.boundingSphere = new Sphere(new Vector3(), 1e9);
    // Poses are in world space, wherever the view is, and so are the bounds.
    this.matrixAutoUpdate = false;
    this.matrixWorldAutoUpdate = false;
  }

  /** `WebGPURenderer` puts a wider array in the attribute. */
  private get slots(): TypedArray {
    return this.changing.skinIndex.array;
  }

  /** Undefined if there is no room. */
  place(quads: Uint32Array, key: number, style: Style, slot: number): Patch | undefined {
    const first = this.ranges.take(quads.length / 2);
    if (first < 0) return undefined;
    const patch = { page: this, first, key, quads, style, slot };
    const { position, normal, uv, color } = this.changing;
    writeQuads(this.vertices, first, quads, key, style);
    for (const attribute of [position, normal, uv, color]) upload(attribute, patch);
    this.follow(patch, slot);
    this.patches.add(patch);
    // Growing the bounds keeps an edit's cost apart from how much else is in the page.
    this.boundingSphere?.union(boxOf(patch).applyMatrix4(this.matrixOf(slot)).getBoundingSphere(sphere));
    this.boundingBox = null as unknown as Box3;
    return patch;
  }

  /** Makes a patch follow another pose. */
  follow(patch: Patch, slot: number): void {
    patch.slot = slot;
    this.slots.fill(slot, 16 * patch.first, 16 * patch.first + 8 * patch.quads.length);
    upload(this.changing.skinIndex, patch);
  }

  erase(patch: Patch): void {
    this.patches.delete(patch);
    this.ranges.give(patch.first, patch.quads.length / 2);
    this.vertices.position.fill(0, 12 * patch.first, 12 * patch.first + 6 * patch.quads.length);
    upload(this.changing.position, patch);
  }

  noteMovement(): void {
    this.areBoundsStale = true;
  }

  /** Call it after the frame's changes. */
  refresh(): void {
    this.geometry.setDrawRange(0, 6 * this.ranges.end);
    this.visible = this.patches.size > 0;
    if (!this.areBoundsStale) return;
    this.areBoundsStale = false;
    this.boundingBox = null as unknown as Box3;
    if (this.frustumCulled) this.computeBoundingSphere();
  }

  override computeBoundingBox(): void {
    this.boundingBox = new Box3();
    for (const patch of this.patches) this.boundingBox.union(boxOf(patch).applyMatrix4(this.matrixOf(patch.slot)));
  }

  override computeBoundingSphere(): void {
    this.computeBoundingBox();
    this.boundingBox?.getBoundingSphere(this.boundingSphere as Sphere);
  }

  override applyBoneTransform<T extends Vector3 | Vector4>(vertex: number, target: T): T {
    return target.applyMatrix4(this.matrixOf(this.slots[4 * vertex])) as T;
  }

  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    for (const patch of this.patches) {
      if (!localRay.copy(raycaster.ray).applyMatrix4(this.matrixOf(patch.slot).invert()).intersectsBox(boxOf(patch)))
        continue;
      this.geometry.setDrawRange(6 * patch.first, 3 * patch.quads.length);
      Mesh.prototype.raycast.call(this, raycaster, intersects);
    }
    this.geometry.setDrawRange(0, 6 * this.ranges.end);
  }

  private matrixOf(slot: number): Matrix4 {
    return matrix.fromArray(this.poses.matrices, 16 * slot);
  }

  free(): void {
    freeMesh(this);
  }
}

/** Its tile's box, in its piece's space. */
function boxOf({ key, style }: Patch): Box3 {
  box.min.copy(tileCorner(key)).multiplyScalar(style.voxelSize);
  box.max.copy(box.min).addScalar(TILE_SIDE * style.voxelSize);
  return box;
}

function upload(attribute: BufferAttribute, { first, quads }: Patch): void {
  const { updateRanges, itemSize, array } = attribute;
  if (updateRanges.length >= MAX_UPLOADS) updateRanges.splice(0, Infinity, { start: 0, count: array.length });
  attribute.addUpdateRange(4 * first * itemSize, 2 * quads.length * itemSize);
  attribute.needsUpdate = true;
}
