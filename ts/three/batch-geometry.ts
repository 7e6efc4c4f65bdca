import { BufferAttribute, BufferGeometry } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { uploadRange } from './stream-mesh.js';

/** Triangles of one chunk and one material. */
export interface Patch extends Omit<OutputMesh, 'groups'> {
  readonly materialIndex: number;
}

/** Where a patch is in a batch, and the slot of its pose. */
export interface Span {
  readonly store: BatchGeometry;
  /** Until it is written. */
  patch: Patch | undefined;
  readonly slot: number;
  firstVertex: number;
  readonly vertexCount: number;
  firstIndex: number;
  readonly indexCount: number;
}

/** The float attributes of every batch, with their sizes. */
const POSING = Object.entries({ position: 3, skinIndex: 4 });
const GROWTH = 2;
/** So that the first cut of a heavy mesh does not have to move all of it. */
const SPARE = 1.25;
/** A batch of more vertices than this keeps no memory that it does not need. */
export const MOST_KEPT = 1 << 17;

/** Many patches in one geometry. Adding one uploads only its own range. */
export class BatchGeometry {
  /** In the order of their places. */
  readonly spans = new Set<Span>();
  private waiting: Span[] = [];
  private vertexEnd = 0;
  private indexEnd = 0;
  /** These count the spans that wait, too. */
  private liveVertices = 0;
  private liveIndices = 0;

  /** `geometry` is empty, and is replaced as it grows. It takes over the arrays of `spare`, all of whose spans were removed. */
  constructor(
    public geometry: BufferGeometry,
    private readonly itemSizes: Record<string, number>,
    spare?: BufferGeometry,
  ) {
    if (!spare?.index) return;
    geometry.setIndex(new BufferAttribute(spare.index.array, 1));
    for (const name in spare.attributes) {
      const { array, itemSize, normalized } = spare.attributes[name];
      geometry.setAttribute(name, new BufferAttribute(array, itemSize, normalized));
    }
  }

  get isEmpty(): boolean {
    return this.liveIndices === 0;
  }

  /** The span gets its place at the next `flush`. */
  add(patch: Patch, slot: number): Span {
    const vertexCount = (patch.positions.length / 3) | 0;
    const span = {
      store: this,
      patch,
      slot,
      firstVertex: 0,
      vertexCount,
      firstIndex: 0,
      indexCount: patch.indices.length,
    };
    this.waiting.push(span);
    this.liveVertices += vertexCount;
    this.liveIndices += span.indexCount;
    return span;
  }

  remove(span: Span): void {
    const { firstVertex, vertexCount, firstIndex, indexCount } = span;
    this.liveVertices -= vertexCount;
    this.liveIndices -= indexCount;
    span.patch = undefined;
    if (!this.spans.delete(span)) return;
    this.geometry.attributes.skinWeight.array.fill(0, 4 * firstVertex, 4 * (firstVertex + vertexCount));
    this.index.array.fill(0, firstIndex, firstIndex + indexCount);
    uploadRange(this.index, firstIndex, indexCount);
  }

  /** Writes what was added. However much came and went in a frame, the buffers are made anew at most once. */
  flush(): void {
    if (this.spans.size === 0) this.vertexEnd = this.indexEnd = 0;
    if (this.waiting.length === 0 && this.liveIndices >= this.indexEnd / 2) return;
    const added = this.waiting.filter((span) => span.patch);
    this.waiting = [];
    let vertices = 0;
    let indices = 0;
    for (let at = 0; at < added.length; at++) {
      vertices += added[at].vertexCount;
      indices += added[at].indexCount;
    }
    const { attributes, index } = this.geometry;
    const hasRoom =
      index && this.vertexEnd + vertices <= attributes.position.count && this.indexEnd + indices <= index.count;
    if (!hasRoom || this.liveIndices - indices < this.indexEnd / 2) this.repack(vertices, indices);
    if (indices > 0) this.append(added, vertices, indices);
    this.geometry.setDrawRange(0, this.indexEnd);
  }

  private get index(): BufferAttribute {
    return this.geometry.index as BufferAttribute;
  }

