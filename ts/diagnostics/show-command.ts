import { readChoice } from '../base/check.js';
import type { Commands } from './commands.js';

export const DRAWING_NAMES = ['support', 'stress', 'hulls', 'lattices', 'blocks', 'tire rays'] as const;
export type DrawingName = (typeof DRAWING_NAMES)[number];

const CHOICES = [...DRAWING_NAMES, 'none'] as const;

/** Only the switches are here. The drawings are in `spall/devtools`, so that a game does not download them. */
export function addShowCommand(commands: Commands, shown: Set<DrawingName>): void {
  const state = (name: DrawingName): string => `${name}: ${shown.has(name) ? 'on' : 'off'}`;
  commands.add('show', {
    help: `[${CHOICES.join('|')}] [on|off] switches what spall/devtools draws`,
    choices: (rest) => {
      const name = DRAWING_NAMES.find((each) => rest.startsWith(`${each} `));
      return name ? [`${name} on`, `${name} off`] : CHOICES;
    },
    run: (rest) => {
      const words = rest.split(/\s+/);
      const wanted = /^(on|off)$/.test(words.at(-1) as string) ? words.pop() : undefined;
      const typed = words.join(' ').replace(/^(tires?|(tire.?)?rays)$/i, 'tire rays');
      const name = typed && readChoice('The drawing', typed, CHOICES);
      if (name === 'none') shown.clear();
      if (!name || name === 'none') return DRAWING_NAMES.map(state).join('\n');
      shown[(wanted ? wanted === 'on' : !shown.has(name)) ? 'add' : 'delete'](name);
      return state(name);
    },
  });
}
