import type { Destruction } from 'spall';
import type { WebGLRenderer } from 'three';

const INTERVAL_MS = 500;

/** Averages the stats over half a second. */
export class Meter {
  private frames = 0;
  private since = 0;
  private totals = { spall: 0, rapier: 0 };

  /** Whether a reading is due. */
  countFrame(time: number): boolean {
    this.frames++;
    return time - this.since > INTERVAL_MS;
  }

  read(destruction: Destruction, renderer: WebGLRenderer): Record<string, string | number> {
    const { bodies, scopes, counters, memoryBytes } = destruction.stats();
    const spent = (...names: string[]): number => names.reduce((sum, name) => sum + (scopes[name]?.totalMs ?? 0), 0);
    const totals = { spall: spent('step.before', 'step.after', 'view.update'), rapier: spent('step.world') };
    const { frames, since, totals: before } = this;
    Object.assign(this, { frames: 0, since: performance.now(), totals });
    // A reset starts the totals again.
    const perFrame = (name: keyof typeof totals): string =>
      `${((totals[name] - (totals[name] < before[name] ? 0 : before[name])) / frames).toFixed(2)} ms`;
    const timings = {
      'Frames a second': Math.round((1000 * frames) / (this.since - since)),
      'Spall, a frame': perFrame('spall'),
      'Rapier, a frame': perFrame('rapier'),
    };
    return {
      ...(frames > 0 ? timings : {}),
      Bodies: bodies,
      Moving: counters.step.movingBodies,
      'Draw calls': renderer.info.render.calls,
      Memory: `${(memoryBytes / 2 ** 20).toFixed(1)} MB`,
    };
  }
}
