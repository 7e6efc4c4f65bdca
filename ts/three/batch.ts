import {
  Box3,
  type BufferGeometry,
  type Intersection,
  type Material,
  Matrix4,
  Mesh,
  Ray,
  type Raycaster,
  SkinnedMesh,
  Sphere,
  Vector3,
  type Vector4,
} from 'three';
import { BatchGeometry, MOST_KEPT, type Span } from './batch-geometry.js';
import { freeMesh } from './free-mesh.js';
import type { PoseTable } from './pose-table.js';

const matrix = new Matrix4();
const localRay = new Ray();

/** What an emptied batch leaves for the next of its kind. With the material, the renderer keeps its compiled shader. */
export interface Leftovers {
  readonly material: Material;
  /** Only its arrays, which are no longer on the GPU. */
  readonly geometry?: BufferGeometry | undefined;
}

/** All the chunks that share a material, in one draw call. */
export class Batch extends SkinnedMesh {
  readonly store: BatchGeometry;
  emptyFrames = 0;
  private readonly boxes = new WeakMap<Span, Box3>();
  private sourceVersion = -1;

  constructor(
    private readonly source: Material,
    itemSizes: Record<string, number>,
    private readonly poses: PoseTable,
    leftovers: Leftovers,
  ) {
    super(undefined, leftovers.material);
    this.store = new BatchGeometry(this.geometry, itemSizes, leftovers.geometry);
    this.skeleton = poses;
    // Pieces are all over the world. With no sphere set, three.js would pose every vertex to find one.
    this.frustumCulled = false;
    this.boundingSphere = new Sphere(new Vector3(), 1e9);
  }

  get isEmpty(): boolean {
    return this.store.isEmpty;
  }

  /** Takes in the frame's patches, follows the game's material, and forgets a box that the pieces may have left. */
  refresh(): void {
    this.store.flush();
    this.geometry = this.store.geometry;
    if (this.sourceVersion !== this.source.version) (this.material as Material).needsUpdate = true;
    this.sourceVersion = this.source.version;
    this.boundingBox = null as unknown as Box3;
  }

  override applyBoneTransform<T extends Vector3 | Vector4>(vertex: number, target: T): T {
    const slot = this.geometry.attributes.skinIndex.getX(vertex);
    matrix.fromArray(this.poses.matrices, 16 * slot).elements[15] = 1;
    return target.applyMatrix4(matrix.premultiply(this.bindMatrixInverse)) as T;
  }

  /** Spare vertices are put on the first in use, so that they stretch no box. */
  override getVertexPosition(vertex: number, target: Vector3): Vector3 {
    if (this.geometry.attributes.skinWeight.getX(vertex) > 0) return super.getVertexPosition(vertex, target);
    return super.getVertexPosition(this.store.spans.values().next().value?.firstVertex ?? 0, target);
  }

  override computeBoundingBox(): void {
    this.boundingBox = new Box3();
    for (const span of this.visibleSpans()) {
      matrix.fromArray(this.poses.matrices, 16 * span.slot).premultiply(this.bindMatrixInverse);
      this.boundingBox.union(this.boxOf(span).clone().applyMatrix4(matrix));
    }
  }

  /** Tests only the chunks whose boxes the ray meets. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    const { geometry } = this;
    const { start, count } = geometry.drawRange;
    geometry.boundingSphere = this.boundingSphere;
    for (const span of this.visibleSpans()) {
      localRay.copy(raycaster.ray).applyMatrix4(matrix.fromArray(this.poses.matrices, 16 * span.slot).invert());
      if (!localRay.intersectsBox(this.boxOf(span))) continue;
      geometry.setDrawRange(span.firstIndex, span.indexCount);
      Mesh.prototype.raycast.call(this, raycaster, intersects);
    }
    geometry.setDrawRange(start, count);
  }

  private visibleSpans(): Span[] {
    return [...this.store.spans].filter((span) => !this.poses.isHidden(span.slot));
  }

  private boxOf(span: Span): Box3 {
    const positions = this.geometry.attributes.position.array.subarray(3 * span.firstVertex);
    const box = this.boxes.get(span) ?? new Box3().setFromArray(positions.subarray(0, 3 * span.vertexCount));
    this.boxes.set(span, box);
    return box;
  }

  free(): Leftovers {
    const { geometry, material } = this;
    freeMesh(this);
    return {
      material: material as Material,
      geometry: geometry.attributes.position?.count <= MOST_KEPT ? geometry : undefined,
    };
  }
}
