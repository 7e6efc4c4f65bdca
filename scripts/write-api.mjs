// Rewrites api-report.txt, which holds every public signature, and the reference in docs/api.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPublicApi } from './public-api.mjs';
import { isMain, root } from './shell.mjs';

const REPORT_HEAD = `// Every public signature of Spall. "npm run api" writes this file, and a test fails when it is stale.
// A line that is removed or changed here may break a game: see docs/development.md.`;

const pageOf = ({ name }) => `${name.replaceAll('/', '-')}.md`;
const titleOf = ({ signature, name }) => `${signature.match(/^\w+/)[0]} ${name}`;

/** Each item's first entry point. One that is not exported goes with the first that mentions it. */
function findHomes({ entries, unexported }) {
  const homes = new Map();
  const settle = (item, entry) => homes.has(item) || homes.set(item, entry);
  for (const entry of entries) for (const { item } of entry.exports) settle(item, entry);
  for (const [item, entry] of homes) for (const other of item.mentions) settle(other, entry);
  return { homes, helpersOf: (entry) => unexported.filter((item) => homes.get(item) === entry) };
}

function report(api) {
  const { homes, helpersOf } = findHomes(api);
  const sections = api.entries.flatMap((entry) => [
    `// ---- ${entry.name}`,
    ...entry.exports.map(({ name, item }) =>
      homes.get(item) === entry && name === item.name
        ? item.signature.replace(/^(?=\w)/gm, 'export ')
        : `export ${name} = ${titleOf(item)} of ${homes.get(item).name};`,
    ),
    ...helpersOf(entry).map(({ signature }) => signature),
  ]);
  return `${[REPORT_HEAD, ...sections].join('\n\n')}\n`;
}

function reference(api) {
  const { homes, helpersOf } = findHomes(api);
  const link = (item, from, name = item.name) => {
    const page = homes.get(item) === from ? '' : pageOf(homes.get(item));
    return `[\`${name}\`](${page}#${titleOf(item).toLowerCase().replace(' ', '-')})`;
  };
  const describe = (item, entry) => {
    const mentions = [...item.mentions].map((other) => link(other, entry)).join(', ');
    return `### ${titleOf(item)}\n\n\`\`\`ts\n${item.documented}\n\`\`\`${mentions && `\n\nSee ${mentions}.`}`;
  };
  const isType = ({ signature }) => /^(interface|type) /.test(signature);
  const page = (entry) => {
    const own = entry.exports.map(({ item }) => item).filter((item) => homes.get(item) === entry);
    const shared = entry.exports.filter(({ item }) => !own.includes(item));
    const sections = {
      'Functions, classes and constants': own.filter((item) => !isType(item)).map((item) => describe(item, entry)),
      Types: own.filter(isType).map((item) => describe(item, entry)),
      'Exported by another entry point too': shared.map(({ name, item }) => `- ${link(item, entry, name)}`),
      'Types that are mentioned, and not exported': helpersOf(entry).map((item) => describe(item, entry)),
    };
    const body = Object.entries(sections).flatMap(([title, parts]) => (parts.length ? [`## ${title}`, ...parts] : []));
    return `${[`# ${entry.name}`, '[All entry points](README.md)', ...body].join('\n\n')}\n`;
  };
  const rows = api.entries.map((entry) => {
    const values = entry.exports.filter(({ item }) => !isType(item)).map(({ name, item }) => link(item, null, name));
    return `| [\`${entry.name}\`](${pageOf(entry)}) | ${values.join(', ')} |\n`;
  });
  const index = `# API reference

\`npm run api\` writes these pages from the source. Units are meters, kilograms, seconds, joules and radians, and Y is up. Positions are in world space unless their names start with \`local\`.

| Entry point | Functions, classes and constants |
| --- | --- |
${rows.join('')}`;
  return [['README.md', index], ...api.entries.map((entry) => [pageOf(entry), page(entry)])];
}

/** Each file's text, by its path from the repository's root. */
export function apiFiles() {
  const api = readPublicApi();
  const pages = reference(api).map(([file, text]) => [`docs/api/${file}`, text]);
  return new Map([['api-report.txt', report(api)], ...pages]);
}

if (isMain(import.meta.url)) {
  const files = apiFiles();
  rmSync(join(root, 'docs', 'api'), { recursive: true, force: true });
  mkdirSync(join(root, 'docs', 'api'));
  for (const [file, text] of files) writeFileSync(join(root, file), text);
}
