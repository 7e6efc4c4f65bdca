// One input gives the same bytes everywhere. crates/spall-core/tests/golden.rs holds native Rust to the same file.
// When a change to the kernel is meant to change its output, run "npm run golden".
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { goldenHashes } from './pages/golden.js';

const FILE = '../golden-hashes.txt';

test('Node gives the golden hashes', async () => {
  await expect(await goldenHashes(), 'If the change is meant, run "npm run golden"').toMatchFileSnapshot(FILE);
});

describe('Chromium', () => {
  const browser = useBrowser();

  test('gives the golden hashes', async () => {
    const expected = readFileSync(new URL(FILE, import.meta.url), 'utf8');
    expect(await browser.call('/test/browser/pages/golden.js', 'goldenHashes')).toBe(expected);
  });
});
