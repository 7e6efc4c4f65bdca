import { loadAsset } from '../assets/load-asset.js';
import { SpallError } from '../base/error.js';
import { decodeText } from '../base/text.js';
import { readBytes } from './files.js';
import { fromRecipe, isRecipe, type Made } from './make-asset.js';
import { readModel } from './models/read-model.js';
import { type Summary, summarizeAsset, summarizeModel } from './summary.js';
import type { Terminal } from './terminal.js';

export const inspect = {
  flags: {},
  help: `Usage: spall inspect <model, recipe or asset> [flags]

Describes a file, and what it takes to make a solid of a model. It writes nothing.

  spall inspect vase.glb`,

  async run(file: string, _values: unknown, terminal: Terminal): Promise<Summary> {
    const bytes = await readBytes(file);
    const facts = (kind: string): Summary => ({ file, kind, bytes: bytes.length });
    if (decodeText(bytes.subarray(0, 4)) === 'SPAL' || /\.spall$/i.test(file)) {
      return { ...facts('asset'), ...summarizeOnce(open(file, bytes)) };
    }
    if (isRecipe(file)) return { ...facts('recipe'), ...summarizeOnce(await fromRecipe(file, terminal)) };
    terminal.progress(`Reading ${file}`);
    return { ...facts('model'), ...summarizeModel(await readModel(file)) };
  },
};

function open(file: string, bytes: Uint8Array): Pick<Made, 'asset'> {
  try {
    return { asset: loadAsset(bytes) };
  } catch (error) {
    throw error instanceof SpallError ? new SpallError(error.code, `${file}: ${error.message}`) : error;
  }
}

function summarizeOnce({ asset, surfaces }: Pick<Made, 'asset'> & Partial<Made>): Summary {
  const summary = summarizeAsset(asset, surfaces);
  asset.dispose();
  return summary;
}
