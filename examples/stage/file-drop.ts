import { element, type Panel } from './panel.js';

/** Takes a user's file, by a drop or a file dialog. `use` returns what to tell the user. */
export function acceptFiles(
  panel: Panel,
  kind: string,
  accept: string,
  use: (bytes: ArrayBuffer, name: string) => string | Promise<string>,
): void {
  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    panel.say(`Reading ${file.name}…`);
    try {
      panel.say(`${file.name}: ${await use(await file.arrayBuffer(), file.name)}`);
    } catch (error) {
      panel.complain(`Could not open ${file.name}`, error);
    }
  }

  const input = element('input', { type: 'file', accept });
  input.onchange = () => open(input.files?.[0]).finally(() => Object.assign(input, { value: '' }));
  panel.button(`Open ${kind}…`, () => input.click());
  document.body.dataset.takes = kind;
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') open(event.dataTransfer?.files[0]);
    });
  }
}
