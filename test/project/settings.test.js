import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFINITIONS } from '../../ts/settings/definitions.ts';

test('docs/settings.md lists exactly the settings, with their defaults and help ("npm run docs" writes it)', () => {
  const page = readFileSync(new URL('../../docs/settings.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| `(\w+\.\w+)` +\| `(.*?)`.*\| (.*?) +\|$/gm)];
  const listed = rows.map(([, name, value, help]) => [name, JSON.parse(value), help]);
  const defined = Object.entries(DEFINITIONS).map(([name, { default: value, help }]) => [name, value, help]);
  expect(listed.sort()).toEqual(defined.sort());
});
