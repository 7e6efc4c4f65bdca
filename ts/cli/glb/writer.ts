// The container of glTF 2.0: lists of JSON objects, and one buffer.

export type Json = Record<string, unknown>;
type List = 'nodes' | 'meshes' | 'accessors' | 'bufferViews' | 'materials' | 'textures' | 'samplers' | 'images';

const [FLOAT, UNSIGNED_INT] = [5126, 5125];
const [VERTEX_BUFFER, INDEX_BUFFER] = [34962, 34963];

export class GlbWriter {
  readonly extensionsUsed = new Set<string>();
  readonly extensionsRequired = new Set<string>();
  private readonly lists: Partial<Record<List, Json[]>> = {};
  private readonly blocks: Buffer[] = [];
  private length = 0;

  /** Returns its index. */
  add(list: List, item: Json): number {
    this.lists[list] ??= [];
    return this.lists[list].push(item) - 1;
  }

  addView(data: ArrayBufferView, target?: number): number {
    const view = { buffer: 0, byteOffset: this.length, byteLength: data.byteLength, target };
    const block = padded(Buffer.from(data.buffer, data.byteOffset, data.byteLength), 0);
    this.blocks.push(block);
    this.length += block.length;
    return this.add('bufferViews', view);
  }

  addVertices(values: Float32Array, itemSize: number, bounds?: { min: number[]; max: number[] }): number {
    const [type, count] = [itemSize === 1 ? 'SCALAR' : `VEC${itemSize}`, values.length / itemSize];
    const bufferView = this.addView(values, VERTEX_BUFFER);
    return this.add('accessors', { bufferView, componentType: FLOAT, type, count, ...bounds });
  }

  addIndices(indices: Uint32Array): number {
    const bufferView = this.addView(indices, INDEX_BUFFER);
    return this.add('accessors', { bufferView, componentType: UNSIGNED_INT, type: 'SCALAR', count: indices.length });
  }

  /** With one scene of these nodes. */
  finish(nodes: number[]): Uint8Array {
    const listed = (names: Set<string>): string[] | undefined => (names.size > 0 ? [...names] : undefined);
    const json = JSON.stringify({
      asset: { version: '2.0', generator: 'Spall' },
      extensionsUsed: listed(this.extensionsUsed),
      extensionsRequired: listed(this.extensionsRequired),
      scene: 0,
      scenes: [{ nodes }],
      ...this.lists,
      buffers: [{ byteLength: this.length }],
    });
    const text = padded(Buffer.from(json), 0x20);
    const header = [Buffer.from('glTF'), word(2), word(28 + text.length + this.length)];
    const chunks = [word(text.length), Buffer.from('JSON'), text, word(this.length), Buffer.from('BIN\0')];
    return Buffer.concat([...header, ...chunks, ...this.blocks]);
  }
}

const word = (value: number): Uint8Array => new Uint8Array(Uint32Array.of(value).buffer);

function padded(bytes: Buffer, filler: number): Buffer {
  return bytes.length % 4 === 0 ? bytes : Buffer.concat([bytes, Buffer.alloc(4 - (bytes.length % 4), filler)]);
}
