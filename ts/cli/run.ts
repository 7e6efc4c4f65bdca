import { readFileSync } from 'node:fs';
import { SpallError } from '../base/error.js';
import { suggest } from '../base/suggest.js';
import { init } from '../kernel/module.js';
import { cook } from './cook.js';
import { describeFlags, type Flags, readArguments, usageError } from './flags.js';
import { inspect } from './inspect.js';
import { formatSummary } from './summary.js';
import type { Terminal } from './terminal.js';

const COMMANDS = { cook, inspect };

const COMMON_FLAGS: Flags = {
  json: { help: 'Print the result, or the error, as JSON' },
  quiet: { short: 'q', help: 'Show no progress' },
  help: { short: 'h', help: 'Show this help' },
};

const EXIT_CODES = `Exit codes:
  0  Done
  1  The input cannot be read or cut
  2  The command line is wrong
  3  An output cannot be written`;

const HELP = `Usage: spall <command> <file> [flags]

  cook       Break a model, or build a recipe, and write an asset
  inspect    Describe a model, a recipe or an asset

"spall <command> --help" lists a command's flags, and "spall --version" gives the version.`;

/** Returns the exit code. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  try {
    terminal.print(await answer(args, terminal));
    return 0;
  } catch (error) {
    const isKnown = error instanceof SpallError;
    const { code, message } = isKnown ? error : { code: 'cli/failed', message: String((error as Error).stack) };
    terminal.warn(`spall: ${message} [${code}]`);
    if (args.includes('--json')) terminal.print(JSON.stringify({ error: { code, message } }, undefined, 2));
    return code === 'cli/usage' ? 2 : code === 'file/unwritable' ? 3 : 1;
  }
}

async function answer([name, ...args]: string[], terminal: Terminal): Promise<string> {
  if (name === undefined) throw usageError(`No command was given.\n\n${HELP}\n`);
  if (name === 'help' && args.length > 0) return answer([args[0], '--help'], terminal);
  if (['help', '--help', '-h'].includes(name)) return `${HELP}\n\n${EXIT_CODES}`;
  if (['--version', '-v'].includes(name)) {
    return JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    throw usageError(`There is no command "${name}".${suggest(name, Object.keys(COMMANDS))}`);
  }
  const command = COMMANDS[name as keyof typeof COMMANDS];
  const { values, files } = readArguments(args, { ...command.flags, ...COMMON_FLAGS });
  const { json, quiet, help, ...own } = values;
  if (help) return `${command.help}\n\nGeneral:\n${describeFlags(COMMON_FLAGS)}\n\n${EXIT_CODES}`;
  if (files.length !== 1) {
    throw usageError(`spall ${name} takes one file, but got ${files.length}. See "spall ${name} --help".`);
  }
  terminal.isQuiet = Boolean(quiet);
  await init();
  const summary = await command.run(files[0], own, terminal);
  return json ? JSON.stringify(summary, undefined, 2) : formatSummary(summary);
}
