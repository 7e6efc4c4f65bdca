import type { BufferGeometry } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { decodeText } from '../../base/text.js';
import { checkDecimalPoints } from './numbers.js';

const [HEADER_BYTES, FACE_BYTES] = [84, 50];

export function parseStl(bytes: Uint8Array<ArrayBuffer>): BufferGeometry {
  // Many a binary file starts with "solid" too.
  const isText = /^\s*solid[\s\S]*\sfacet\s+normal/i.test(decodeText(bytes.subarray(0, 4096)));
  const geometry = isText ? parseText(decodeText(bytes)) : parseBinary(bytes);
  // Many exporters write zeros for them.
  geometry.computeVertexNormals();
  return geometry;
}

function parseBinary(bytes: Uint8Array<ArrayBuffer>): BufferGeometry {
  const faces = bytes.length < HEADER_BYTES ? Infinity : new DataView(bytes.buffer).getUint32(80, true);
  const length = HEADER_BYTES + FACE_BYTES * faces;
  if (length > bytes.length) throw new Error('it is cut off, or is not an STL file');
  // With bytes after its end, the loader would go by the first word.
  return new STLLoader().parse(bytes.buffer.slice(0, length));
}

function parseText(given: string): BufferGeometry {
  const text = given.toLowerCase();
  checkDecimalPoints(text, /^[ \t]*vertex[ \t].*,/m);
  if (text.lastIndexOf('endsolid') < text.lastIndexOf('facet normal')) throw new Error('it is cut off');
  const geometry = new STLLoader().parse(text.trimStart());
  const corners = text.match(/^[ \t]*vertex[ \t]/gm)?.length ?? 0;
  if (geometry.attributes.position.count < corners) throw new Error('one of its vertices is not three numbers');
  return geometry;
}
