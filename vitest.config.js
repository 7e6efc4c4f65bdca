import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/aliases.mjs';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  resolve: { alias: sourceAliases },
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'scripts/embed-worker.mjs',
    // Vitest would keep one of two cores idle.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The module's glue is plain JavaScript, and large.
    server: { deps: { external: [/\/wasm\//] } },
  },
});
