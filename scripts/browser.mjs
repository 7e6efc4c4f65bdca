// Opens pages of this repository in Chromium, with 'spall' mapped to the source.
import { join } from 'node:path';
import { createServer } from 'vite';
import { launchChromium } from './chromium.mjs';
import { root } from './shell.mjs';

const TIMEOUT = 150_000;

/** A page, and a list that gathers its errors, its warnings and any request that leaves its server. */
export async function openPage(browser, url, viewport = { width: 480, height: 300 }, beforeLoad = undefined) {
  const page = await browser.newPage({ viewport });
  if (beforeLoad) await page.addInitScript(beforeLoad);
  const problems = [];
  page.setDefaultTimeout(TIMEOUT);
  page.on('pageerror', (error) => problems.push(error.stack ?? String(error)));
  page.on('console', (message) => {
    // Reading pixels back makes the driver warn of a stall.
    const isProblem = ['error', 'warning'].includes(message.type()) && !message.text().includes('GL Driver Message');
    if (isProblem) problems.push(`${message.text()} (${message.location().url})`);
  });
  // A multiplayer page is told of a second server in its address.
  const hosts = [url, new URL(url).searchParams.get('server') ?? url].map((address) => new URL(address).host);
  const isForeign = (address) => address.protocol.startsWith('http') && !hosts.includes(address.host);
  await page.route(isForeign, (route) => {
    problems.push(`A request left the server: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(url);
  return { page, problems };
}

/** Waits for `condition` to hold in the page, and gives up as soon as the page has a problem. */
export async function waitFor({ page, problems }, condition) {
  for (const start = Date.now(); !(await page.evaluate(condition)); await page.waitForTimeout(100)) {
    if (problems.length > 0) throw new Error(problems.join('\n'));
    if (Date.now() - start > TIMEOUT) throw new Error(`Timed out waiting for ${condition}`);
  }
}

/**
 * Starts a server and a browser. Servers that run at once each need a `name`, for a cache of their own. `packages` are
 * those that its pages import, beyond the usual ones.
 */
export async function startBrowser(name, { packages = [], webgpu = false } = {}) {
  const server = await createServer({
    configFile: join(root, 'examples', 'vite.config.js'),
    root,
    cacheDir: join(root, 'node_modules', '.vite', [name, ...packages.slice(0, 1)].join('-')),
    logLevel: 'error',
    // Finding a new package to bundle would reload a page in the middle of a test.
    optimizeDeps: { noDiscovery: true, include: ['three', '@dimforge/rapier3d-compat', 'colyseus.js', ...packages] },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  const [browser] = await Promise.all([launchChromium({ webgpu }), server.listen()]);
  return {
    /** `path` starts at the repository's root. */
    open: (path, viewport) => openPage(browser, new URL(path, server.resolvedUrls.local[0]).href, viewport),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Clicks where a point of the world is drawn, on a page of the examples. */
export async function clickAt(page, point) {
  const { x, y } = await page.evaluate((point) => {
    const { x, y } = stage.camera.position.clone().fromArray(point).project(stage.camera);
    return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
  }, point);
  await page.mouse.click(x, y);
}
