import { element } from '../stage/panel.js';

export interface Field {
  label: string;
  /** Text picks one of `choices`. A number is typed, and may be left out if it starts so. */
  value: string | number | undefined;
  choices?: readonly string[];
  step?: number;
  /** Starts a group of fields. */
  heading?: string;
}

type Values<Fields extends Record<string, Field>> = { [Name in keyof Fields]: Fields[Name]['value'] };

/** A column of fields at the side of the page. */
export class Form<Fields extends Record<string, Field>> {
  readonly values: Values<Fields>;
  private readonly inputs = new Map<keyof Fields, HTMLInputElement | HTMLSelectElement>();

  constructor(fields: Fields, onChange: (name: keyof Fields, undo: () => void) => void) {
    const entries = Object.entries(fields);
    this.values = Object.fromEntries(entries.map(([name, { value }]) => [name, value])) as Values<Fields>;
    const rows = entries.flatMap(([name, { label, value, choices, step = 'any', heading }]) => {
      const input = choices
        ? element('select', {}, ...choices.map((choice) => element('option', {}, choice)))
        : element('input', { type: 'number', step: `${step}`, placeholder: value === undefined ? 'default' : '' });
      input.ariaLabel = label;
      input.onchange = () => {
        const before = { ...this.values };
        if (input.value === '' && value !== undefined) return this.set(before);
        const typed = input.value === '' ? undefined : Number(input.value);
        Object.assign(this.values, { [name]: choices ? input.value : typed });
        onChange(name, () => this.set(before));
      };
      this.inputs.set(name, input);
      return [...(heading ? [element('h2', {}, heading)] : []), element('label', {}, label, input)];
    });
    document.body.append(element('aside', {}, ...rows));
    this.set({});
  }

  set(values: Partial<Values<Fields>>): void {
    Object.assign(this.values, values);
    for (const [name, input] of this.inputs) input.value = `${this.values[name] ?? ''}`;
  }

  show(name: keyof Fields, isShown: boolean): void {
    this.inputs.get(name)?.parentElement?.toggleAttribute('hidden', !isShown);
  }
}
