// Every block of code in the manual is checked, by what its language allows.
import { join, resolve } from 'node:path';
import { init, loadRecipe } from 'spall';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { codeBlocks, PAGES, readText } from '../../scripts/manual.mjs';
import { root } from '../../scripts/shell.mjs';

const blocks = PAGES.flatMap((page) => codeBlocks(readText(page)).map((block) => ({ ...block, page })));
const inLanguages = (...languages) => blocks.filter(({ language }) => languages.includes(language));
const SCRIPTS = ['ts', 'tsx', 'js', 'jsx'];

/** Each block is a module. It may use the names in context.ts, and those that earlier blocks of its page import. */
function toModules() {
  const earlier = new Map(PAGES.map((page) => [page, new Map()]));
  // The tutorial's blocks are one program.
  const isLesson = ({ page }) => page === 'docs/tutorial.md';
  const lessons = inLanguages(...SCRIPTS).filter(isLesson);
  const tutorial = { ...lessons[0], code: lessons.map(({ code }) => code).join('') };
  return new Map(
    [tutorial, ...inLanguages(...SCRIPTS).filter((block) => !isLesson(block))].map((block, index) => {
      const imported = earlier.get(block.page);
      for (const [, names, source] of block.code.matchAll(/^import \{([^}]*)\} from ('.*');/gm))
        for (const name of names.split(',')) imported.set(name.replace('type ', '').trim(), source);
      const isOwn = (name) => new RegExp(`import \\{[^}]*\\b${name}\\b|(const|class) ${name}\\b`).test(block.code);
      const imports = [...imported].flatMap(([name, source]) =>
        isOwn(name) ? [] : `import { ${name} } from ${source};`,
      );
      const file = join(root, 'test', 'docs', `block-${index}.${block.language.endsWith('x') ? 'tsx' : 'ts'}`);
      return [file, { ...block, text: `${imports.join('')}export {};\n${block.code}` }];
    }),
  );
}

test('TypeScript and JavaScript compile, strictly, against the source', () => {
  const modules = toModules();
  const configFile = join(root, 'examples', 'tsconfig.json');
  const { config } = ts.readConfigFile(configFile, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, join(root, 'examples'), {}, configFile);
  Object.assign(options, { noUnusedLocals: false, noUnusedParameters: false, jsx: ts.JsxEmit.ReactJSX });
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => modules.get(resolve(file))?.text ?? ts.sys.readFile(file);
  const context = join(root, 'test', 'docs', 'context.ts');
  const program = ts.createProgram([context, ...modules.keys()], options, host);

  const faults = [context, ...modules.keys()].flatMap((name) => {
    const file = program.getSourceFile(name);
    const { page = name, line = 1 } = modules.get(name) ?? {};
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((fault) => {
      const place = `${page}:${line + file.getLineAndCharacterOfPosition(fault.start).line}`;
      return `${place}: ${ts.flattenDiagnosticMessageText(fault.messageText, ' ')}`;
    });
  });
  expect(modules.size).toBeGreaterThan(50);
  expect(faults).toEqual([]);
});

test('JSON parses, and a recipe builds', async () => {
  await init();
  const mesh = {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
    indices: Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3),
  };
  for (const { code, page } of inLanguages('json', 'jsonc')) {
    const { config, error } = ts.parseConfigFileTextToJson(page, code);
    expect(error, page).toBeUndefined();
    if (!config.sources) continue;
    const meshes = Object.fromEntries(config.sources.flatMap((source) => (source.mesh ? [[source.mesh, mesh]] : [])));
    expect(loadRecipe(code, { meshes }).leaves.length).toBeGreaterThan(1);
  }
});

test('every npm script that is named exists', () => {
  const { scripts } = JSON.parse(readText('package.json'));
  const named = PAGES.flatMap((page) => [...readText(page).matchAll(/npm run ([\w:]+)/g)].map((match) => match[1]));
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
});

test('no block is in another language', () => {
  // A block with none is output. "npm run test:package" opens the HTML.
  const known = [...SCRIPTS, 'json', 'jsonc', 'sh', 'html', ''];
  expect(blocks.filter(({ language }) => !known.includes(language))).toEqual([]);
});
