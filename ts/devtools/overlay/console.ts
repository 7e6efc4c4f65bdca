import type { Commands } from '../../diagnostics/commands.js';
import { element } from './element.js';

const MOST_ENTRIES = 100;
const MOST_HINTS = 8;
/** It outlives an overlay, since a game makes a new one with each level. */
const history: string[] = [];

/** The log and the prompt, with history and completion. */
export class Console {
  readonly log = element('div', { className: 'log', role: 'log' });
  readonly hints = element('div', { className: 'hints' });
  readonly input = element('input', {
    ariaLabel: 'Command',
    placeholder: 'Type help. Tab completes.',
    spellcheck: false,
    autocomplete: 'off',
    autocapitalize: 'off',
    oninput: () => this.hint(),
    onkeydown: (event) => this.press(event),
  });
  private recalled = history.length;

  constructor(
    private readonly commands: Commands,
    private readonly afterCommand: () => void,
  ) {}

  run(line: string): void {
    const answer = this.commands.run(line);
    const text = answer.startsWith('{"traceEvents"') ? saveTrace(answer) : answer;
    const entry = element('div', {}, element('strong', {}, line), ...text.split('\n').map(toRow));
    this.log.append(entry);
    if (this.log.childElementCount > MOST_ENTRIES) this.log.firstChild?.remove();
    this.log.scrollTop = entry.offsetTop;
    this.afterCommand();
  }

  private press(event: KeyboardEvent): void {
    const { key, isComposing } = event;
    const { value } = this.input;
    if (isComposing) return;
    if (key === 'Enter' && value.trim()) {
      if (history.at(-1) !== value) history.push(value);
      this.recalled = history.length;
      this.run(value);
      this.type('');
    } else if (key === 'ArrowUp' || key === 'ArrowDown') {
      this.recalled = Math.max(0, Math.min(history.length, this.recalled + (key === 'ArrowUp' ? -1 : 1)));
      this.type(history[this.recalled] ?? '');
    } else if (key === 'Tab' && value && !event.shiftKey) {
      const lines = this.commands.complete(value);
      if (lines.length > 0) this.type(lines.length === 1 ? `${lines[0]} ` : commonStart(lines));
    } else if (key === 'Escape') this.input.blur();
    else return;
    event.preventDefault();
  }

  private type(text: string): void {
    this.input.value = text;
    this.hint();
  }

  private hint(): void {
    const { value } = this.input;
    const lines = value ? this.commands.complete(value).filter((line) => line !== value) : [];
    const buttons = lines.slice(0, MOST_HINTS).map((line) => {
      const onclick = (): void => {
        this.type(`${line} `);
        this.input.focus();
      };
      return element('button', { onclick, tabIndex: -1 }, line.slice(line.indexOf(' ') + 1));
    });
    this.hints.replaceChildren(...buttons, ...(lines.length > MOST_HINTS ? [`${lines.length - MOST_HINTS} more`] : []));
  }
}

/** The name before a colon or an equals sign stands out. */
function toRow(text: string): HTMLElement {
  const end = Math.max(0, text.search(/: | = | [<[]/));
  return element('p', {}, element('data', {}, text.slice(0, end)), text.slice(end));
}

function commonStart(lines: readonly string[]): string {
  let length = 0;
  while (length < lines[0].length && lines.every((line) => line[length] === lines[0][length])) length++;
  return lines[0].slice(0, length);
}

/** Returns what to say in its place. */
function saveTrace(json: string): string {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  element('a', { href, download: 'spall-trace.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Saved spall-trace.json, ${Math.ceil(json.length / 1000)} KB. Open it in Perfetto or the Performance panel.`;
}
