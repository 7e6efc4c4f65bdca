import type { Camera, Object3D } from 'three';
import { invalid } from '../base/check.js';
import { disposedError } from '../base/error.js';
import type { Destruction } from '../destruction.js';

/** Something more that a view draws, from a module that the view does not import. */
export interface Feature {
  /** It is updated after the others. */
  readonly isLast?: boolean;
  update(camera: Camera, alpha: number): void;
  dispose(): void;
}

type FeatureClass<T extends Feature> = new (view: Object3D, destruction: Destruction) => T;

const byView = new WeakMap<object, Features>();

/** A view's features. Each is made on first use, so that a game downloads only those that it has. */
export class Features {
  private readonly features: Feature[] = [];
  private isDisposed = false;

  constructor(
    private readonly view: Object3D,
    private readonly destruction: Destruction,
  ) {
    byView.set(view, this);
  }

  /** Lets something that forwards to a view be passed in its place. */
  static standBehind(alias: object, view: object): void {
    byView.set(alias, byView.get(view) as Features);
  }

  /** The one feature of this class in something that a user passed as a view. */
  static of<T extends Feature>(view: unknown, type: FeatureClass<T>): T {
    const all = byView.get(view as object);
    if (!all) throw invalid('The view', 'a DestructionView', view);
    if (all.isDisposed) throw disposedError('This view');
    const found = all.features.find((feature): feature is T => feature instanceof type);
    if (found) return found;
    const feature = new type(all.view, all.destruction);
    all.features.splice(all.features.length - (all.features.at(-1)?.isLast ? 1 : 0), 0, feature);
    return feature;
  }

  update(camera: Camera, alpha: number): void {
    for (const feature of this.features) feature.update(camera, alpha);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const feature of this.features.splice(0)) feature.dispose();
  }
}
