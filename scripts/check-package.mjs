// Installs the package into scratch projects outside the checkout, and uses it there as a game would.
// Usage: node scripts/check-package.mjs [tarball] [git]. The git install takes the last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openPage, waitFor } from './browser.mjs';
import { launchChromium } from './chromium.mjs';
import { output, root } from './shell.mjs';

const PEERS = ['three', '@types/three', '@dimforge/rapier3d-compat', 'rapier-0.19', 'typescript', 'vite'];
const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const COMPRESSED_MODELS = process.env.SPALL_ASSETS
  ? ['rock-draco.glb', 'well-meshopt.glb'].map((file) => join(process.env.SPALL_ASSETS, 'meshes', file))
  : [];
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'spall-package-')));

function execute(cwd, command, ...args) {
  const shell = process.platform === 'win32' && command === 'npm';
  execFileSync(command, args, { cwd, shell, stdio: 'inherit' });
}

const node = (project, ...args) => execute(project, process.execPath, ...args);
const install = (project, ...specs) =>
  execute(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', ...specs);

const SOURCES = {
  tarball() {
    execute(root, 'npm', 'pack', '--silent', '--pack-destination', scratch);
    return join(
      scratch,
      readdirSync(scratch).find((file) => file.endsWith('.tgz')),
    );
  },
  git: () => `git+${pathToFileURL(realpathSync(root))}#${output('git', ['rev-parse', 'HEAD'])}`,
};

function createProject(name) {
  const project = join(scratch, name);
  cpSync(join(root, 'test', 'package'), project, { recursive: true });
  cpSync(join(root, 'examples', 'vase.ts'), join(project, 'vase.ts'));
  const app = ['vase.ts', 'report.js'].map((file) => readFileSync(join(project, file), 'utf8'));
  writeFileSync(join(project, 'app.ts'), app.join('\n'));
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  return project;
}

function checkTypes(project) {
  const options = '--noEmit --strict --target es2022 --lib es2022,dom,esnext.disposable --module preserve';
  node(project, 'node_modules/typescript/bin/tsc', ...options.split(' '), 'types.ts', 'vase.ts');
}

async function checkPage(browser, server) {
  try {
    const opened = await openPage(browser, server.resolvedUrls.local[0]);
    await waitFor(opened, () => document.title !== 'running');
    assert.deepEqual([await opened.page.title(), ...opened.problems], ['passed']);
    await opened.page.close();
  } finally {
    await server.close();
  }
}

/** With the project's own Vite, and no configuration but an address. */
async function checkApp(project, browser) {
  const vite = await import(pathToFileURL(createRequire(join(project, 'app.ts')).resolve('vite')));
  const address = { host: '127.0.0.1', port: 0 };
  const options = { root: project, logLevel: 'error', server: address, preview: address };
  await checkPage(browser, await (await vite.createServer(options)).listen());
  node(project, 'node_modules/vite/bin/vite.js', 'build', '--logLevel', 'error');
  await checkPage(browser, await vite.preview(options));
}

async function check(source, browser) {
  const project = createProject(source);
  const stages = {
    install: () => install(project, SOURCES[source]()),
    'Node, without three': () => node(project, 'bare.js'),
    'the command, without three': () => node(project, 'cook.js', ...COMPRESSED_MODELS),
    'install three and Rapier': () => install(project, ...PEERS.map((name) => `${name}@${devDependencies[name]}`)),
    'Node, on Rapier 0.21': () => node(project, 'headless.js', '@dimforge/rapier3d-compat'),
    'Node, on Rapier 0.19.2': () => node(project, 'headless.js', 'rapier-0.19'),
    'voxels, on Rapier 0.21': () => node(project, 'voxels.js', '@dimforge/rapier3d-compat'),
    'voxels, on Rapier 0.19.2': () => node(project, 'voxels.js', 'rapier-0.19'),
    'a server and a client': () => node(project, 'net.js', '@dimforge/rapier3d-compat'),
    types: () => checkTypes(project),
    "Vite's dev server and build": () => checkApp(project, browser),
  };
  for (const [name, stage] of Object.entries(stages)) {
    console.log(`${source}: ${name}`);
    await stage();
  }
}

const browser = await launchChromium();
try {
  for (const source of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES))
    await check(source, browser);
  console.log('The package works.');
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
