// What the soak holds true. These throw plain errors, since `expect` is too slow for so many calls.
import { budgetsInUse } from '../../ts/diagnostics/budgets.ts';
import { Runtime } from '../../ts/runtime/runtime.ts';

export function check(isTrue, complain) {
  if (!isTrue) throw new Error(complain());
}

/** Lets a call throw the errors whose code matches. */
export function refusing(code, call) {
  try {
    return call();
  } catch (error) {
    if (!code.test(error.code)) throw error;
    return undefined;
  }
}

function sumOf(floats) {
  let sum = 0;
  for (let at = 0; at < floats.length; at++) sum += floats[at];
  return sum;
}

/** Looks through plain data, and not into entities. */
export function checkNumbers(value, path) {
  if (typeof value === 'number') check(Number.isFinite(value), () => `${path} is ${value}.`);
  else if (value instanceof Float32Array)
    check(Number.isFinite(sumOf(value)), () => `${path} holds a NaN or an infinity.`);
  else if (Array.isArray(value) || value?.constructor === Object) {
    for (const key in value) checkNumbers(value[key], `${path}.${key}`);
  }
}

export function checkBodies({ world }) {
  world.forEachRigidBody((body) => {
    const [p, q, v, w] = [body.translation(), body.rotation(), body.linvel(), body.angvel()];
    const sum = p.x + p.y + p.z + q.x + q.y + q.z + q.w + v.x + v.y + v.z + w.x + w.y + w.z + body.mass();
    check(Number.isFinite(sum), () => `A body has ${JSON.stringify([p, q, v, w, body.mass()])}.`);
  });
}

export function checkParts({ world, things }) {
  for (const { entity, plan } of things.values()) {
    const handles = plan.kind === 'voxels' ? entity.pieces().map(({ body }) => body) : [];
    if (entity?.kind === 'destructible') handles.push(...Object.values(entity.state().parts));
    for (const handle of handles)
      check(world.getRigidBody(handle)?.handle === handle, () => `${entity.id} has a dead body.`);
  }
}

function buffersOf(object) {
  const materials = [object.material ?? [], object.customDepthMaterial ?? []].flat();
  const textures = materials.flatMap(Object.values).filter((value) => value?.isTexture);
  return [object.geometry, object.skeleton?.boneTexture, ...materials, ...textures].filter(Boolean);
}

/** The geometries, materials and textures that a renderer would have met, until each is disposed. */
export class Buffers {
  held = new Map();
  #exempt = new WeakSet();

  exempt(root) {
    root.traverse((object) => {
      for (const buffer of buffersOf(object)) this.#exempt.add(buffer);
    });
  }

  /** Also checks the numbers in them. */
  meet(scene) {
    scene.updateMatrixWorld();
    scene.traverseVisible((object) => {
      const name = `${object.type} "${object.name}"`;
      checkNumbers(object.matrixWorld.elements, `The matrix of ${name}`);
      checkNumbers(object.instanceMatrix?.array.subarray(0, 16 * object.count), `The instances of ${name}`);
      for (const buffer of buffersOf(object)) {
        if (this.#exempt.has(buffer)) continue;
        for (const [key, { array }] of Object.entries(buffer.attributes ?? {}))
          checkNumbers(array, `${key} of ${name}`);
        checkNumbers(buffer.image?.data, `A texture of ${name}`);
        if (!this.held.has(buffer)) buffer.addEventListener('dispose', () => this.held.delete(buffer));
        this.held.set(buffer, `${buffer.type} of ${name}`);
      }
    });
  }
}

/** For a world whose things have all been disposed, and whose particles have had their time. */
export function checkEmpty({ world, destruction, scene }) {
  const { entities, bodies, colliders, counters } = destruction.stats();
  const settings = Runtime.of(destruction).settings;
  const left = {
    entities,
    bodies,
    colliders,
    "Rapier's bodies": world.bodies.len(),
    "Rapier's colliders": world.colliders.len() - 1,
    "Rapier's joints": world.impulseJoints.len() + world.multibodyJoints.len(),
    "Rapier's controllers": world.characterControllers.size,
    chunks: counters.structure.chunks + counters.structure.bonds + counters.structure.islands,
    ...Object.fromEntries(budgetsInUse(counters, settings).map(({ name, used }) => [name, used])),
    'bound objects': counters.view.objects + counters.view.assets,
  };
  scene.traverseVisible((object) => {
    if (object.geometry && object.count !== 0 && object.geometry.drawRange.count > 0)
      left[`${object.type} "${object.name}"`] = 1;
  });
  return Object.entries(left).filter(([, count]) => count !== 0);
}

/** How many objects and entries can be reached from a destruction's runtime, by the class of what holds them. */
export function census({ destruction, world, view = {} }) {
  const counts = {};
  // Plain objects and lists go by the field that holds them, or one holder's ebb would hide another's leak.
  const names = new Map([Runtime.of(destruction), view].map((root) => [root, root.constructor.name]));
  for (const [object, name] of names) {
    // Rapier's own tables keep their largest size.
    if (ArrayBuffer.isView(object) || object === world) continue;
    counts[name] = (counts[name] ?? 0) + 1;
    if (isList(object)) counts[`${name}, items`] = (counts[`${name}, items`] ?? 0) + (object.size ?? object.length);
    const inner = isList(object) ? [...object.entries()].flat().map((value) => ['', value]) : Object.entries(object);
    for (const [key, value] of inner) {
      if (typeof value !== 'object' || value === null || names.has(value) || UNCOUNTED.includes(key)) continue;
      names.set(value, !isPlain(value) ? value.constructor.name : isPlain(object) ? name : `${name}.${key}`);
    }
  }
  return counts;
}

/**
 * A renderer would empty the first, and a matrix always has 16 of the second. Counted, they would make the three voxel
 * pages that an old view keeps look like a leak beside a new view. Their holders are counted.
 */
const UNCOUNTED = ['updateRanges', 'elements'];

const isList = (object) => object instanceof Map || object instanceof Set || Array.isArray(object);
const isPlain = (object) => isList(object) || (object.constructor ?? Object) === Object;
