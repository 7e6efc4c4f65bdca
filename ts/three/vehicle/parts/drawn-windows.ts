import { Vector3 } from 'three';
import { add, distance, type Vec3 } from '../../../base/vector.js';
import type { Windows } from '../../../vehicle/windows/windows.js';
import type { GlassDrawing } from '../../glass/drawing.js';
import type { Car } from '../car.js';
import type { DrawnPart } from './drawn-part.js';
import type { ModelWindow } from './find-windows.js';

/** In meters. Cracks are drawn anew when their frame has moved farther. */
const REDRAW_DISTANCE = 0.01;
const [point, moved] = [new Vector3(), new Vector3()];

/** The model's own glass draws a window until it breaks. The view's glass adds the cracks, the teeth and the shards. */
export class DrawnWindows {
  /** Set when a pane or a part has changed. */
  isStale = true;
  private dentedAt = -1;
  private broken: readonly ModelWindow[] = [];
  /** For each pane: where its frame was drawn, and whether it was. */
  private readonly drawn: ({ frame: Vec3[]; teeth: boolean } | undefined)[] = [];

  constructor(
    private readonly car: Car,
    private readonly windows: Windows,
    private readonly models: readonly ModelWindow[],
    private readonly glass: GlassDrawing,
    private readonly parts: ReadonlyMap<object | undefined, DrawnPart>,
  ) {
    for (const { pane } of windows.list) {
      pane.onChange = (): void => {
        this.isStale = true;
        car.invalidate();
      };
    }
  }

  update(): void {
    const { car, windows } = this;
    const version = car.drawnField?.version ?? -1;
    if (!this.isStale && this.dentedAt === version) return;
    this.isStale = false;
    this.dentedAt = version;
    for (const index of windows.list.keys()) this.drawCracks(index);
    const broken = this.models.filter((_, index) => windows.list[index].pane.state === 'broken');
    if (broken.length === this.broken.length && broken.every((one, at) => one === this.broken[at])) return;
    this.broken = broken;
    car.setOpenings(broken);
  }

  /** The view's glass is not told of a whole pane, which would cost it a little in every frame. */
  private drawCracks(index: number): void {
    const { pane, part, frame: rest } = this.windows.list[index];
    const last = this.drawn[index];
    if (pane.isDisposed || (pane.state === 'intact' && !last)) return;
    const warp = (at: Vec3): Vec3 => {
      const field = this.parts.get(part?.carrier)?.field ?? this.car.drawnField;
      return field ? add(at, field.displacementAt(point.copy(at), moved)) : at;
    };
    const [frame, teeth] = [rest.map(warp), !part?.carrier?.isGone];
    if (last?.teeth === teeth && frame.every((one, at) => distance(one, last.frame[at]) < REDRAW_DISTANCE)) return;
    this.drawn[index] = { frame, teeth };
    if (last?.teeth === teeth) this.glass.redraw(pane);
    else this.glass.bind(pane, { isDrawnElsewhere: true, warp, teeth });
  }
}