  /** The spans have this many vertices and indices in all. */
  private append(spans: readonly Span[], vertexCount: number, indexCount: number): void {
    const { attributes } = this.geometry;
    this.upload(this.vertexEnd, vertexCount, this.indexEnd, indexCount);
    // A weight of 255 and three of 0, for each vertex.
    new Uint32Array(attributes.skinWeight.array.buffer, 4 * this.vertexEnd, vertexCount).fill(255);
    const names = Object.keys(this.itemSizes);
    const targets = names.map((name) => attributes[name].array);
    const positions = attributes.position.array;
    const slots = attributes.skinIndex.array;
    const indices = this.index.array as Uint32Array;
    for (let at = 0; at < spans.length; at++) {
      const span = spans[at];
      const patch = span.patch as Patch;
      const { vertexEnd } = this;
      positions.set(patch.positions, 3 * vertexEnd);
      slots.fill(span.slot, 4 * vertexEnd, 4 * (vertexEnd + span.vertexCount));
      for (let index = 0; index < names.length; index++) {
        const { array, itemSize } = patch.attributes[names[index]];
        targets[index].set(array, itemSize * vertexEnd);
      }
      copyShifted(patch.indices, 0, span.indexCount, vertexEnd, indices, this.indexEnd);
      span.patch = undefined;
      this.spans.add(span);
      this.putAtEnd(span);
    }
  }

  private putAtEnd(span: Span): void {
    span.firstVertex = this.vertexEnd;
    span.firstIndex = this.indexEnd;
    this.vertexEnd += span.vertexCount;
    this.indexEnd += span.indexCount;
  }

  /** Moves what is written to the front of buffers that have room for this much more. */
  private repack(moreVertices: number, moreIndices: number): void {
    const old = this.geometry;
    const capacity = Math.ceil(GROWTH * (this.liveVertices - moreVertices) + SPARE * moreVertices);
    const indexCapacity = 3 * Math.ceil((GROWTH * (this.liveIndices - moreIndices) + SPARE * moreIndices) / 3);
    const held = old.attributes.position?.count;
    // Small arrays are packed in place, so that the next break finds room.
    const keeps = capacity <= held && held <= MOST_KEPT && indexCapacity <= this.index.count;
    const packed = keeps ? old : this.allocate(old.index ? new BufferGeometry() : old, capacity, indexCapacity);
    const indices = packed.index?.array as Uint32Array;
    const { vertexEnd: oldVertexEnd, indexEnd: oldIndexEnd } = this;

    // Spans that lie side by side move as one run of vertices.
    let from = 0;
    let end = 0;
    const moveRun = (): void => {
      for (const name in old.attributes) {
        const { array, itemSize } = old.attributes[name];
        packed.attributes[name].array.set(
          array.subarray(itemSize * from, itemSize * end),
          itemSize * (this.vertexEnd - end + from),
        );
      }
    };
    this.vertexEnd = this.indexEnd = 0;
    for (const span of this.spans) {
      if (span.firstVertex !== end) {
        moveRun();
        from = span.firstVertex;
      }
      end = span.firstVertex + span.vertexCount;
      const shift = this.vertexEnd - span.firstVertex;
      copyShifted(this.index.array as Uint32Array, span.firstIndex, span.indexCount, shift, indices, this.indexEnd);
      this.putAtEnd(span);
    }
    moveRun();
    this.geometry = packed;
    if (packed !== old) old.dispose();
    if (!keeps) return;
    old.attributes.skinWeight.array.fill(0, 4 * this.vertexEnd, 4 * oldVertexEnd);
    indices.fill(0, this.indexEnd, oldIndexEnd);
    this.upload(0, this.vertexEnd, 0, this.indexEnd);
  }

  private allocate(geometry: BufferGeometry, vertices: number, indices: number): BufferGeometry {
    for (const [name, itemSize] of [...Object.entries(this.itemSizes), ...POSING]) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(itemSize * vertices), itemSize));
    }
    geometry.setAttribute('skinWeight', new BufferAttribute(new Uint8Array(4 * vertices), 4, true));
    return geometry.setIndex(new BufferAttribute(new Uint32Array(indices), 1));
  }

  private upload(firstVertex: number, vertexCount: number, firstIndex: number, indexCount: number): void {
    const { attributes } = this.geometry;
    for (const name in attributes) uploadRange(attributes[name] as BufferAttribute, firstVertex, vertexCount);
    uploadRange(this.index, firstIndex, indexCount);
  }
}

function copyShifted(
  from: Uint32Array,
  first: number,
  count: number,
  shift: number,
  to: Uint32Array,
  start: number,
): void {
  for (let at = 0; at < count; at++) to[start + at] = from[first + at] + shift;
}
