import { budgetsInUse } from '../../diagnostics/budgets.js';
import { DRAWING_NAMES } from '../../diagnostics/show-command.js';
import { isBodyGroup } from '../../diagnostics/stat-commands.js';
import { memoryBytes } from '../../kernel/instance.js';
import type { Runtime } from '../../runtime/runtime.js';
import { type Bar, showBars } from './bars.js';
import { Console } from './console.js';
import { element } from './element.js';
import { FrameGraph, LAYERS, OWN_SCOPE } from './frame-graph.js';
import { STYLE } from './style.js';

export interface Placement {
  isOpen: boolean;
  corner: string;
  key: string | false;
  parent: HTMLElement | undefined;
}

/** Figures that change faster cannot be read. */
const READING_MS = 500;
const GRAPH_MS = 50;
const STAGES_LISTED = 4;
/** These are no stages. */
const OUTER_SCOPES: readonly string[] = [...LAYERS.flatMap(({ scopes }) => scopes), OWN_SCOPE];
/** A game that listens on the window must not shoot or steer for these. Releases pass, so that no key sticks. */
const KEPT_EVENTS = ['keydown', 'keypress', 'pointerdown', 'mousedown', 'touchstart', 'click', 'dblclick', 'wheel'];

/** The panel. It lives in a shadow root, so that its styles and the page's leave each other alone. */
export class Overlay {
  private readonly host = document.createElement('spall-devtools');
  private readonly graph: FrameGraph;
  private readonly console: Console;
  private readonly summary = element('data');
  private readonly legend = element('div', { className: 'legend' });
  private readonly stages = element('ul', { className: 'stages', ariaLabel: 'Stages' });
  private readonly budgets = element('ul', { ariaLabel: 'Budgets' });
  private readonly switches = DRAWING_NAMES.map((name) =>
    element('button', { onclick: () => this.toggle(name) }, name),
  );
  private readonly recorder = element('button', { className: 'record', onclick: () => this.record() });
  private readonly header: HTMLButtonElement;
  private readonly listening = new AbortController();
  /** Each scope's total at the last reading. */
  private totals = new Map<string, number>();
  /** A budget gets its bar when it is first drawn on. */
  private readonly usedBudgets = new Set(['debris.maxBodies']);
  private frames = 0;
  private readAt = -Infinity;
  private paintedAt = -Infinity;

  constructor(
    private readonly runtime: Runtime,
    { isOpen, corner, key, parent }: Placement,
  ) {
    const { host } = this;
    this.graph = new FrameGraph(runtime.profiler);
    this.console = new Console(runtime.commands, () => this.showState());
    this.header = element('button', { className: 'header', onclick: () => this.setOpen(!this.isOpen) });
    this.header.append(element('strong', {}, 'Spall'), this.summary);
    const section = (title: string, unit: string, content: HTMLElement): HTMLElement =>
      element('section', {}, element('h2', {}, title, element('span', {}, unit)), content);
    const details = element(
      'div',
      { className: 'details' },
      section('Slowest stages', 'ms a frame', this.stages),
      section('Budgets', 'in use', this.budgets),
    );
    const switches = element('section', { className: 'switches' }, ...this.switches, this.recorder);
    const { log, hints, input } = this.console;
    const prompt = element('div', { className: 'console' }, log, hints, element('label', {}, input));
    const root = host.attachShadow({ mode: 'open' });
    // Unlike a style element, this needs no leave from a Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    const className = `panel ${corner.replace('-', ' ')} ${parent ? 'inside' : ''}`;
    root.append(
      element('aside', { className }, this.header, this.graph.canvas, this.legend, details, switches, prompt),
    );

    this.listen(key);
    this.setOpen(isOpen);
    (parent ?? document.body ?? document.documentElement).append(host);
  }

  private get isOpen(): boolean {
    return this.header.ariaExpanded === 'true';
  }

  private setOpen(isOpen: boolean): void {
    this.header.ariaExpanded = `${isOpen}`;
    this.read();
  }

