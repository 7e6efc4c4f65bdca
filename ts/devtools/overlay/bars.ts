import { element } from './element.js';

export interface Bar {
  name: string;
  /** From 0 to 1. */
  share: number;
  figure: string;
  color: string;
}

/** Rows of a name, a bar and a figure. */
export function showBars(list: HTMLElement, bars: readonly Bar[]): void {
  const rows = bars.map(({ name, share, figure, color }) => {
    const fill = element('i');
    Object.assign(fill.style, { width: `${100 * Math.min(1, share)}%`, background: color });
    const cells = [element('span', { title: name }, name), element('b', {}, fill), element('data', {}, figure)];
    return element('li', {}, ...cells);
  });
  list.replaceChildren(...rows);
}
