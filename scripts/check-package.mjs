// Installs the package into scratch projects outside the checkout, and uses it there as games would.
// Usage: node scripts/check-package.mjs [words that pick stages]. The git install takes the last commit.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.mjs';
import { readText } from './manual.mjs';
import { play, SCRIPTS } from './package/pages.mjs';
import { Project, pageOf } from './package/project.mjs';
import { output, root, run } from './shell.mjs';

const { devDependencies, peerDependencies, exports } = JSON.parse(readText('package.json'));
const PEERS = Object.keys(peerDependencies).flatMap((name) => [name, `@types/${name}`]);
const PACKAGES = [
  ...[...PEERS, 'rapier-0.19', 'typescript', 'vite'].flatMap((name) =>
    devDependencies[name] ? `${name}@${devDependencies[name]}` : [],
  ),
  // Only this check needs these, so a clone and an install from git do not fetch them.
  '@arethetypeswrong/cli@0.18.5',
  '@babylonjs/core@9.37.1',
  'esbuild@0.28.2',
  'publint@0.3.25',
  'webpack@5.114.2',
];
const RAPIERS = ['@dimforge/rapier3d-compat', 'rapier-0.19'];
const GAMES = ['gallery', 'derby', 'digger'];
const COMPRESSED_MODELS = process.env.SPALL_ASSETS
  ? ['rock-draco.glb', 'well-meshopt.glb'].map((file) => join(process.env.SPALL_ASSETS, 'meshes', file))
  : [];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'spall-package-')));
const project = new Project(join(scratch, 'tarball'));
const [browser, address] = await Promise.all([launchChromium(), project.serve()]);
const tarball = () =>
  join(
    scratch,
    readdirSync(scratch).find((file) => file.endsWith('.tgz')),
  );
const open = (path, script, name) => play(browser, `${address}/${path}`, script, name);

/** Spall's declarations are checked as a game's own source is. Other packages' are taken on trust. */
async function checkTypes() {
  const { default: ts } = await project.import('typescript');
  const flags = '--strict --allowJs --noEmit --target es2022 --lib es2022,dom,esnext.disposable --module preserve';
  const games = GAMES.map((name) => `games/${name}.ts`);
  const files = ['entry-points.js', 'types.ts', 'tutorial/main.ts', 'babylon/main.ts', ...games];
  const { options } = ts.parseCommandLine(flags.split(' '));
  const program = ts.createProgram(
    files.map((file) => project.path(file)),
    options,
  );
  const ours = program.getSourceFiles().filter(({ fileName }) => !/node_modules\/(?!spall\/)/.test(fileName));
  const faults = ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  assert.ok(ours.some(({ fileName }) => fileName.endsWith('spall/dist/index.d.ts')));
  assert.equal(ts.formatDiagnostics(faults, ts.createCompilerHost(options)), '');
}

const viteOptions = { root: project.folder, logLevel: 'warn', base: './' };
let viteBuild;

/** Of all pages at once. Nothing is configured but which they are. */
function buildWithVite() {
  const pages = ['index', 'worker/index', 'tutorial/index', ...GAMES.map((name) => `games/${name}`)];
  const input = pages.map((page) => project.path(`${page}.html`));
  const build = { chunkSizeWarningLimit: Infinity, rolldownOptions: { input } };
  viteBuild ??= project.import('vite').then((vite) => vite.build({ ...viteOptions, build }));
  return viteBuild;
}

const built = (page, script) => (name) => buildWithVite().then(() => open(`dist/${page}.html`, script, name));

async function withViteServer(options, use) {
  const vite = await project.import('vite');
  const server = await vite.createServer({ ...viteOptions, server: { host: '127.0.0.1', port: 0 }, ...options });
  try {
    await use(server);
  } finally {
    await server.close();
  }
}

async function buildWithEsbuild(entry, outdir) {
  const { build } = await project.import('esbuild');
  const options = { absWorkingDir: project.folder, bundle: true, format: 'esm', metafile: true };
  const { metafile, warnings } = await build({ ...options, entryPoints: [entry], outdir });
  assert.deepEqual(warnings, []);
  project.write(`${outdir}/index.html`, pageOf('./main.js'));
  return Object.keys(metafile.inputs);
}

