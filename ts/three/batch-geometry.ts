import { BufferAttribute, BufferGeometry } from 'three';
import type { OutputMesh } from '../kernel/mesh-data.js';
import { viewBuffer } from '../kernel/module.js';
import { floats, words } from './slab.js';
import { uploadRange } from './stream-mesh.js';

/** Triangles of one chunk and one material. */
export interface Patch extends Omit<OutputMesh, 'groups'> {
  readonly materialIndex: number;
  /** What the indices call its first vertex. */
  readonly base: number;
  /** Until then its arrays may be the module's own, which are good only until the next call into it. */
  isKept: boolean;
}

/** Copies what a patch shares with the module. */
export function keep(patch: Patch): Patch {
  if (patch.isKept) return patch;
  patch.isKept = true;
  const memory = viewBuffer();
  const own = <T extends Float32Array | Uint32Array>(array: T, room: (count: number) => T): T => {
    if (array.buffer !== memory) return array;
    const copy = room(array.length);
    copy.set(array);
    return copy;
  };
  patch.positions = own(patch.positions, floats);
  patch.indices = own(patch.indices, words);
  for (const name in patch.attributes) patch.attributes[name].array = own(patch.attributes[name].array, floats);
  return patch;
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
const SPARE = 1.5;
/** A batch of more vertices than this keeps no memory that it does not need. */
export const MOST_KEPT = 1 << 17;

/** Many patches in one geometry. Adding one uploads only its own range. */
export class BatchGeometry {
  /** In the order of their places. */
  readonly spans = new Set<Span>();
  private waiting: Span[] = [];
  private vertexEnd = 0;
  private indexEnd = 0;
  /** What lies before these has been uploaded. */
  private sentVertices = 0;
  private sentIndices = 0;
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

  /** It is written at once if there is room, and otherwise at the next `flush`. */
  add(patch: Patch, slot: number): Span {
    const vertexCount = (patch.positions.length / 3) | 0;
    const span = this.spanOf(patch, slot, vertexCount, patch.indices.length);
    if (this.hasRoom(vertexCount, span.indexCount)) this.write(span);
    else {
      keep(patch);
      this.waiting.push(span);
    }
    return span;
  }

  /** Patches that were joined into one. `sizes` has the vertices and the indices of each, and `slots` their poses. */
  addAll(joined: Patch, sizes: readonly number[], slots: readonly number[]): Span[] {
    const spans = slots.map((slot, at) => this.spanOf(undefined, slot, sizes[2 * at], sizes[2 * at + 1]));
    const [vertices, indices] = [joined.positions.length / 3, joined.indices.length];
    if (!this.hasRoom(vertices, indices)) this.repack(vertices, indices);
    this.copyToEnd(joined);
    for (const span of spans) this.enter(span);
    return spans;
  }

  private spanOf(patch: Patch | undefined, slot: number, vertexCount: number, indexCount: number): Span {
    this.liveVertices += vertexCount;
    this.liveIndices += indexCount;
    return { store: this, patch, slot, firstVertex: 0, vertexCount, firstIndex: 0, indexCount };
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
    if (this.spans.size === 0) this.vertexEnd = this.indexEnd = this.sentVertices = this.sentIndices = 0;
  }

  /** Writes what waits. However much came and went in a frame, the buffers are made anew at most once. */
  flush(): void {
    if (this.waiting.length > 0 || this.liveIndices < this.indexEnd / 2) {
      const added = this.waiting.filter((span) => span.patch);
      this.waiting = [];
      let vertices = 0;
      let indices = 0;
      for (let at = 0; at < added.length; at++) {
        vertices += added[at].vertexCount;
        indices += added[at].indexCount;
      }
      if (!this.hasRoom(vertices, indices) || this.liveIndices - indices < this.indexEnd / 2)
        this.repack(vertices, indices);
      for (let at = 0; at < added.length; at++) this.write(added[at]);
    }
    const { geometry, sentVertices, sentIndices, vertexEnd, indexEnd } = this;
    if (sentIndices === indexEnd) return;
    for (const name in geometry.attributes)
      uploadRange(geometry.attributes[name] as BufferAttribute, sentVertices, vertexEnd - sentVertices);
    uploadRange(this.index, sentIndices, indexEnd - sentIndices);
    geometry.setDrawRange(0, indexEnd);
    this.sentVertices = vertexEnd;
    this.sentIndices = indexEnd;
  }

  private get index(): BufferAttribute {
    return this.geometry.index as BufferAttribute;
  }

  private hasRoom(vertices: number, indices: number): boolean {
    const { attributes, index } = this.geometry;
    return (
      index !== null && this.vertexEnd + vertices <= attributes.position.count && this.indexEnd + indices <= index.count
    );
  }

  private write(span: Span): void {
    this.copyToEnd(span.patch as Patch);
    span.patch = undefined;
    this.enter(span);
  }

  private copyToEnd(patch: Patch): void {
    const { attributes } = this.geometry;
    const first = this.vertexEnd;
    const end = first + ((patch.positions.length / 3) | 0);
    attributes.position.array.set(patch.positions, 3 * first);
    // The other three weights are always 0.
    const weights = attributes.skinWeight.array as Uint8Array;
    for (let at = 4 * first; at < 4 * end; at += 4) weights[at] = 255;
    for (const name in patch.attributes) {
      const { array, itemSize } = patch.attributes[name];
      attributes[name].array.set(array, itemSize * first);
    }
    const { indices, base } = patch;
    copyShifted(indices, 0, indices.length, first - base, this.index.array as Uint32Array, this.indexEnd);
  }

  /** Its vertices and indices have been copied to the end. */
  private enter(span: Span): void {
    const { vertexEnd } = this;
    this.geometry.attributes.skinIndex.array.fill(span.slot, 4 * vertexEnd, 4 * (vertexEnd + span.vertexCount));
    this.spans.add(span);
    this.putAtEnd(span);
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
    this.vertexEnd = this.indexEnd = this.sentVertices = this.sentIndices = 0;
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
  }

  private allocate(geometry: BufferGeometry, vertices: number, indices: number): BufferGeometry {
    for (const [name, itemSize] of [...Object.entries(this.itemSizes), ...POSING]) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(itemSize * vertices), itemSize));
    }
    geometry.setAttribute('skinWeight', new BufferAttribute(new Uint8Array(4 * vertices), 4, true));
    return geometry.setIndex(new BufferAttribute(new Uint32Array(indices), 1));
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
