import { SpallError } from '../../base/error.js';
import { ChunkReader, malformed } from './chunk-reader.js';

const FILE_HEADER = 8;
const CHUNK_HEADER = 12;
/** MagicaVoxel writes 150 and 200. Any version is tried, since the format grows by chunks that readers may skip. */
const MAGIC = 'VOX ';

function cutOff(needed: number, file: DataView): SpallError {
  const message = `The .vox file is cut off: it has ${file.byteLength} bytes, and needs at least ${needed}.`;
  return new SpallError('file/cut-off', message);
}

function idAt(file: DataView, at: number): string {
  let id = '';
  for (let index = at; index < Math.min(at + 4, file.byteLength); index++) {
    const code = file.getUint8(index);
    id += code >= 32 && code < 127 ? String.fromCharCode(code) : '?';
  }
  return id;
}

/** Where the chunk that starts at `at` ends, with its children. */
function endOf(file: DataView, at: number): number {
  if (at + CHUNK_HEADER > file.byteLength) return at + CHUNK_HEADER;
  return at + CHUNK_HEADER + file.getUint32(at + 4, true) + file.getUint32(at + 8, true);
}

/** The chunks in MAIN, in order. */
export function* chunksOf(bytes: Uint8Array): Generator<ChunkReader> {
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const magic = idAt(file, 0);
  if (!MAGIC.startsWith(magic)) {
    throw new SpallError(
      'file/unrecognized',
      `This is not a MagicaVoxel file: it starts with "${magic}", not "${MAGIC}".`,
    );
  }
  if (file.byteLength >= FILE_HEADER + 4 && idAt(file, FILE_HEADER) !== 'MAIN') {
    throw malformed(`The .vox file's first chunk is "${idAt(file, FILE_HEADER)}", not "MAIN".`);
  }
  const promised = endOf(file, FILE_HEADER);
  if (promised > file.byteLength) throw cutOff(promised, file);

  // Some exporters give MAIN too small a size, and some pad the file. So whole chunks after it count, and scraps do not.
  for (let at = FILE_HEADER + CHUNK_HEADER + file.getUint32(FILE_HEADER + 4, true); at < file.byteLength; ) {
    const [id, end] = [idAt(file, at), endOf(file, at)];
    if (at >= promised && !/^\w{4}$/.test(id)) return;
    if (end > file.byteLength) throw cutOff(end, file);
    const start = at + CHUNK_HEADER;
    yield new ChunkReader(bytes.subarray(start, start + file.getUint32(at + 4, true)), id, at);
    at = end;
  }
}
