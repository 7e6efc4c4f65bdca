import { invalid } from '../base/check.js';
import { readSettingName, type SettingsStore } from './store.js';

/** A URL or its query, or a program's arguments. */
export type Overrides = string | { readonly search: string } | readonly string[];

/** Only what begins with `spall.` is taken. The rest is the game's. */
export function applyOverrides(store: SettingsStore, overrides: Overrides): void {
  const isList = Array.isArray(overrides);
  for (const [key, value] of isList ? pairsInArguments(overrides) : pairsInQuery(overrides)) {
    if (key === 'spall.profile') store.setProfile(value === 'none' ? undefined : value);
    else if (key.startsWith('spall.'))
      store.setText(readSettingName(key.slice(6)), value, isList ? 'command line' : 'URL');
  }
}

function pairsInQuery(url: unknown): Iterable<[string, string]> {
  const text = url instanceof URLSearchParams ? `${url}` : typeof url === 'string' ? url : (url as URL | null)?.search;
  if (typeof text !== 'string') throw invalid('overrides', 'a URL, its query, or an array of arguments', url);
  const [query] = text.split('#');
  return new URLSearchParams(query.slice(/^[^=&]*\?/.exec(query)?.[0].length));
}

/** Both `--name=value` and `--name value`. */
function pairsInArguments(words: readonly string[]): [string, string][] {
  return words.map((word, at) => {
    const [, key = '', value = words[at + 1] ?? ''] = /^--([^=]+)(?:=(.*))?$/.exec(word) ?? [];
    return [key, value];
  });
}
