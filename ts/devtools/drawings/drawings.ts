import type { Object3D } from 'three';
import type { DrawingName } from '../../diagnostics/show-command.js';
import type { Runtime } from '../../runtime/runtime.js';
import { drawBlocks, drawLattices, drawTireRays } from './cars.js';
import type { Drawing } from './drawing.js';
import { HeatMap } from './heat-map.js';
import { Lines, type Sketch } from './lines.js';
import { drawHulls, drawSupport } from './structures.js';

const SKETCHES: Record<Exclude<DrawingName, 'stress'>, Sketch> = {
  support: { draw: drawSupport, hiddenOpacity: 0.9 },
  hulls: { draw: drawHulls, hiddenOpacity: 0.22 },
  lattices: { draw: drawLattices, hiddenOpacity: 0.2 },
  blocks: { draw: drawBlocks, hiddenOpacity: 0.5 },
  'tire rays': { draw: drawTireRays, hiddenOpacity: 0.9, followsView: true },
};

/** Keeps a view's drawings in step with what `show` has switched on. */
export class Drawings implements Drawing {
  private readonly drawn = new Map<DrawingName, Drawing>();

  constructor(
    private readonly view: Object3D,
    private readonly runtime: Runtime,
  ) {}

  update(alpha: number): void {
    const { view, runtime, drawn } = this;
    for (const [name, drawing] of drawn) {
      if (runtime.shown.has(name)) continue;
      drawing.dispose();
      drawn.delete(name);
    }
    for (const name of runtime.shown) {
      if (!drawn.has(name)) {
        drawn.set(
          name,
          name === 'stress' ? new HeatMap(view, runtime) : new Lines(view, runtime, `show ${name}`, SKETCHES[name]),
        );
      }
      drawn.get(name)?.update(alpha);
    }
  }

  dispose(): void {
    for (const drawing of this.drawn.values()) drawing.dispose();
    this.drawn.clear();
  }
}
