// PLYLoader passes over a face of more than four corners, and over a missing end, without a word. This looks for both.
import type { BufferGeometry } from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { decodeText } from '../../base/text.js';

/** Gives the body's next number, which has this type. */
type Next = (type: string) => number;

const TYPES = [
  [/^(char|int8)$/, 1, 'getInt8'],
  [/^(uchar|uint8)$/, 1, 'getUint8'],
  [/^(short|int16)$/, 2, 'getInt16'],
  [/^(ushort|uint16)$/, 2, 'getUint16'],
  [/^(int|int32)$/, 4, 'getInt32'],
  [/^(uint|uint32)$/, 4, 'getUint32'],
  [/^(float|float32)$/, 4, 'getFloat32'],
  [/^(double|float64)$/, 8, 'getFloat64'],
] as const;

export function parsePly(bytes: Uint8Array<ArrayBuffer>): BufferGeometry {
  const header = /^\s*ply\s[\s\S]*?^[ \t]*end_header[ \t]*(\r\n?|\n)/m.exec(decodeText(bytes.subarray(0, 65_536)))?.[0];
  if (!header) throw new Error('it has no PLY header');
  const lines = header.split(/\r\n?|\n/).map((line) => line.trim().split(/\s+/));
  const format = lines.find(([word]) => word === 'format')?.[1];
  const body = format === 'ascii' ? decodeText(bytes).slice(header.length) : undefined;
  const start = Buffer.from(bytes.buffer).indexOf('end_header') + header.length - header.lastIndexOf('end_header');
  const next = body === undefined ? binaryNumbers(bytes, start, format !== 'binary_big_endian') : textNumbers(body);
  const fans = fansOfLargeFaces(lines, next);

  const tidy = lines.map((words) => words.join(' ')).filter(Boolean);
  const geometry = new PLYLoader().parse(body === undefined ? bytes.buffer : `${tidy.join('\n')}\n${body}`);
  if (fans.length === 0) return geometry;
  // Colors or UVs on the faces make the loader give each triangle vertices of its own.
  const vertices = Number(lines.find(([word, name]) => word === 'element' && name === 'vertex')?.[2]);
  if (!geometry.index && geometry.attributes.position.count !== vertices) {
    throw new Error('it has faces of more than four corners. Export it as triangles');
  }
  return geometry.setIndex([...(geometry.index?.array ?? []), ...fans]);
}

function fansOfLargeFaces(header: string[][], next: Next): number[] {
  const elements: { name: string; count: number; properties: string[][] }[] = [];
  for (const [word, ...rest] of header) {
    if (word === 'element') elements.push({ name: rest[0], count: Number(rest[1]), properties: [] });
    if (word === 'property') elements.at(-1)?.properties.push(rest);
  }
  if (!elements.some(({ name, count }) => name === 'face' && count > 0)) throw new Error('it has points but no faces');
  const fans: number[] = [];
  for (const { name, count, properties } of elements) {
    if (properties.length === 0 && count > 0) throw new Error(`its element "${name}" has no properties`);
    for (let item = 0; item < count; item++) {
      for (const [type, countType, itemType, property] of properties) {
        const values: number[] = [];
        for (let left = type === 'list' ? next(countType) : 1; left > 0; left--) values.push(next(itemType ?? type));
        const isLarge = name === 'face' && values.length > 4 && property.startsWith('vertex_ind');
        for (let corner = 2; isLarge && corner < values.length; corner++)
          fans.push(values[0], values[corner - 1], values[corner]);
      }
    }
  }
  return fans;
}

function textNumbers(body: string): Next {
  const words = body.matchAll(/\S+/g);
  return () => {
    const word = words.next().value?.[0];
    if (word === undefined) throw new Error('it is cut off');
    if (Number.isNaN(Number(word)) && !/nan|inf/i.test(word)) throw new Error(`"${word.slice(0, 30)}" is not a number`);
    return Number(word);
  };
}

function binaryNumbers({ buffer }: Uint8Array, start: number, isLittleEndian: boolean): Next {
  const view = new DataView(buffer);
  let end = start;
  return (type) => {
    const [, size, getter] = TYPES.find(([names]) => names.test(type)) ?? [];
    if (!size || !getter) throw new Error(`it has the unknown type "${type}"`);
    end += size;
    if (end > view.byteLength) throw new Error('it is cut off');
    return view[getter](end - size, isLittleEndian);
  };
}
