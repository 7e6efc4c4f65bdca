import { type Object3D, Quaternion, Vector3 } from 'three';
import { checkOptions, invalid, isObject } from '../../base/check.js';
import type { Vec3 } from '../../base/vector.js';
import { copy } from '../../base/vector.js';
import type { DeformableBody } from '../../vehicle/api.js';
import type { PartOptions } from '../../vehicle/parts/api.js';
import { PartSystem } from '../../vehicle/parts/system.js';
import { DEFORMABLE_OPTIONS } from '../../vehicle/system.js';
import { type WindowOptions, Windows } from '../../vehicle/windows/windows.js';
import { Features } from '../features.js';
import { GlassDrawing } from '../glass/drawing.js';
import { hide } from '../hiding.js';
import type { DestructionView } from '../view.js';
import { type BindWheelsOptions, bindWheels, readWheelNodes, WHEEL_OPTIONS } from './bind-wheels.js';
import type { Car, Shape } from './car.js';
import { type BindDentsOptions, boxAround, type DentableOptions, dentable, readShape, readTarget } from './dentable.js';
import { Fleet } from './fleet.js';
import { checkModel, readExclusion } from './panels.js';
import { DrawnWindows } from './parts/drawn-windows.js';
import { findParts, type ListedPart, type ModelPart } from './parts/find-parts.js';
import { findWindows, type ModelWindow } from './parts/find-windows.js';
import { findHelpers } from './parts/helpers.js';
import { Wreck } from './parts/wreck.js';
import { findWheels } from './wheel-shapes.js';

export interface CarLayoutOptions extends BindDentsOptions, Pick<BindWheelsOptions, 'wheelNodes'> {
  /** In place of those that names tell. `false` is none. */
  parts?: readonly ListedPart[] | false;
  /** Nodes or their names, in place of the glass that names tell. `false` is none. */
  windows?: readonly (Object3D | string)[] | false;
}

export interface CrashableOptions extends DentableOptions, BindWheelsOptions, CarLayoutOptions {}

/** What a process with no model needs to make the same car. It survives `JSON.stringify`. */
export interface CarLayout {
  profile: { box: { min: Vec3; max: Vec3 } };
  parts: PartOptions[];
  windows: WindowOptions[];
}

/**
 * Makes a whole car of a model and its body: it dents, loses parts, breaks its windows, gets dirty and flexes its
 * tires. You go on moving the model with the body.
 */
export function crashable(view: DestructionView, model: Object3D, options: CrashableOptions): DeformableBody {
  const fleet = Features.of(view, Fleet);
  if (!isObject(options as unknown)) throw invalid('The options of crashable()', 'an object with a body', options);
  checkOptions('crashable()', options, [...DEFORMABLE_OPTIONS, ...WHEEL_OPTIONS, 'exclude', 'parts', 'windows']);
  const { helpers, wheelNodes, exclude } = sortNodes(model, options);
  const target = readTarget(fleet, dentable(view, model, { ...only(options, DEFORMABLE_OPTIONS), exclude }));
  const showHelpers = hide(helpers);
  const car = fleet.cars.get(target) as Car;
  try {
    const found = survey(car.shape, wheelNodes, options);
    bindWheels(view, target, model, only(options, WHEEL_OPTIONS));
    const { runtime } = target.system;
    const parts = found.parts.length > 0 ? runtime.system(PartSystem).add(target, optionsOf(found.parts)) : undefined;
    const wreck = new Wreck(car, parts, found.parts, showHelpers);
    if (found.windows.length > 0) {
      const windows = new Windows(target, optionsOf(found.windows));
      wreck.windows = new DrawnWindows(car, windows, found.windows, Features.of(view, GlassDrawing), wreck.drawn);
    }
    car.attachment = wreck;
    view.add(wreck.group);
    return target;
  } catch (error) {
    showHelpers();
    target.dispose();
    throw error;
  }
}

/** The box, parts and windows that `crashable` would find, for `deformable`, `addParts` and `addWindows`. */
export function carLayout(model: Object3D, options: CarLayoutOptions = {}): CarLayout {
  checkOptions('carLayout()', options, ['exclude', 'wheelNodes', 'parts', 'windows']);
  const { helpers, wheelNodes, exclude } = sortNodes(model, options);
  const pose = {
    position: model.getWorldPosition(new Vector3()),
    rotation: model.getWorldQuaternion(new Quaternion()),
  };
  const shape = readShape(model, pose, exclude);
  const showHelpers = hide(helpers);
  try {
    const { parts, windows } = survey(shape, wheelNodes, options);
    const { min, max } = boxAround(shape, undefined);
    return {
      profile: { box: { min: copy(min), max: copy(max) } },
      parts: optionsOf(parts),
      windows: optionsOf(windows),
    };
  } finally {
    showHelpers();
  }
}

function sortNodes(model: Object3D, options: CarLayoutOptions) {
  const helpers = findHelpers(checkModel(model));
  const wheelNodes = options.wheelNodes === undefined ? undefined : readWheelNodes(options.wheelNodes, model);
  const isExcluded = readExclusion(options.exclude ?? [], model);
  const exclude = (node: Object3D): boolean => helpers.includes(node) || wheelNodes?.includes(node) || isExcluded(node);
  return { helpers, wheelNodes, exclude };
}

function survey(
  shape: Shape,
  wheelNodes: Object3D[] | undefined,
  options: CarLayoutOptions,
): { parts: ModelPart[]; windows: ModelWindow[] } {
  const wheels = findWheels(shape.model, shape.placement, wheelNodes);
  const parts = findParts(shape, wheels, options.parts === false ? [] : options.parts);
  return { parts, windows: findWindows(shape, parts, options.windows === false ? [] : options.windows) };
}

const optionsOf = <T>(list: readonly { options: T }[]): T[] => list.map(({ options }) => options);

function only<T, Key extends keyof T>(options: T, keys: readonly Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, options[key]])) as Pick<T, Key>;
}
