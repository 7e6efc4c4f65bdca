// The checksum as docs/file-format.md gives it, from the xxHash specification. It shares no code with the module.
const [P1, P2, P3, P4, P5] = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
];
const wrap = (value) => BigInt.asUintN(64, value);
const turn = (value, bits) => wrap(value << bits) | (wrap(value) >> (64n - bits));
const round = (sum, lane) => wrap(turn(sum + lane * P2, 31n) * P1);

function xxh64(bytes, seed) {
  let [at, hash] = [0, seed + P5];
  if (bytes.length >= 32) {
    const sums = [seed + P1 + P2, seed + P2, seed, seed - P1];
    for (const end = bytes.length - (bytes.length % 32); at < end; at += 8)
      sums[(at / 8) % 4] = round(sums[(at / 8) % 4], bytes.readBigUInt64LE(at));
    hash = turn(sums[0], 1n) + turn(sums[1], 7n) + turn(sums[2], 12n) + turn(sums[3], 18n);
    for (const sum of sums) hash = (hash ^ round(0n, sum)) * P1 + P4;
  }
  hash += BigInt(bytes.length);
  for (; at + 8 <= bytes.length; at += 8) hash = turn(hash ^ round(0n, bytes.readBigUInt64LE(at)), 27n) * P1 + P4;
  for (; at + 4 <= bytes.length; at += 4) hash = turn(hash ^ (BigInt(bytes.readUInt32LE(at)) * P1), 23n) * P2 + P3;
  for (; at < bytes.length; at++) hash = turn(hash ^ (BigInt(bytes[at]) * P5), 11n) * P1;
  hash = wrap(hash);
  hash = wrap((hash ^ (hash >> 33n)) * P2);
  hash = wrap((hash ^ (hash >> 29n)) * P3);
  return hash ^ (hash >> 32n);
}

export const HEADER_BYTES = 20;

/** Makes the header of `file`, a Buffer, fit its body. */
export function seal(file) {
  file.writeUInt32LE(file.length - HEADER_BYTES, 8);
  file.writeBigUInt64LE(xxh64(file.subarray(HEADER_BYTES), xxh64(file.subarray(0, 12), 0n)), 12);
  return file;
}