async function buildWithWebpack() {
  const { default: webpack } = await project.import('webpack');
  const output = { path: project.path('webpack') };
  // Minifying takes most of a minute, nearly all for three and Rapier.
  const options = { mode: 'production', optimization: { minimize: false }, performance: false };
  const stats = await new Promise((resolve, reject) => {
    const config = { ...options, context: project.folder, entry: './main.js', output };
    webpack(config, (error, stats) => (error ? reject(error) : resolve(stats)));
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
  project.write('webpack/index.html', pageOf('./main.js').replace('type="module"', 'defer'));
}

async function renderOnServer() {
  const { render } = await import(pathToFileURL(project.path('ssr.js')));
  assert.equal(await render(), '<p>6 bricks</p>');
  // Frameworks also bundle a server's packages.
  const vite = await project.import('vite');
  await vite.build({ ...viteOptions, ssr: { noExternal: ['spall'] }, build: { ssr: 'ssr.js', outDir: 'server' } });
  const bundled = await import(pathToFileURL(project.path('server/ssr.js')));
  assert.equal(await bundled.render(), '<p>6 bricks</p>');
}

function installFromGit() {
  const fromGit = new Project(join(scratch, 'git'));
  fromGit.install(`git+${pathToFileURL(realpathSync(root))}#${output('git', ['rev-parse', 'HEAD'])}`);
  for (const file of ['bare.js', 'cook.js']) fromGit.node(file);
}

const INSTALLS = ['install the tarball', 'install peers and tools'];
const STAGES = {
  [INSTALLS[0]]() {
    run('npm', ['pack', '--silent', '--pack-destination', scratch]);
    project.install(tarball());
  },
  'Node, without three': () => project.node('bare.js'),
  'the command, without three': () => project.node('cook.js', ...COMPRESSED_MODELS),
  [INSTALLS[1]]: () => project.install(...PACKAGES),
  publint: () => project.run('npx', '--no', 'publint', 'run', tarball(), '--strict'),
  'Are the Types Wrong'() {
    const files = Object.keys(exports).filter((path) => !exports[path].types);
    project.run('npx', '--no', '--', 'attw', tarball(), '--profile=esm-only', '--exclude-entrypoints', ...files);
  },
  'strict tsc': checkTypes,
  'Node, on each Rapier'() {
    for (const rapier of RAPIERS) for (const file of ['headless.js', 'voxels.js']) project.node(file, rapier);
  },
  'a server and a client': () => project.node('net.js', RAPIERS[0]),
  'server-side rendering': renderOnServer,
  "Vite's dev server": (name) =>
    withViteServer({ optimizeDeps: { entries: 'index.html' } }, async (server) => {
      await play(browser, (await server.listen()).resolvedUrls.local[0], SCRIPTS.vase, name);
    }),
  "Vite's build": built('index', SCRIPTS.vase),
  'a Web Worker': built('worker/index', SCRIPTS.worker),
  webpack: (name) => buildWithWebpack().then(() => open('webpack/index.html', SCRIPTS.vase, name)),
  esbuild: (name) => buildWithEsbuild('main.js', 'esbuild').then(() => open('esbuild/index.html', SCRIPTS.vase, name)),
  'an import map': (name) => open('import-map.html', SCRIPTS.vase, name),
  async 'Babylon.js'(name) {
    const inputs = await buildWithEsbuild('babylon/main.ts', 'babylon/dist');
    assert.deepEqual(
      inputs.filter((file) => file.includes('three')),
      [],
    );
    await open('babylon/dist/index.html', SCRIPTS.babylon, name);
  },
  tutorial: built('tutorial/index', SCRIPTS.tutorial),
  ...Object.fromEntries(GAMES.map((name) => [name, built(`games/${name}`, SCRIPTS[name])])),
  'from git': installFromGit,
};

const words = process.argv.slice(2);
const isPicked = (name) => words.length === 0 || words.some((word) => name.includes(word));
try {
  assert.ok(Object.keys(STAGES).some(isPicked), `The stages are: ${Object.keys(STAGES).join('; ')}.`);
  for (const [name, stage] of Object.entries(STAGES)) {
    if (!isPicked(name) && !INSTALLS.includes(name)) continue;
    console.log(`At ${Math.round(process.uptime())} s: ${name}`);
    await stage(name);
  }
  console.log('The package works.');
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
