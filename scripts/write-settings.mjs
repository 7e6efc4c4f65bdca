// Rewrites the table in docs/settings.md from ts/settings/definitions.ts.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { root } from './shell.mjs';

const { DEFINITIONS } = (await runnerImport(join(root, 'ts', 'settings', 'definitions.ts'))).module;

const { BUDGETS } = (await runnerImport(join(root, 'ts', 'settings', 'profiles.ts'))).module;

function range({ default: value, min, above, max, integer, choices }) {
  if (choices) return choices.join(', ');
  if (typeof value === 'boolean') return 'true or false';
  const bounds = Object.entries({ 'at least': min, above, 'at most': max }).filter(([, bound]) => bound !== undefined);
  const words = bounds.map(([relation, bound]) => `${relation} ${bound.toLocaleString('en-US')}`);
  return [...(integer ? ['whole'] : []), ...words].join(', ');
}

function row(name) {
  const { default: value, unit, help } = DEFINITIONS[name];
  const profiles = BUDGETS[name] ? ` Profiles: low ${BUDGETS[name][0]}, high ${BUDGETS[name][1]}.` : '';
  return `| \`${name}\` | \`${JSON.stringify(value)}\`${unit ? ` ${unit}` : ''} | ${range(DEFINITIONS[name])} | ${help}${profiles} |\n`;
}

const file = join(root, 'docs', 'settings.md');
const HEAD = '| Name | Default | Range | Meaning |\n| --- | --- | --- | --- |\n';
const table = HEAD + Object.keys(DEFINITIONS).sort().map(row).join('');
writeFileSync(
  file,
  readFileSync(file, 'utf8').replace(/^\| Name +\| Default .*\r?\n(\|.*\r?\n)*/m, () => table),
);
