import type { Profiler } from '../../diagnostics/profiler.js';
import { element } from './element.js';

/** From the bottom of a bar up. The last is all else between two frames: rendering, the game, and waiting. */
export const LAYERS = [
  { name: 'Spall', color: '#ff9f43', scopes: ['step.before', 'step.after'] },
  { name: 'View', color: '#4cd9a0', scopes: ['view.update'] },
  { name: 'Rapier', color: '#54a8ff', scopes: ['step.world'] },
  { name: 'Frame', color: '#39424f', scopes: [] },
] as const;

/** The tools' own time, which is not counted as the view's. */
export const OWN_SCOPE = 'view.devtools';

const [FRAMES, BAR_WIDTH, HEIGHT] = [120, 6, 128];
const FRAME_MS = 1000 / 60;
/** A longer gap is a pause, and no frame. */
const LONGEST_FRAME_MS = 2000;

/** The last frames' times, as stacked bars. */
export class FrameGraph {
  readonly canvas = element('canvas', {
    width: FRAMES * BAR_WIDTH,
    height: HEIGHT,
    role: 'img',
    ariaLabel: 'Frame times',
  });
  /** For each frame, each layer's milliseconds. The last layer's is the whole frame. */
  private readonly frames: number[][] = [];
  private totals: number[] | undefined;

  constructor(private readonly profiler: Profiler) {}

  countFrame(): void {
    const spent = (name: string): number => this.profiler.scopes.get(name)?.stats.totalMs ?? 0;
    const totals = LAYERS.map(({ scopes }) => [...scopes].reduce((sum, name) => sum + spent(name), 0));
    totals[1] -= spent(OWN_SCOPE);
    totals[LAYERS.length - 1] = performance.now();
    // `stat reset` makes a total fall.
    const times = this.totals?.map((before, layer) => Math.max(0, totals[layer] - before));
    this.totals = totals;
    if (times && times[LAYERS.length - 1] < LONGEST_FRAME_MS) this.frames.push(times);
    if (this.frames.length > FRAMES) this.frames.shift();
  }

  /** Each layer's, over the last `count` frames. */
  means(count: number): number[] {
    const recent = this.frames.slice(-count);
    return LAYERS.map((_, layer) => recent.reduce((sum, times) => sum + times[layer], 0) / (recent.length || 1));
  }

  paint(): void {
    const { canvas, frames } = this;
    // The hint keeps it off the GPU, which is the game's.
    const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    // The scale fits the work of nine frames in ten, so that neither a hitch nor a slow renderer flattens the rest.
    const work = frames.map((times) => times.slice(0, -1).reduce((sum, ms) => sum + ms)).sort((a, b) => a - b);
    const usual = work[Math.floor(0.9 * (work.length - 1))] ?? 0;
    const line = FRAME_MS * 2 ** Math.max(0, Math.ceil(Math.log2(usual / FRAME_MS / 1.3)));
    const scale = HEIGHT / (1.35 * line);
    context.clearRect(0, 0, canvas.width, HEIGHT);
    for (const [at, times] of frames.entries()) {
      const left = canvas.width - BAR_WIDTH * (frames.length - at);
      let below = 0;
      for (const [layer, { color }] of LAYERS.entries()) {
        const height = Math.max(0, scale * times[layer] - (layer === LAYERS.length - 1 ? below : 0));
        below += height;
        context.fillStyle = color;
        context.fillRect(left, HEIGHT - below, BAR_WIDTH - 1, height);
      }
    }
    context.fillStyle = '#c9d3e0';
    context.font = '19px ui-monospace, Menlo, Consolas, monospace';
    for (let x = 0; x < canvas.width; x += 12) context.fillRect(x, HEIGHT - scale * line, 6, 1);
    context.fillText(`${line.toFixed(1)} ms`, 8, HEIGHT - scale * line - 8);
  }
}