  private listen(key: string | false): void {
    const { host, console } = this;
    for (const type of KEPT_EVENTS) host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    // A button that took the focus would keep the game's keys from it.
    host.addEventListener('mousedown', (event) => {
      if (event.composedPath().some((target) => target instanceof HTMLButtonElement)) event.preventDefault();
    });
    const onKey = (event: KeyboardEvent): void => {
      const [target] = event.composedPath() as HTMLElement[];
      const isTypingElsewhere =
        target !== console.input && (target.isContentEditable || target.matches?.('input, textarea'));
      if (event.code !== key || event.ctrlKey || event.metaKey || isTypingElsewhere) return;
      event.preventDefault();
      this.setOpen(!this.isOpen || target !== console.input);
      if (this.isOpen) document.exitPointerLock?.();
      console.input[this.isOpen ? 'focus' : 'blur']();
    };
    addEventListener('keydown', onKey, { capture: true, signal: this.listening.signal });
  }

  private toggle(name: string): void {
    this.runtime.commands.run(`show ${name}`);
    this.showState();
  }

  private record(): void {
    this.console.run(this.runtime.profiler.trace ? 'trace stop' : 'trace start');
  }

  countFrame(): void {
    const now = performance.now();
    this.graph.countFrame();
    this.frames++;
    if (now - this.readAt >= READING_MS) this.read();
    if (now - this.paintedAt < GRAPH_MS) return;
    this.paintedAt = now;
    this.graph.paint();
  }

  private read(): void {
    const { profiler, physics } = this.runtime;
    const means = this.graph.means(this.frames || 1);
    const frameMs = means[LAYERS.length - 1];
    const rate = frameMs > 0 ? `${Math.round(1000 / frameMs)} fps · ` : '';
    this.summary.textContent = `${rate}${physics.bodyCount} bodies · ${(memoryBytes() / 2 ** 20).toFixed(1)} MB`;
    const keys = LAYERS.map(({ name, color }, layer) => {
      const swatch = element('i');
      swatch.style.background = color;
      return element('span', {}, swatch, name, element('data', {}, means[layer].toFixed(means[layer] < 10 ? 2 : 1)));
    });
    this.legend.replaceChildren(...(profiler.isTiming ? keys : ['No times: profiler.enabled is off.']));

    const totals = new Map([...profiler.scopes].map(([name, { stats }]) => [name, stats.totalMs]));
    if (this.frames > 0) showBars(this.stages, this.slowestStages(totals));
    [this.totals, this.frames, this.readAt] = [totals, 0, performance.now()];
    this.showState();
  }

  private slowestStages(totals: Map<string, number>): Bar[] {
    const costs = [...totals]
      .map(([name, total]) => ({ name, ms: (total - (this.totals.get(name) ?? 0)) / this.frames }))
      .filter(({ name, ms }) => ms >= 0.005 && !OUTER_SCOPES.includes(name))
      .sort((a, b) => b.ms - a.ms)
      .slice(0, STAGES_LISTED);
    return costs.map(({ name, ms }) => {
      const { color } = LAYERS[name.startsWith('view.') ? 1 : 0];
      return { name, share: ms / Math.max(1, costs[0].ms), figure: ms.toFixed(2), color };
    });
  }

  /** What a command can change. */
  private showState(): void {
    const { profiler, settings, shown } = this.runtime;
    if (!this.isOpen) return;
    const budgets = budgetsInUse(
      profiler.readCounters((group) => !isBodyGroup(group)),
      settings,
    );
    for (const { name, used } of budgets) if (used > 0) this.usedBudgets.add(name);
    const bars = budgets
      .filter(({ name }) => this.usedBudgets.has(name))
      .map(({ name, used, limit }) => {
        const share = limit > 0 ? used / limit : 0;
        return {
          name,
          share,
          figure: `${used}/${limit}`,
          color: share >= 1 ? '#ff5c5c' : share > 0.75 ? '#ffc845' : '#8fa3bd',
        };
      });
    showBars(this.budgets, bars);
    for (const [at, name] of DRAWING_NAMES.entries()) this.switches[at].ariaPressed = `${shown.has(name)}`;
    Object.assign(this.recorder, {
      ariaPressed: `${!!profiler.trace}`,
      textContent: profiler.trace ? 'save' : 'trace',
    });
  }

  dispose(): void {
    this.listening.abort();
    this.host.remove();
  }
}
