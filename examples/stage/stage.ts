import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'spall';
import { devtools } from 'spall/devtools';
import { Level } from './level.js';
import { Studio, type StudioOptions } from './studio.js';

export interface StageOptions extends StudioOptions {
  /** Fills a new level, at the start and after each reset. */
  build(level: Level): void;
  /** More rows for the stats. */
  stats?(level: Level): Record<string, string | number>;
}

const STATS_MS = 500;

/** A studio with a level of breakable things in it, a reset, stats and Spall's devtools. */
export class Stage extends Studio {
  /** Called before each render. */
  readonly overlays = new Set<(alpha: number) => void>();
  level = new Level();
  private hasDevtools = false;
  /** The debug drawings that the page's toggles ask for. They outlast a reset. */
  private readonly drawings = new Set<string>();
  private statsShownAt = 0;

  constructor(private readonly options: StageOptions) {
    super(options);
    this.fill();
    const toggle = (): void => {
      this.hasDevtools = !this.hasDevtools;
      this.attachDevtools();
    };
    this.panel.menuButton('Devtools `', toggle);
    addEventListener('keydown', ({ code, repeat }) => code === 'Backquote' && !repeat && toggle());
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

  /** A toggle for one of the drawings of the `show` command. */
  addDrawing(label: string, drawing: string, legend = ''): void {
    this.panel.toggle(label, false, (isOn) => {
      this.drawings[isOn ? 'add' : 'delete'](drawing);
      this.level.destruction.command(`show ${drawing} ${isOn ? 'on' : 'off'}`);
      this.panel.say(isOn ? legend : '');
    });
  }

  reset(): void {
    this.level.dispose();
    this.level = new Level();
    this.panel.say(this.options.hint);
    this.fill();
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
    const { bodies, counters } = level.destruction.stats();
    const own = { Bodies: bodies, Moving: counters.step.movingBodies, 'Draw calls': renderer.info.render.calls };
    this.panel.showStats({ ...options.stats?.(level), ...own });
  }

  protected override frame(time: number): void {
    super.frame(time);
    if (time - this.statsShownAt < STATS_MS) return;
    this.statsShownAt = time;
    this.showStats();
  }

  private fill(): void {
    this.scene.add(this.level);
    this.options.build(this.level);
    this.attachDevtools();
    for (const drawing of this.drawings) this.level.destruction.command(`show ${drawing} on`);
  }

  private attachDevtools(): void {
    devtools(this.level.view, { overlay: this.hasDevtools, key: false });
  }
}

export async function createStage(options: StageOptions): Promise<Stage> {
  await Promise.all([init(), RAPIER.init()]);
  return new Stage(options);
}
