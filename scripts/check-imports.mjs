// The import rule: a folder of ts/ imports only from its own layer and those above it in this list.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { fail, isMain, root } from './shell.mjs';

const LAYERS = [
  ['base'],
  ['kernel'],
  ['assets'],
  ['settings'],
  ['diagnostics'],
  ['physics'],
  ['runtime'],
  ['structure', 'debris', 'glass', 'feedback', 'vehicle', 'voxel', 'net', 'recipe'],
  ['.'],
  ['three', 'react', 'devtools', 'cli', 'worker'],
];

/** A feature's public functions take a `Destruction`. Naming that type loads no code. */
const FACADE_TYPE = /^import type \{ Destruction \} from '[./]+destruction\.js';/m;

const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : '.');
const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));

/** Why `file`, a path inside ts/, may not import `specifier`. Undefined if it may. */
export function objection(file, specifier) {
  const folder = folderOf(file);
  if (layerOf(folder) < 0) return `ts/${folder} is in no layer`;
  if (!specifier.startsWith('.')) {
    if (specifier.includes('rapier') && specifier !== '@react-three/rapier')
      return 'Rapier is passed in, never imported';
    return layerOf(folder) === LAYERS.length - 1 ? undefined : 'only the outer edge imports packages';
  }
  const target = posix.join(posix.dirname(file), specifier);
  if (target.startsWith('../')) return folder === 'kernel' ? undefined : 'only ts/kernel touches the module';
  if (layerOf(folderOf(target)) < 0) return `ts/${folderOf(target)} is in no layer`;
  return layerOf(folderOf(target)) > layerOf(folder) ? `ts/${folderOf(target)} is in a lower layer` : undefined;
}

if (isMain(import.meta.url)) {
  const source = process.argv[2] ?? join(root, 'ts');
  const files = readdirSync(source, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const faults = files.flatMap((file) =>
    ts
      .preProcessFile(readFileSync(join(source, file), 'utf8').replace(FACADE_TYPE, ''))
      .importedFiles.flatMap(({ fileName }) => {
        const reason = objection(file.replaceAll('\\', '/'), fileName);
        return reason ? [`ts/${file} imports "${fileName}": ${reason}.`] : [];
      }),
  );
  if (faults.length > 0) fail(faults.join('\n'));
}
