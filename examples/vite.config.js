import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';
import wasm from 'vite-plugin-wasm';
import { sourceAliases } from '../scripts/aliases.mjs';
import { root } from '../scripts/shell.mjs';

const examples = join(root, 'examples');
const pages = readdirSync(examples).filter((file) => file.endsWith('.html'));

export default defineConfig({
  base: './',
  plugins: [wasm()],
  resolve: { alias: sourceAliases },
  // These two find their decoders by their own addresses, which bundling would change.
  optimizeDeps: { exclude: ['three/addons/loaders/DRACOLoader.js', 'three/addons/loaders/KTX2Loader.js'] },
  server: { fs: { allow: [root] } },
  build: { chunkSizeWarningLimit: 8000, rolldownOptions: { input: pages.map((page) => join(examples, page)) } },
});
