import { format, parse } from 'node:path';
import { SpallError } from '../base/error.js';
import { describeFlags, type Flags, flagName, NUMBER, text, usageError } from './flags.js';
import { fractureOptionsOf, PATTERN_FLAGS, REPAIR_FLAGS } from './fracture-flags.js';
import { piecesToGlb } from './glb/pieces.js';
import { fromModel, fromRecipe, isRecipe, type Made } from './make-asset.js';
import { type Summary, summarizeAsset } from './summary.js';
import type { Terminal } from './terminal.js';
import { checkWritable, type Output, targetOf, writeFiles } from './write-files.js';

type Values = Record<string, unknown>;

const OUTPUT_FLAGS: Flags = {
  output: { value: text('file'), short: 'o', help: "The asset. Default: the input's name with .spall" },
  glb: { value: text('file'), help: "Also write the pieces as a GLB, with the model's materials" },
};

const PART_FLAGS: Flags = {
  parts: { help: "Take each of the model's nodes as a piece, and bond those that touch" },
  gap: { value: NUMBER, help: 'How far apart two parts may be, and still be bonded' },
};

const WITH_PARTS = ['parts', 'gap', 'levels', 'seed', ...Object.keys(REPAIR_FLAGS)];

export const cook = {
  flags: { ...OUTPUT_FLAGS, ...PATTERN_FLAGS, ...REPAIR_FLAGS, ...PART_FLAGS },
  help: `Usage: spall cook <model or recipe> [flags]

Breaks a GLB, glTF, OBJ, STL or PLY model, or builds a JSON recipe, and writes an asset for loadAsset().
A cook that fails changes no file.

  spall cook vase.glb --pieces 40 -o public/vase.spall --glb pieces.glb

Output:
${describeFlags(OUTPUT_FLAGS)}

Cracks, in the model's space:
${describeFlags(PATTERN_FLAGS)}

Models that are not solid:
${describeFlags(REPAIR_FLAGS)}

An artist's fragments:
${describeFlags(PART_FLAGS)}`,

  async run(input: string, { output: named, glb: glbNamed, ...values }: Values, terminal: Terminal): Promise<Summary> {
    const output = (named as string | undefined) ?? format({ ...parse(input), base: '', ext: '.spall' });
    const glb = glbNamed as string | undefined;
    checkOutputs(output, glb, [input]);
    const made = await make(input, values, terminal);
    try {
      checkOutputs(output, glb, made.inputs);
      terminal.progress(`Writing ${output}`);
      const outputs: Output[] = [{ path: output, bytes: made.asset.toBytes() }];
      if (glb) outputs.push({ path: glb, bytes: await piecesToGlb(made, (message) => terminal.warn(message)) });
      const summary = summarizeAsset(made.asset, made.surfaces);
      writeFiles(outputs);
      return { input, output, glb, bytes: outputs[0].bytes.length, ...summary };
    } finally {
      made.asset.dispose();
    }
  },
};

function checkOutputs(output: string, glb: string | undefined, inputs: string[]): void {
  const outputs = glb ? [output, glb] : [output];
  const taken = outputs.find((path) => inputs.map(targetOf).includes(targetOf(path)));
  if (taken) throw usageError(`${taken} is an input, and would be overwritten. Name another output.`);
  if (/\.(glb|gltf|obj|stl|ply|jsonc?)$/i.test(output)) {
    throw usageError(`--output is the asset, so it cannot be ${output}. To write the pieces as a model, use --glb.`);
  }
  if (glb && targetOf(glb) === targetOf(output)) throw usageError('--output and --glb name the same file.');
  for (const path of outputs) checkWritable(path);
}

async function make(input: string, values: Values, terminal: Terminal): Promise<Made> {
  const refuse = (isStray: (option: string) => boolean, reason: string): void => {
    const stray = Object.keys(values).find(isStray);
    if (stray) throw usageError(`--${flagName(stray)} ${reason}.`);
  };
  if (isRecipe(input)) {
    refuse(() => true, 'is for a model. A recipe has its own settings');
    return fromRecipe(input, terminal);
  }
  if (values.parts) refuse((option) => !WITH_PARTS.includes(option), 'does not go with --parts. Use --levels');
  else refuse((option) => option === 'gap', 'needs --parts');
  const parts = values.parts ? { gap: values.gap as number | undefined } : undefined;
  return fromModel(input, fractureOptionsOf(values), parts, terminal).catch((error) => {
    if (!(error instanceof SpallError) || !error.code.startsWith('options/')) throw error;
    throw usageError(inFlagTerms(error.message));
  });
}

/** A message about an option starts with its name. */
function inFlagTerms(message: string): string {
  return message.replace(/^(repair\.)?\w+/, (name) => {
    const option = name.replace(/\.(\w)/, (_, letter: string) => letter.toUpperCase());
    return Object.hasOwn(cook.flags, option) ? `--${flagName(option)}` : name;
  });
}
