import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { ENTRY_POINTS, PAGES, readText, sections, tableRows, withoutCode } from '../../scripts/manual.mjs';

const at = (path) => new URL(`../../${path}`, import.meta.url);
const linksIn = (text) => [...withoutCode(text).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map((match) => match[1]);
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const distinct = (list) => [...new Set(list)].sort();

function textsIn(folder, pattern) {
  const files = readdirSync(at(folder), { recursive: true }).filter((file) => pattern.test(file));
  return files.map((file) => readText(`${folder}/${file}`));
}
const [typescript, rust] = [textsIn('ts', /\.tsx?$/).join(), textsIn('crates', /\.rs$/).join()];

test('every link leads to a file, and to a heading in it', () => {
  const isBroken = (page, link) => {
    const [path, anchor] = link.split('#');
    const file = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(at(file)) || (anchor && !sections(readText(file)).has(anchor));
  };
  const broken = PAGES.flatMap((page) =>
    linksIn(readText(page)).flatMap((link) => (isBroken(page, link) ? [`${page}: ${link}`] : [])),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const listed = linksIn(readText('README.md'));
  expect(PAGES.slice(1).filter((page) => !listed.includes(page))).toEqual([]);
});

test('docs/setups.md lists every entry point', () => {
  const rows = tableRows(sections(readText('docs/setups.md')).get('entry-points'));
  expect(rows.flatMap(([first]) => matches(first, /`(.*?)`/g)).sort()).toEqual(
    ENTRY_POINTS.map(({ name }) => name).sort(),
  );
});

test("each of the README's figures is in the section of docs/performance.md that its row links to", () => {
  const measured = sections(readText('docs/performance.md'));
  const numbersIn = (text) => text.replace(/\]\(.*?\)/g, '').match(/\d+(?:[,.]\d+)*(?:%| [KM]B| kbit\/s)?/g) ?? [];
  const rows = tableRows(sections(readText('README.md')).get('figures')).map((cells) => cells.join(' '));
  expect(rows.length).toBeGreaterThan(3);
  for (const row of rows) {
    const [anchor] = matches(row, /performance\.md#([\w-]+)/g);
    expect(numbersIn(measured.get(anchor)), row).toEqual(expect.arrayContaining(numbersIn(row)));
  }
});

test('docs/errors.md has exactly the codes that a game can get, each with a cause and a cure', () => {
  // These end as a counter of dropped messages, or as the reason of a refusal.
  const caught = ['net/malformed', 'net/oversized', 'save/refused', 'checkpoint/wrong-object'];
  const quoted = [
    ...matches(typescript, /(?<!from |import\()'([a-z]+\/[a-z-]{2,})'/g),
    ...matches(rust, /=> "([a-z]+\/[a-z-]+)"/g),
  ];
  const codes = quoted.filter((code) => !/^(image|text|application|spall|three)\/|gltf/.test(code));
  const rows = tableRows(readText('docs/errors.md'));
  const listed = rows.flatMap(([first]) => matches(first, /`(.*?)`/g));
  expect([...listed, ...caught].sort()).toEqual(distinct(codes));
  expect(rows.filter(([, cause, cure]) => !cause || !cure)).toEqual([]);
});

test('each format that is stored is listed at its version, with a file that a test opens', () => {
  const rows = tableRows(readText('docs/file-format.md').split('\n## ')[0]);
  const listed = rows.map(([, version, magic]) => `${magic} ${version}`);
  const written = [...rust.matchAll(/magic: \*b"(SP\w\w)", version: (\d+)/g)].map(
    ([, magic, version]) => `\`${magic}\` ${version}`,
  );
  expect(written.length).toBeGreaterThan(0);
  expect(listed).toEqual(expect.arrayContaining(written));
  expect(distinct(rows.flatMap((cells) => matches(cells[3], /`(\w+)`/g)))).toEqual(
    distinct(matches(typescript, /\bfeature(?: =|:) '(\w+)'/g)),
  );
  for (const cells of rows) {
    const [, folder, name] = cells[4].match(/\(\.\.\/(test\/[\w-]+)\/stored\/(.*)\)/);
    expect(
      textsIn(folder, /\.test\.js$/).some((text) => text.includes(name)),
      name,
    ).toBe(true);
  }
});
