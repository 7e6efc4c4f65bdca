import { readFileSync } from 'node:fs';
import { compress } from 'lzma1';
import { expect, test } from 'vitest';
import { fromBase64 } from '../../ts/kernel/instance.ts';
import { unpackLzma } from '../../ts/kernel/lzma.ts';
import { joinStreams, splitStreams } from '../../ts/kernel/streams.ts';
import embedded from '../../wasm/spall.embedded.js';
import { seeded } from '../support/random.js';

test('the embedded module unpacks to the module', () => {
  const module = readFileSync(new URL('../../wasm/spall_bg.wasm', import.meta.url));
  expect(module.equals(joinStreams(unpackLzma(fromBase64(embedded))))).toBe(true);
});

test.each(['vehicle', 'voxel'])('the %s module is the same after it is split into streams and joined', (name) => {
  const module = readFileSync(new URL(`../../wasm/${name}_bg.wasm`, import.meta.url));
  expect(module.equals(joinStreams(splitStreams(module)))).toBe(true);
});

test.each([1, 2, 3, 4, 5, 6])('what a peer packed unpacks to the same bytes (seed %i)', (seed) => {
  const random = seeded(seed);
  const bytes = [0];
  // Noise, and copies of every length from near and far.
  while (bytes.length < 8 ** (seed - 1)) {
    const back = Math.ceil(bytes.length ** random());
    if (random() < 0.5) bytes.push(Math.floor(256 ** random()));
    else for (let left = 300 ** random(); left > 0; left--) bytes.push(bytes[bytes.length - back]);
  }
  expect([...unpackLzma(compress(Uint8Array.from(bytes), 6))]).toEqual(bytes);
});
