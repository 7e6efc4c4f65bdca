// Reads the README, the pages in docs/ and the list of entry points, for the checks that hold them true.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const FENCE = /^ *```(\w*)\n([\s\S]*?)^ *```$/gm;

/** From the repository's root. The reference in docs/api is written by a script, and is left out. */
export const PAGES = [
  'README.md',
  ...readdirSync(join(root, 'docs')).flatMap((file) => (file.endsWith('.md') ? [`docs/${file}`] : [])),
];

export const readText = (file) => readFileSync(join(root, file), 'utf8').replaceAll('\r\n', '\n');

const { exports } = JSON.parse(readText('package.json'));

/** Those with code: the name that a game imports, and its declaration file. */
export const ENTRY_POINTS = Object.entries(exports).flatMap(([path, { types }]) =>
  types ? { name: `spall${path.slice(1)}`, file: join(root, types) } : [],
);

export const withoutCode = (text) => text.replace(FENCE, '');

/** `line` is that of the opening fence. */
export function codeBlocks(text) {
  return [...text.matchAll(FENCE)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split('\n').length,
  }));
}

/** The text under each heading, subheadings included, by the anchor that GitHub gives it. */
export function sections(text) {
  const prose = withoutCode(text);
  const headings = [...prose.matchAll(/^(#+) (.*)/gm)];
  const anchorOf = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w\- ]/g, '')
      .replaceAll(' ', '-');
  return new Map(
    headings.map(({ 1: level, 2: title, index }, at) => {
      const next = headings.slice(at + 1).find((other) => other[1].length <= level.length);
      return [anchorOf(title), prose.slice(index, next?.index)];
    }),
  );
}

/** The cells of each row of each table, but for its head. */
export function tableRows(text) {
  const tables = withoutCode(text).match(/^(\|.*\n)+/gm) ?? [];
  const cellsOf = (row) => row.split(/(?<!\\)\|/).slice(1, -1);
  const rows = tables.flatMap((table) => table.trim().split('\n').slice(2));
  return rows.map((row) => cellsOf(row).map((cell) => cell.trim()));
}
