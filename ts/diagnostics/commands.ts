import { describe, invalid, readChoice } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { suggest } from '../base/suggest.js';
import { memoryBytes } from '../kernel/instance.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName } from '../settings/definitions.js';
import { readSettingName, type SettingsStore } from '../settings/store.js';
import type { Counters, Profiler } from './profiler.js';

export interface Command {
  /** Its arguments and purpose, for `help`. */
  help: string;
  run(words: string[]): string;
}

/** The console. Features add their own commands. */
export class Commands {
  private readonly commands = new Map<string, Command>();

  constructor(settings: SettingsStore, profiler: Profiler) {
    this.add('help', {
      help: 'lists the commands',
      run: () => [...this.commands].map(([name, { help }]) => `${name}: ${help}`).join('\n'),
    });
    addStatCommands(this, profiler);
    addSettingCommands(this, settings);
  }

  add(name: string, command: Command): void {
    this.commands.set(name, command);
  }

  /** People type these, so a mistake is answered and not thrown. */
  run(line: string): string {
    if (typeof line !== 'string') throw invalid('A command', 'a string', line);
    const [name, ...words] = (line.trim() || 'help').split(/\s+/);
    const command = this.commands.get(name);
    if (!command) return `There is no command ${describe(name)}.${suggest(name, [...this.commands.keys()])}`;
    try {
      return command.run(words);
    } catch (error) {
      if (error instanceof SpallError) return error.message;
      throw error;
    }
  }
}

function addStatCommands(commands: Commands, profiler: Profiler): void {
  const list = (counters: Counters): string =>
    Object.entries(counters)
      .map(([name, value]) => `${name} ${Number(value.toFixed(3))}`)
      .join(', ');
  const counterLine = ([group, counters]: [string, Counters]): string =>
    `${group}: ${(profiler.wordings.get(group) ?? list)(counters)}`;

  commands.add('stats', {
    help: "every group's counters, and the module's memory",
    run: () => {
      const memory = `memory: ${(memoryBytes() / 2 ** 20).toFixed(1)} MB`;
      return [...Object.entries(profiler.readCounters()).map(counterLine), memory].join('\n');
    },
  });
  commands.add('stat', {
    help: "<group> shows one group's counters and times",
    run: (words) => {
      const counters = profiler.readCounters();
      const group = readChoice('The group', words.join(' '), Object.keys(counters));
      const scopes = Object.entries(profiler.readScopes()).filter(([name]) => name.startsWith(`${group}.`));
      const times = scopes.map(([name, { calls, lastMs, totalMs, maxMs }]) => {
        const [last, mean, max] = [lastMs, totalMs / (calls || 1), maxMs].map((ms) => ms.toFixed(3));
        return `${name}: calls ${calls}, last ${last} ms, mean ${mean} ms, max ${max} ms`;
      });
      return [counterLine([group, counters[group]]), ...times].join('\n');
    },
  });
}

function addSettingCommands(commands: Commands, settings: SettingsStore): void {
  const show = (name: SettingName): string =>
    [name, '=', settings.values[name], DEFINITIONS[name].unit ?? [], `(${settings.sourceOf(name)})`].flat().join(' ');
  const parse = (word?: string): unknown => {
    if (word === 'true' || word === 'false') return word === 'true';
    return Number.isNaN(Number(word)) ? word : Number(word);
  };

  commands.add('get', {
    help: '[setting] shows a value and where it came from, or all of them',
    run: ([typed]) => {
      if (typed === undefined) return SETTING_NAMES.map(show).join('\n');
      return `${show(readSettingName(typed))}\n${DEFINITIONS[readSettingName(typed)].help}`;
    },
  });
  commands.add('set', {
    help: "<setting> <value> overrides the game's value",
    run: ([typed = '', word]) => {
      settings.set(readSettingName(typed), parse(word), 'console');
      return show(readSettingName(typed));
    },
  });
  commands.add('profile', {
    help: '[low|medium|high|none] sets the budgets for a kind of device, or shows which is in use',
    run: ([typed]) => {
      if (typed !== undefined) settings.setProfile(typed === 'none' ? undefined : typed);
      return `profile = ${settings.profile ?? 'none'}`;
    },
  });
  commands.add('reset', {
    help: '<setting> drops the override',
    run: ([typed = '']) => {
      settings.reset(readSettingName(typed), 'console');
      return show(readSettingName(typed));
    },
  });
}
