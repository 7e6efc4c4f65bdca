const MASK = (1n << 64n) - 1n;

/** A 64-bit FNV-1a hash, for joining the few fingerprints that the module has already reduced. */
export function hashText(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < text.length; index++) {
    hash = ((hash ^ BigInt(text.charCodeAt(index))) * 0x100000001b3n) & MASK;
  }
  return toHex(hash);
}

export function toHex(hash: bigint): string {
  return hash.toString(16).padStart(16, '0');
}
