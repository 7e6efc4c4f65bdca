import { useRef } from 'react';

/** By value, for what is written inline in JSX. Functions count as the same. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b) || (typeof a === 'function' && typeof b === 'function')) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || a.constructor !== b.constructor) return false;
  if ('equals' in a && typeof a.equals === 'function') return a.equals(b);
  if (!Array.isArray(a) && a.constructor !== Object) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}

/** The first of the values that have been the same since, for a hook's dependencies. */
export function useSame<T>(value: T): T {
  const kept = useRef(value);
  if (!isSame(kept.current, value)) kept.current = value;
  return kept.current;
}
