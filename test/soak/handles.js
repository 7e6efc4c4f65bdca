// Counts what the modules hold for JavaScript. Each such object is registered for a finalizer until it is freed.

/** By class. One that is left to its finalizer stays here. */
export const handles = {};

const { register, unregister } = FinalizationRegistry.prototype;
const counted = new WeakSet();

FinalizationRegistry.prototype.register = function (target, ...rest) {
  const { name } = target.constructor;
  // Rapier's are named Raw….
  if ('__wbg_ptr' in target && /Handle$|^(MeshInput|Sliced)$/.test(name) && !name.startsWith('Raw')) {
    counted.add(target);
    handles[name] = (handles[name] ?? 0) + 1;
  }
  register.call(this, target, ...rest);
};

FinalizationRegistry.prototype.unregister = function (target) {
  if (counted.delete(target)) handles[target.constructor.name]--;
  return unregister.call(this, target);
};
