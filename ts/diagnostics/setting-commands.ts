import { DEFINITIONS, SETTING_NAMES, type SettingName } from '../settings/definitions.js';
import { PROFILE_NAMES } from '../settings/profiles.js';
import { readSettingName, type SettingsStore } from '../settings/store.js';
import { type Commands, splitWord } from './commands.js';

export function addSettingCommands(commands: Commands, settings: SettingsStore): void {
  const show = (name: SettingName): string =>
    [name, '=', settings.values[name], DEFINITIONS[name].unit ?? [], `(${settings.sourceOf(name)})`].flat().join(' ');
  /** A group's name stands for all of its settings, and no name for all that there are. */
  const namesFor = (typed: string): SettingName[] => {
    const group = SETTING_NAMES.filter((name) => !typed || name.startsWith(`${typed}.`));
    return group.length > 0 ? group : [readSettingName(typed)];
  };

  commands.add('get', {
    help: '[setting|group] shows values and where they came from',
    choices: () => SETTING_NAMES,
    run: (typed) => {
      const names = namesFor(typed);
      return [...names.map(show), ...(names[0] === typed ? [DEFINITIONS[names[0]].help] : [])].join('\n');
    },
  });
  commands.add('set', {
    help: "<setting> <value> overrides the game's value",
    choices: (rest) => {
      const name = SETTING_NAMES.find((each) => rest.startsWith(`${each} `));
      if (!name) return SETTING_NAMES;
      const { choices, default: usual } = DEFINITIONS[name];
      return (choices ?? (typeof usual === 'boolean' ? [true, false] : [usual])).map((value) => `${name} ${value}`);
    },
    run: (rest) => {
      const [typed, value] = splitWord(rest.replace('=', ' '));
      settings.setText(readSettingName(typed), value, 'console');
      return show(readSettingName(typed));
    },
  });
  commands.add('reset', {
    help: '[setting|group] drops overrides',
    choices: () => SETTING_NAMES,
    run: (typed) => {
      const changed = namesFor(typed).filter((name) => settings.dropOverrides(name) || name === typed);
      return changed.map(show).join('\n') || 'Nothing was overridden.';
    },
  });
  commands.add('profile', {
    help: '[low|medium|high|none] sets the budgets for a kind of device, or shows which is in use',
    choices: () => [...PROFILE_NAMES, 'none'],
    run: (typed) => {
      if (typed) settings.setProfile(typed === 'none' ? undefined : typed);
      return `profile = ${settings.profile ?? 'none'}`;
    },
  });
}
