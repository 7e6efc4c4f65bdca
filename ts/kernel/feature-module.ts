import { fromBase64, Instance } from './instance.js';
import { assertReady } from './module.js';

type Start = (options: { module: WebAssembly.Module }) => { memory: WebAssembly.Memory };

/**
 * The module of a feature that has an entry point of its own. It comes with that entry's JavaScript and starts on first
 * use, so `init()` need not know of it, and a game may import the feature at any time.
 */
export class FeatureModule extends Instance {
  private module: WebAssembly.Module | undefined;

  constructor(
    private readonly start: Start,
    private readonly base64: string,
  ) {
    super();
  }

  get compiled(): WebAssembly.Module {
    assertReady();
    this.module ??= new WebAssembly.Module(fromBase64(this.base64));
    return this.module;
  }

  /** A worker has no copy of the bytes, and is sent what the main thread compiled. */
  adopt(module: WebAssembly.Module): void {
    if (!this.memory) this.attach(this.start({ module }).memory);
  }

  override call<T>(work: () => T): T {
    if (!this.memory) this.adopt(this.compiled);
    return super.call(work);
  }
}
