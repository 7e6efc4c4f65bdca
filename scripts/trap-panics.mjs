// A panic only ever traps, and nobody reads its message. With the bodies of the panic functions cut down to that trap,
// wasm-opt drops each call's arguments and all the formatting behind them. Stable Rust has no flag for this.
const [CODE, FUNCTION_NAMES] = [10, 1];
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.of(3, 0, 0x00, 0x0b);
const PANICS =
  /^(core::panicking::|core::(option|result)::(unwrap|expect)_failed|core::slice::.*_fail|core::str::slice_error_fail|core::cell::panic_|alloc::raw_vec::(capacity_overflow|handle_error)|alloc::alloc::handle_alloc_error|core::slice::sort::.*panic_|alloc::vec::.*assert_failed|std::thread::local::panic_)/;

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  number() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  block() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  *sections() {
    while (this.at < this.bytes.length) yield { id: this.number(), body: this.block() };
  }
}

const number = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...number(value >>> 7)]);
const block = (bytes) => Buffer.concat([Buffer.from(number(bytes.length)), bytes]);

function panicsIn(module) {
  const [section] = WebAssembly.Module.customSections(module, 'name');
  const names = new Reader(
    [...new Reader(Buffer.from(section)).sections()].find(({ id }) => id === FUNCTION_NAMES).body,
  );
  const all = Array.from({ length: names.number() }, () => [names.number(), names.block().toString()]);
  // Rust's newer mangling puts a crate's hash after its name.
  return new Set(all.filter(([, name]) => PANICS.test(name.replace(/\[\w+\]/g, ''))).map(([index]) => index));
}

/** `bytes` is a module that still has its functions' names. */
export function trapPanics(bytes) {
  const module = new WebAssembly.Module(bytes);
  const panics = panicsIn(module);
  if (panics.size === 0) throw new Error('No panic function was found by its name.');
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function').length;
  const sections = [...new Reader(bytes.subarray(8)).sections()].map(({ id, body }) => {
    if (id !== CODE) return Buffer.concat([Buffer.of(id), block(body)]);
    const code = new Reader(body);
    const bodies = Array.from({ length: code.number() }, (_, at) => {
      const old = code.block();
      return panics.has(imported + at) ? TRAP : block(old);
    });
    return Buffer.concat([Buffer.of(id), block(Buffer.concat([Buffer.from(number(bodies.length)), ...bodies]))]);
  });
  return Buffer.concat([bytes.subarray(0, 8), ...sections]);
}
