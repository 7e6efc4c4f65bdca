// A module packs an eighth smaller when each kind of operand is kept apart from the opcodes. The build deals the bytes
// out to streams and `init()` gathers them, both by one walk, so an opcode that it misreads costs only size.

const [OTHER, OPCODES, LOCALS, OFFSETS, CONSTANTS, BRANCHES, CALLS, FLOATS, STREAMS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const CODE_SECTION = 10;

/** `move` takes the module's next byte from or to a stream, and returns it. */
function walk(length: number, move: (stream: number, at: number) => number): void {
  let at = 0;
  const byte = (stream: number): number => (at < length ? move(stream, at++) : 0);
  const bytes = (stream: number, count: number): void => {
    for (let left = count; left > 0; left--) byte(stream);
  };
  const number = (stream: number): number => {
    const low = byte(stream);
    return low < 128 ? low : low - 128 + 128 * number(stream);
  };
  const address = (): void => {
    byte(OPCODES);
    number(OFFSETS);
  };
  const instruction = (): void => {
    const code = byte(OPCODES);
    if (code >= 32 && code <= 34) number(LOCALS);
    else if (code >= 40 && code <= 62) address();
    else if (code === 65 || code === 66) number(CONSTANTS);
    else if (code === 67 || code === 68) bytes(FLOATS, 4 * (code - 66));
    else if (code === 12 || code === 13) number(BRANCHES);
    else if (code === 14) bytes(BRANCHES, number(BRANCHES) + 1);
    else if (code === 16) number(CALLS);
    else if ((code >= 2 && code <= 4) || code === 35 || code === 36 || code === 252) byte(OPCODES);
    else if (code === 253) {
      const vector = number(OPCODES);
      if (vector <= 11 || (vector >= 84 && vector <= 93)) address();
      if (vector === 12 || vector === 13) bytes(FLOATS, 16);
      if ((vector >= 21 && vector <= 34) || (vector >= 84 && vector <= 91)) byte(OPCODES);
    }
  };

  bytes(OTHER, 8);
  while (at < length) {
    const [section, size] = [byte(OTHER), number(OTHER)];
    if (section !== CODE_SECTION) bytes(OTHER, size);
    for (let functions = section === CODE_SECTION ? number(OTHER) : 0; functions > 0; functions--) {
      const end = number(OTHER) + at;
      for (let declared = 2 * number(OTHER); declared > 0; declared--) number(OTHER);
      while (at < end) instruction();
    }
  }
}

/** Where each stream starts, and then the streams. */
export function splitStreams(module: Uint8Array): Uint8Array {
  const streams = Array.from({ length: STREAMS }, (): number[] => []);
  walk(module.length, (stream, at) => {
    streams[stream].push(module[at]);
    return module[at];
  });
  const starts = Uint32Array.from(streams, (_, index) => 4 * STREAMS + streams.slice(0, index).flat().length);
  return Uint8Array.from([...new Uint8Array(starts.buffer), ...streams.flat()]);
}

export function joinStreams(split: Uint8Array): Uint8Array<ArrayBuffer> {
  const next = new Uint32Array(split.slice(0, 4 * STREAMS).buffer);
  const module = new Uint8Array(split.length - 4 * STREAMS);
  walk(module.length, (stream, at) => {
    module[at] = split[next[stream]++];
    return module[at];
  });
  return module;
}
