import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'spall';
import { Level } from './level.js';
import { Meter } from './meter.js';
import { Studio, type StudioOptions } from './studio.js';

export interface StageOptions extends StudioOptions {
  /** Fills a new level, at the start and after each reset. */
  build(level: Level): void;
  /** More rows for the stats. */
  stats?(level: Level): Record<string, string | number>;
}

/** A studio with a level of breakable things in it, a reset and stats. */
export class Stage extends Studio {
  /** Called before each render. */
  readonly overlays = new Set<(alpha: number) => void>();
  level = new Level();
  private readonly meter = new Meter();

  constructor(private readonly options: StageOptions) {
    super(options);
    this.scene.add(this.level);
    options.build(this.level);
  }

  start(): void {
    const draw = (alpha: number): void => {
      this.level.draw(this.camera, alpha);
      for (const overlay of this.overlays) overlay(alpha);
    };
    this.loop(() => this.level.step(), draw);
  }

  addTimeControls(): void {
    this.panel.toggle('Slow motion', false, (isOn) => {
      this.speed = isOn ? 0.12 : 1;
    });
    this.panel.button('Reset', () => this.reset());
  }

  reset(): void {
    this.level.dispose();
    this.level = new Level();
    this.scene.add(this.level);
    this.panel.say(this.options.hint);
    this.options.build(this.level);
  }

  /** Resets after a change to what is built. If that cannot be built, it undoes the change, resets again and throws. */
  resetOrUndo(undo: () => void): void {
    try {
      this.reset();
    } catch (error) {
      undo();
      this.reset();
      throw error;
    }
  }

  showStats(): void {
    const { level, renderer, options } = this;
    this.panel.showStats({ ...this.meter.read(level.destruction, renderer), ...options.stats?.(level) });
  }

  protected override frame(time: number): void {
    super.frame(time);
    if (this.meter.countFrame(time)) this.showStats();
  }
}

export async function createStage(options: StageOptions): Promise<Stage> {
  await Promise.all([init(), RAPIER.init()]);
  return new Stage(options);
}
