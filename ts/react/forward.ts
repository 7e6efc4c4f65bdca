type Method = (...args: unknown[]) => unknown;

/** An object that keeps its identity and stands for whatever `current` gives. `onCall` hears of each method's call. */
export function forwardTo<T extends object>(current: () => T, onCall: (name: string | symbol) => void): T {
  // So that a method may be destructured, or be a dependency of a hook.
  const methods = new Map<string | symbol, Method>();
  const methodOf =
    (name: string | symbol): Method =>
    (...args) => {
      onCall(name);
      return Reflect.apply(Reflect.get(current(), name) as Method, current(), args);
    };

  return new Proxy({} as T, {
    get(_, name) {
      const value = Reflect.get(current(), name);
      if (typeof value !== 'function' || name === 'constructor') return value;
      if (!methods.has(name)) methods.set(name, methodOf(name));
      return methods.get(name);
    },
    set: (_, name, value) => Reflect.set(current(), name, value),
    has: (_, name) => name in current(),
    getPrototypeOf: () => Object.getPrototypeOf(current()),
  });
}
