// The page's controls. Text goes in as text, never as markup, since file names and errors come from outside.

const PAGES = {
  'index.html': 'City',
  'gallery.html': 'Gallery',
  'author.html': 'Authoring',
  'patterns.html': 'Patterns',
  'yard.html': 'Test yard',
  'warehouse.html': 'Warehouse',
  'stress.html': 'Stress',
  'derby.html': 'Derby',
  'glass.html': 'Glass',
  'town.html': 'Voxel town',
  'multiplayer.html': 'Multiplayer',
  'live.html': 'Live',
  'react.html': 'React',
  'wall.html': 'Wall',
  'vase.html': 'Vase',
};

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

function navigation(): HTMLElement {
  const current = location.pathname.split('/').pop() || 'index.html';
  const links = Object.entries(PAGES).map(([href, name]) =>
    element('a', { href, ariaCurrent: href === current ? 'page' : null }, name),
  );
  return element('nav', {}, element('strong', {}, 'Spall'), ...links);
}

export class Panel {
  private readonly menu = navigation();
  private readonly stats = element('dl', { className: 'stats' });
  private readonly message = element('p', { className: 'message', role: 'status' });
  private readonly toolbar = element('div', { className: 'toolbar' });

  constructor() {
    document.body.append(this.menu, this.stats, element('footer', {}, this.message, this.toolbar));
  }

  say(text: string): void {
    Object.assign(this.message, { className: 'message', textContent: text });
  }

  complain(what: string, error: unknown): void {
    this.say(`${what}: ${error instanceof Error ? error.message : error}`);
    this.message.classList.add('error');
  }

  showStats(rows: Record<string, string | number>): void {
    const cells = Object.entries(rows).map(([name, value]) => [element('dt', {}, name), element('dd', {}, `${value}`)]);
    this.stats.replaceChildren(...cells.flat());
  }

  button(name: string, onclick: () => void): void {
    this.toolbar.append(element('button', { onclick }, name));
  }

  menuButton(name: string, onclick: () => void): void {
    this.menu.append(element('button', { onclick }, name));
  }

  /** A row of buttons. Returns a function that gives the chosen value. */
  choice<T>(options: Record<string, T>, onChange?: (value: T) => void): () => T {
    let chosen = Object.keys(options)[0];
    const buttons = Object.keys(options).map((name) => {
      const onclick = (): void => {
        chosen = name;
        for (const button of buttons) button.ariaPressed = `${button.textContent === name}`;
        onChange?.(options[name]);
      };
      return element('button', { onclick, ariaPressed: `${name === chosen}` }, name);
    });
    this.toolbar.append(element('div', { role: 'group' }, ...buttons));
    return () => options[chosen];
  }

  toggle(name: string, checked: boolean, onChange: (isOn: boolean) => void): void {
    const input = element('input', { type: 'checkbox', checked, onchange: () => onChange(input.checked) });
    this.toolbar.append(element('label', {}, input, name));
  }

  /** From 0 to 1. */
  slider(name: string, value: number, onChange: (value: number) => void): void {
    const input = element('input', { type: 'range', min: '0', max: '1', step: '0.01', value: `${value}` });
    input.oninput = () => onChange(input.valueAsNumber);
    this.toolbar.append(element('label', {}, name, input));
  }
}
