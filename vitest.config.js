import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/aliases.mjs';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  resolve: { alias: sourceAliases },
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'scripts/embed-worker.mjs',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The module's glue is plain JavaScript, and large.
    server: { deps: { external: [/\/wasm\//] } },
  },
});
