import type { DataTexture, Group, Object3D } from 'three';
import type { Box } from '../../base/box.js';
import { checkOptions, invalid, isObject, readNumber } from '../../base/check.js';
import { disposedError } from '../../base/error.js';
import type { Pose } from '../../base/pose.js';
import type { Body } from '../../physics/body.js';
import { boxOfColliders } from '../../physics/extent.js';
import type { DeformableBody } from '../../vehicle/api.js';
import { Deformable } from '../../vehicle/deformable.js';
import { DEFORMABLE_OPTIONS, type DeformableOptions } from '../../vehicle/system.js';
import { Features } from '../features.js';
import type { DestructionView } from '../view.js';
import type { Shape } from './car.js';
import { Fleet } from './fleet.js';
import { boundsOf, checkModel, type Exclusion, findPanels, isShown, modelToBody } from './panels.js';

export interface BindDentsOptions {
  /** Nodes that keep their shape, with all that is under them. Wheels do so already. */
  exclude?: Exclusion;
}

export interface DentableOptions extends DeformableOptions, BindDentsOptions {}

/** A flat model on a body with no collider still needs a box. */
const MIN_HALF_SIDE = 0.005;

/**
 * Makes a body dent, and draws the dents on its model. You go on moving the model with the body.
 * Unless the profile has a box, the lattice covers the model and the body's colliders.
 */
export function dentable(view: DestructionView, model: Object3D, options: DentableOptions): DeformableBody {
  const fleet = Features.of(view, Fleet);
  if (!isObject(options as unknown)) throw invalid('The options of dentable()', 'an object with a body', options);
  checkOptions('dentable()', options, [...DEFORMABLE_OPTIONS, 'exclude']);
  const { exclude, profile = {}, ...rest } = options;
  if (!isObject(profile as unknown)) throw invalid('profile', 'an object', profile);
  const { physics } = fleet.system.runtime.alive();

  const body = physics.borrow(readNumber('body.handle', options.body?.handle));
  physics.forget(body);
  const shape = readShape(model, body.pose, exclude);
  const target = fleet.system.add({ ...rest, profile: { ...profile, box: profile.box ?? boxAround(shape, body) } });
  try {
    fleet.add(target, shape);
  } catch (error) {
    target.dispose();
    throw error;
  }
  return target;
}

/** Draws the dents of a body that `deformable` made. */
export function bindDents(
  view: DestructionView,
  target: DeformableBody,
  model: Object3D,
  options: BindDentsOptions = {},
): void {
  const fleet = Features.of(view, Fleet);
  checkOptions('bindDents()', options, ['exclude']);
  const deformable = readTarget(fleet, target);
  deformable.body.refresh(fleet.system.runtime.physics.step);
  fleet.add(deformable, readShape(model, deformable.body.pose, options.exclude));
}

/** A copy of the model with the dents in its vertices, standing where the body is. It shares the model's materials. */
export function dentedModel(view: DestructionView, target: DeformableBody): Group {
  const fleet = Features.of(view, Fleet);
  const car = fleet.cars.get(readTarget(fleet, target));
  if (!car) throw invalid('The target', 'a body that this view draws, through dentable() or bindDents()', target);
  return car.bake();
}

/** Keeps the lattices in a texture of yours, which stays yours to dispose. `null` goes back to the view's own. */
export function setDentAtlas(view: DestructionView, texture: DataTexture | null): void {
  Features.of(view, Fleet).lend(texture);
}

export function readTarget(fleet: Fleet, target: DeformableBody): Deformable {
  if (!(target instanceof Deformable) || target.system !== fleet.system)
    throw invalid('The target', "a deformable body of this view's destruction", target);
  if (target.isDisposed) throw disposedError('This deformable body');
  return target;
}

export function readShape(model: Object3D, pose: Pose, exclude: Exclusion | undefined): Shape {
  const placement = modelToBody(checkModel(model), pose);
  const panels = findPanels(model, placement, exclude);
  const shown = panels.filter(({ mesh }) => isShown(mesh, model));
  return { model, placement, panels, bounds: boundsOf(shown.length > 0 ? shown : panels) };
}

export function boxAround({ bounds }: Shape, body: Body | undefined): Box {
  const live = body?.live;
  const { min, max } = bounds.clone().expandByScalar(MIN_HALF_SIDE);
  const solid = live && boxOfColliders(live);
  return solid ? { min: min.min(solid.min), max: max.max(solid.max) } : { min, max };
}
