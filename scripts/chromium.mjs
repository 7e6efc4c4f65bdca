// Finds or installs Chromium, and starts it. SPALL_CHROMIUM names the program, if it is not on PATH.
// Usage: node scripts/chromium.mjs
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { attempt, fail, installFromDebian, isMain, which } from './shell.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
  // WebGL on a machine with no GPU.
  '--enable-unsafe-swiftshader',
];
/** WebGPU on a machine with no GPU. */
const WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const MISSING = 'The browser tests need Chromium. Put it on PATH, or set SPALL_CHROMIUM to it or to Chrome.';

function findChromium() {
  const given = process.env.SPALL_CHROMIUM;
  if (given && !existsSync(given)) throw new Error(`SPALL_CHROMIUM is "${given}", but there is no such file.`);
  return given || NAMES.map((name) => which(name)).find(Boolean) || [chromium.executablePath()].find(existsSync);
}

function installFromPlaywright() {
  return attempt(process.execPath, ['node_modules/playwright-core/cli.js', 'install', '--no-shell', 'chromium']);
}

export function launchChromium({ webgpu = false } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`${MISSING} "npm test" tries to install it.`);
  return chromium.launch({ executablePath, args: webgpu ? [...FLAGS, ...WEBGPU_FLAGS] : FLAGS });
}

if (isMain(import.meta.url) && !findChromium()) {
  if (!(installFromDebian('chromium') || installFromPlaywright()) || !findChromium()) fail(MISSING);
}
