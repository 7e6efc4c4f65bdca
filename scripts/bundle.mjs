import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { sourceAliases } from './aliases.mjs';
import { root } from './shell.mjs';

/** Node 20 cannot run TypeScript, so what uses the examples is bundled first. Returns the path of a file to remove. */
export async function bundleForNode(...path) {
  const file = join(root, 'node_modules', '.cache', 'spall', `${basename(path.at(-1))}-${process.pid}.mjs`);
  await build({
    input: join(root, ...path),
    platform: 'node',
    external: [/^@/, /^three/, 'ws'],
    plugins: [{ name: 'spall', resolveId: (id) => sourceAliases.find(({ find }) => find.test(id))?.replacement }],
    output: { file, codeSplitting: false },
  });
  return file;
}
