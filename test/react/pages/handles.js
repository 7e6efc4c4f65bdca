// Counts the objects that hold memory of Spall's modules. Each is registered for finalizing until it is freed.
// Import it first.
export const handles = { live: 0 };

globalThis.FinalizationRegistry = class extends FinalizationRegistry {
  #isSpalls = /\/wasm\/spall/.test(new Error().stack);

  register(...args) {
    if (this.#isSpalls) handles.live++;
    super.register(...args);
  }

  unregister(token) {
    const wasThere = super.unregister(token);
    if (this.#isSpalls && wasThere) handles.live--;
    return wasThere;
  }
};
