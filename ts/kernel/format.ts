import { AssetHandle } from '../../wasm/spall.js';
import { SpallError } from '../base/error.js';
import { KernelAsset } from './asset.js';
import { callKernel } from './module.js';

/** The file and what it unpacks to must fit in the module together. */
export const MAX_FILE_BYTES = 500_000_000;

function checkSize(bytes: Uint8Array): Uint8Array {
  if (bytes.length <= MAX_FILE_BYTES) return bytes;
  throw new SpallError('limit/exceeded', `The asset file has ${bytes.length} bytes. The limit is ${MAX_FILE_BYTES}.`);
}

export function assetToBytes({ handle }: KernelAsset): Uint8Array {
  return checkSize(callKernel(() => handle.toBytes()));
}

export function assetFromBytes(bytes: Uint8Array): KernelAsset {
  checkSize(bytes);
  const handle = callKernel(() => AssetHandle.fromBytes(bytes));
  const layout = Array.from(handle.itemSizes(), (size, index) => [handle.attributeName(index), size] as const);
  const asset = new KernelAsset(handle, layout);
  try {
    // Parsed now, so that it is the loading that fails and not the first spawn.
    void asset.defaults.options;
    return asset;
  } catch (cause) {
    asset.release();
    throw new SpallError('file/malformed', 'The asset is malformed, in its options.', { cause });
  }
}
