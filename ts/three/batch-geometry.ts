import { BufferAttribute, BufferGeometry } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';

/** One chunk's triangles of one material, and the slot of its pose. */
export interface Patch {
  readonly mesh: OutputMesh;
  readonly slot: number;
}

/** Where a patch is in a batch. */
export interface Span {
  readonly slot: number;
  firstVertex: number;
  readonly vertexCount: number;
  firstIndex: number;
  readonly indexCount: number;
}

const GROWTH = 2;
/** So that the first cut of a heavy mesh does not have to move all of it. */
const SPARE = 1.25;

/** Many patches in one geometry. Adding one uploads only its own range. */
export class BatchGeometry {
  geometry = new BufferGeometry();
  readonly spans = new Set<Span>();
  private readonly waiting = new Map<Span, OutputMesh>();
  private readonly names: string[];
  private vertexEnd = 0;
  private indexEnd = 0;
  private liveVertices = 0;
  private liveIndices = 0;

  constructor(private readonly itemSizes: Record<string, number>) {
    this.names = Object.keys(itemSizes).filter((name) => name !== 'skinIndex' && name !== 'skinWeight');
    this.repack(0, 0);
  }

  get isEmpty(): boolean {
    return this.spans.size + this.waiting.size === 0;
  }

  /** The spans get their places at the next `flush`. */
  add(patches: readonly Patch[]): Span[] {
    return patches.map(({ mesh, slot }) => {
      const vertexCount = mesh.positions.length / 3;
      const span = { slot, firstVertex: 0, vertexCount, firstIndex: 0, indexCount: mesh.indices.length };
      this.waiting.set(span, mesh);
      return span;
    });
  }

  remove(spans: readonly Span[]): void {
    for (const span of spans) {
      if (this.waiting.delete(span)) continue;
      this.spans.delete(span);
      this.liveVertices -= span.vertexCount;
      this.liveIndices -= span.indexCount;
      this.index.array.fill(0, span.firstIndex, span.firstIndex + span.indexCount);
      upload(this.index, span.firstIndex, span.indexCount);
    }
  }

  /** Writes what was added. However much came and went in a frame, the buffers are made anew at most once. */
  flush(): void {
    const isSparse = this.liveIndices < this.indexEnd / 2;
    if (this.waiting.size === 0 && !isSparse) return;
    let [vertices, indices] = [0, 0];
    for (const span of this.waiting.keys()) {
      vertices += span.vertexCount;
      indices += span.indexCount;
    }
    const { attributes } = this.geometry;
    if (isSparse || this.vertexEnd + vertices > attributes.position.count || this.indexEnd + indices > this.index.count)
      this.repack(vertices, indices);
    if (indices > 0) this.append(vertices, indices);
    this.waiting.clear();
  }

  private get index(): BufferAttribute {
    return this.geometry.index as BufferAttribute;
  }

  /** Writes the spans that wait, which have this many vertices and indices in all. */
  private append(vertexCount: number, indexCount: number): void {
    const { attributes } = this.geometry;
    for (const attribute of Object.values(attributes))
      upload(attribute as BufferAttribute, this.vertexEnd, vertexCount);
    upload(this.index, this.indexEnd, indexCount);
    const [positions, slots, weights] = [
      attributes.position.array,
      attributes.skinIndex.array,
      attributes.skinWeight.array,
    ];
    const indices = this.index.array;
    for (const [span, mesh] of this.waiting) {
      const { vertexEnd, indexEnd } = this;
      const from = mesh.indices;
      positions.set(mesh.positions, 3 * vertexEnd);
      slots.fill(span.slot, 4 * vertexEnd, 4 * (vertexEnd + span.vertexCount));
      for (let vertex = vertexEnd; vertex < vertexEnd + span.vertexCount; vertex++) weights[4 * vertex] = 255;
      for (let at = 0; at < from.length; at++) indices[indexEnd + at] = vertexEnd + from[at];
      span.firstVertex = vertexEnd;
      span.firstIndex = indexEnd;
      this.spans.add(span);
      this.vertexEnd += span.vertexCount;
      this.indexEnd += span.indexCount;
    }
    for (const name of this.names) {
      const { array, itemSize } = attributes[name];
      for (const [span, mesh] of this.waiting) array.set(mesh.attributes[name].array, itemSize * span.firstVertex);
    }
    this.liveVertices += vertexCount;
    this.liveIndices += indexCount;
    this.geometry.setDrawRange(0, this.indexEnd);
  }

  /** Moves what is live to the front of new buffers, which have room for this much more. */
  private repack(moreVertices: number, moreIndices: number): void {
    const [old, packed] = [this.geometry, new BufferGeometry()];
    const capacity = Math.ceil(GROWTH * this.liveVertices + SPARE * moreVertices);
    for (const [name, itemSize] of Object.entries({ ...this.itemSizes, position: 3, skinIndex: 4 })) {
      packed.setAttribute(name, new BufferAttribute(new Float32Array(itemSize * capacity), itemSize));
    }
    packed.setAttribute('skinWeight', new BufferAttribute(new Uint8Array(4 * capacity), 4, true));
    const indices = new Uint32Array(3 * Math.ceil((GROWTH * this.liveIndices + SPARE * moreIndices) / 3));
    packed.setIndex(new BufferAttribute(indices, 1));

    // With no holes, everything stays where it is.
    const isDense = old.index !== null && this.liveVertices === this.vertexEnd;
    if (isDense) {
      for (const [name, { array, itemSize }] of Object.entries(old.attributes)) {
        packed.attributes[name].array.set(array.subarray(0, itemSize * this.vertexEnd));
      }
      indices.set(this.index.array.subarray(0, this.indexEnd));
    } else [this.vertexEnd, this.indexEnd] = [0, 0];
    for (const span of isDense ? [] : this.spans) {
      for (const [name, { array, itemSize }] of Object.entries(old.attributes)) {
        const items = array.subarray(itemSize * span.firstVertex, itemSize * (span.firstVertex + span.vertexCount));
        packed.attributes[name].array.set(items, itemSize * this.vertexEnd);
      }
      const [from, shift] = [this.index.array, this.vertexEnd - span.firstVertex];
      for (let at = 0; at < span.indexCount; at++) indices[this.indexEnd + at] = from[span.firstIndex + at] + shift;
      [span.firstVertex, span.firstIndex] = [this.vertexEnd, this.indexEnd];
      this.vertexEnd += span.vertexCount;
      this.indexEnd += span.indexCount;
    }
    packed.setDrawRange(0, this.indexEnd);
    old.dispose();
    this.geometry = packed;
  }
}

function upload(attribute: BufferAttribute, first: number, count: number): void {
  attribute.addUpdateRange(first * attribute.itemSize, count * attribute.itemSize);
  attribute.needsUpdate = true;
}
