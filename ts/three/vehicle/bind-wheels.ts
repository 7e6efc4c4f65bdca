import type { Object3D } from 'three';
import { checkOptions, describe, invalid, readBoolean } from '../../base/check.js';
import { SpallError } from '../../base/error.js';
import { suggest } from '../../base/suggest.js';
import type { DeformableBody } from '../../vehicle/api.js';
import { WheelSystem } from '../../vehicle/wheels/system.js';
import {
  WHEELSET_OPTIONS,
  type Wheel,
  type WheelOptions,
  type Wheels,
  type Wheelset,
} from '../../vehicle/wheels/wheels.js';
import { Features } from '../features.js';
import type { DestructionView } from '../view.js';
import { readTarget } from './dentable.js';
import { Fleet } from './fleet.js';
import { RunningGear } from './running-gear.js';
import { TireView } from './tire-view.js';
import { findWheels, type WheelShape } from './wheel-shapes.js';

export interface BindWheelsOptions extends WheelOptions {
  /** The wheels' nodes or their names, for a model whose names do not tell. They may lie outside the model. */
  wheelNodes?: readonly (Object3D | string)[];
  /** Whether Spall steers, spins and springs the wheels' nodes by the controller. Default false: you do. */
  animate?: boolean;
}

export const WHEEL_OPTIONS = [...WHEELSET_OPTIONS, 'wheelNodes', 'animate'] as const;

/** In radii. A node that is farther from a wheel, seen from above, is not that wheel. */
const MATCHING_DISTANCE = 2;

/**
 * Gives wheels to a car that the view draws, so that it gets dirty and its tires flex. With neither a controller nor
 * poses, they are where the model has them. Returns undefined if there are none.
 */
export function bindWheels(
  view: DestructionView,
  target: DeformableBody,
  model: Object3D,
  options: BindWheelsOptions = {},
): Wheels | undefined {
  const fleet = Features.of(view, Fleet);
  checkOptions('bindWheels()', options, WHEEL_OPTIONS);
  const { wheelNodes, animate = false, ...physical } = options;
  const car = fleet.cars.get(readTarget(fleet, target));
  if (car?.shape.model !== model) throw invalid('The model', 'the one that dentable() or bindDents() was given', model);
  const given = wheelNodes === undefined ? undefined : readWheelNodes(wheelNodes, model);
  const shapes = findWheels(model, car.shape.placement, given);
  const dented = car.shape.panels.find(({ mesh }) =>
    shapes.some(({ meshes }) => meshes.some((one) => one.mesh === mesh)),
  );
  if (dented) {
    throw new SpallError('wheels/dents', `The wheel ${describe(dented.mesh.name)} dents. Add its node to exclude.`);
  }

  let { wheels } = car.target;
  if (readBoolean('animate', animate) && !(physical.controller ?? wheels?.controller)) {
    throw new SpallError('options/invalid', 'animate needs a controller to follow.');
  }
  if (!wheels || Object.values(physical).some((value) => value !== undefined)) {
    if (physical.controller === undefined && physical.poses === undefined) {
      if (shapes.length === 0) return undefined;
      physical.poses = shapes.map(({ hub, radius }) => ({ localPosition: hub, radius }));
    }
    wheels = fleet.system.runtime.system(WheelSystem).add(car.target, physical);
  }
  car.releaseWheels?.();
  Features.of(view, TireView).add(new RunningGear(car, wheels, match(wheels, shapes), animate));
  return wheels;
}

export function readWheelNodes(entries: readonly (Object3D | string)[], model: Object3D): Object3D[] {
  if (!Array.isArray(entries)) throw invalid('wheelNodes', 'an array', entries);
  const nodes: Object3D[] = [];
  model.traverse((node) => nodes.push(node));
  return Array.from(entries, (entry, index) => {
    if (entry?.isObject3D) return entry;
    if (typeof entry !== 'string') throw invalid(`wheelNodes[${index}]`, 'a name or a THREE.Object3D', entry);
    const named = nodes.find(({ name, userData }) => name === entry || userData.name === entry);
    if (named) return named;
    const hint = suggest(entry, nodes.map(({ name }) => name).filter(Boolean));
    throw new SpallError('options/invalid', `wheelNodes[${index}]: the model has no node ${describe(entry)}.${hint}`);
  });
}

/** The nearest pairs first, so that the order of neither list matters. */
function match({ list }: Wheelset, shapes: readonly WheelShape[]): Map<Wheel, WheelShape> {
  const pairs = list.flatMap((wheel) =>
    shapes.map((shape) => ({ wheel, shape, gap: Math.hypot(wheel.hub.x - shape.hub.x, wheel.hub.z - shape.hub.z) })),
  );
  const [matched, taken] = [new Map<Wheel, WheelShape>(), new Set<WheelShape>()];
  for (const { wheel, shape, gap } of pairs.sort((a, b) => a.gap - b.gap)) {
    if (matched.has(wheel) || taken.has(shape) || gap > MATCHING_DISTANCE * Math.max(shape.radius, wheel.radius))
      continue;
    matched.set(wheel, shape);
    taken.add(shape);
  }
  return matched;
}
