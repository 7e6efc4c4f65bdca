import { describe, invalid, isObject, readBoolean, readChoice, readNumber } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { suggest } from '../base/suggest.js';
import { DEFINITIONS, SETTING_NAMES, type SettingName, type Settings } from './definitions.js';
import { BUDGETS, budgetOf, type DeviceProfile, PROFILE_NAMES } from './profiles.js';

const OVERRIDES = ['URL', 'command line', 'console'] as const;
/** Where a value can come from. Each overrides those before it. */
const SOURCES = ['game', 'profile', ...OVERRIDES] as const;
export type Source = (typeof SOURCES)[number];

export function readSettingName(name: unknown): SettingName {
  if (SETTING_NAMES.includes(name as SettingName)) return name as SettingName;
  throw new SpallError(
    'options/unknown',
    `There is no setting ${describe(name)}.${suggest(String(name), SETTING_NAMES)}`,
  );
}

export class SettingsStore {
  /** The values in force. Systems read them here each time, so that a change takes effect at once. */
  readonly values = Object.fromEntries(SETTING_NAMES.map((name) => [name, DEFINITIONS[name].default])) as Settings;
  profile: DeviceProfile | undefined;
  private readonly given: Record<Source, Map<SettingName, unknown>> = {
    game: new Map(),
    profile: new Map(),
    URL: new Map(),
    'command line': new Map(),
    console: new Map(),
  };

  private readonly scales = new Map<SettingName, number>();

  constructor(initial: Partial<Settings>) {
    if (!isObject(initial)) throw invalid('settings', 'an object', initial);
    for (const [name, value] of Object.entries(initial)) {
      if (value !== undefined) this.set(readSettingName(name), value, 'game');
    }
  }

  set(name: SettingName, value: unknown, source: Source): void {
    const definition = DEFINITIONS[name];
    const read = typeof definition.default === 'boolean' ? readBoolean : readNumber;
    const choices = definition.choices as readonly string[] | undefined;
    this.given[source].set(name, choices ? readChoice(name, value, choices) : read(name, value, definition));
    this.resolve(name);
  }

  /** For a value that a person typed. */
  setText(name: SettingName, text: string, source: Source): void {
    const usual = DEFINITIONS[name].default;
    let value: unknown = text;
    if (typeof usual === 'boolean' && /^(true|on|1|false|off|0)$/.test(text)) value = /true|on|1/.test(text);
    if (typeof usual === 'number' && text.trim() !== '' && !Number.isNaN(Number(text))) value = Number(text);
    this.set(name, value, source);
  }

  /** Back to what the game and its profile say. Returns whether there was an override. */
  dropOverrides(name: SettingName): boolean {
    const sources = OVERRIDES.filter((source) => this.given[source].has(name));
    for (const source of sources) this.reset(name, source);
    return sources.length > 0;
  }

  reset(name: SettingName, source: Source): void {
    this.given[source].delete(name);
    this.resolve(name);
  }

  /** Puts a share of a number in force, unless it is overridden. */
  scale(name: SettingName, share: number): void {
    this.scales.set(name, share);
    this.resolve(name);
  }

  /** Undefined gives the budgets back to the game. */
  setProfile(profile: unknown): void {
    this.profile = profile === undefined ? undefined : readChoice('The profile', profile, PROFILE_NAMES);
    for (const name of Object.keys(BUDGETS) as SettingName[]) {
      if (this.profile) this.set(name, budgetOf(name, this.profile), 'profile');
      else this.reset(name, 'profile');
    }
  }

  sourceOf(name: SettingName): Source | 'default' {
    return SOURCES.findLast((source) => this.given[source].has(name)) ?? 'default';
  }

  private resolve(name: SettingName): void {
    const source = this.sourceOf(name);
    const value = source === 'default' ? DEFINITIONS[name].default : this.given[source].get(name);
    const share = OVERRIDES.some((each) => each === source) ? undefined : this.scales.get(name);
    // Rounded up, since a count of 0 may mean no cap.
    const scaled = share && (DEFINITIONS[name].integer ? Math.ceil : Number)((value as number) * share);
    Object.assign(this.values, { [name]: scaled ?? value });
  }
}
