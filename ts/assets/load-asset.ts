import { invalid } from '../base/check.js';
import { assetFromBytes } from '../kernel/format.js';
import { type Asset, SharedAsset } from './asset.js';

/** Opens what `asset.toBytes()` or `spall cook` wrote. The bytes are copied, and may be reused at once. */
export function loadAsset(bytes: Uint8Array | ArrayBuffer): Asset {
  if (ArrayBuffer.isView(bytes)) {
    return new SharedAsset(assetFromBytes(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)));
  }
  if (bytes?.[Symbol.toStringTag] === 'ArrayBuffer') return loadAsset(new Uint8Array(bytes));
  throw invalid("loadAsset()'s argument", 'the bytes of a file, as a Uint8Array or an ArrayBuffer', bytes);
}
