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
  const profiles = BUDGETS[name] ? BUDGETS[name].join(', ') : '';
  return `| \`${name}\` | \`${JSON.stringify(value)}\`${unit ? ` ${unit}` : ''} | ${profiles} | ${range(DEFINITIONS[name])} | ${help} |\n`;
}

const file = join(root, 'docs', 'settings.md');
const HEAD = '| Name | Default | Low, high profile | Range | Meaning |\n| --- | --- | --- | --- | --- |\n';
const table = HEAD + Object.keys(DEFINITIONS).sort().map(row).join('');
writeFileSync(
  file,
  readFileSync(file, 'utf8').replace(/^\| Name +\| Default .*\r?\n(\|.*\r?\n)*/m, () => table),
);
