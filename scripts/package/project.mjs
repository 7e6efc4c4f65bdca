// A game's folder outside the checkout, with Spall installed. Its pages are the manual's own blocks of code.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeBlocks, ENTRY_POINTS, readText } from '../manual.mjs';
import { root } from '../shell.mjs';

const MEDIA_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

const blocksOf = (page, language) =>
  codeBlocks(readText(page)).flatMap((block) => (block.language === language ? block.code : []));

export const pageOf = (script) =>
  `<!doctype html><link rel="icon" href="data:," /><body style="margin: 0"><script type="module" src="${script}"></script>`;

function writtenFiles() {
  const main = blocksOf('README.md', 'js')[0] + readText('test/package/report.js');
  const imports = ENTRY_POINTS.map(({ name }, index) => `import * as entry${index} from '${name}';\n`);
  const byName = ENTRY_POINTS.map(({ name }, index) => `'${name}': entry${index}`);
  return {
    'package.json': JSON.stringify({ private: true, type: 'module' }),
    'entry-points.js': `${imports.join('')}export const entryPoints = { ${byName.join(', ')} };`,
    'main.js': main,
    'index.html': pageOf('./main.js'),
    'import-map.html': blocksOf('docs/setups.md', 'html')[0],
    'worker/index.html': pageOf('./main.js'),
    'worker/main.js': `const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      window.broken = new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
        setTimeout(() => reject(new Error('The worker did not answer.')), 120_000);
      });`,
    'worker/worker.js': blocksOf('docs/setups.md', 'js')[0],
    'tutorial/index.html': blocksOf('docs/tutorial.md', 'html')[0],
    'tutorial/main.ts': blocksOf('docs/tutorial.md', 'ts').join('\n'),
  };
}

export class Project {
  constructor(folder) {
    this.folder = folder;
    cpSync(join(root, 'test', 'package'), folder, { recursive: true });
    for (const name of ['games', 'babylon']) cpSync(join(root, 'examples', name), this.path(name), { recursive: true });
    for (const [file, text] of Object.entries(writtenFiles())) this.write(file, text);
  }

  path(file) {
    return join(this.folder, file);
  }

  write(file, text) {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), text);
  }

  run(command, ...args) {
    const shell = process.platform === 'win32' && /^np[mx]$/.test(command);
    execFileSync(command, args, { cwd: this.folder, shell, stdio: 'inherit' });
  }

  node(...args) {
    this.run(process.execPath, ...args);
  }

  install(...specs) {
    this.run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', ...specs);
  }

  /** One of the project's own packages. */
  import(name) {
    return import(pathToFileURL(createRequire(this.path('main.js')).resolve(name)));
  }

  /** Serves the folder's files as they are. */
  async serve() {
    const server = createServer((request, response) => {
      const file = this.path(new URL(request.url, 'http://127.0.0.1').pathname);
      const type = MEDIA_TYPES[extname(file)];
      if (type && existsSync(file)) response.writeHead(200, { 'content-type': type }).end(readFileSync(file));
      else response.writeHead(404).end();
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    server.unref();
    return `http://127.0.0.1:${server.address().port}`;
  }
}
