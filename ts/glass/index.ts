import type { Destruction } from '../destruction.js';
import { Runtime } from '../runtime/runtime.js';
import type { GlassOptions } from './options.js';
import type { GlassPane } from './pane.js';
import { GlassSystem } from './system.js';

export type { GlassOptions } from './options.js';
export type { GlassHit, GlassPane } from './pane.js';

/** Puts a pane of glass in the world. */
export function glassPane(destruction: Destruction, options: GlassOptions = {}): GlassPane {
  return Runtime.of(destruction).system(GlassSystem).add(options);
}
