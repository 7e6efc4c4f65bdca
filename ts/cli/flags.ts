import { parseArgs } from 'node:util';
import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { suggest } from '../base/suggest.js';

export interface Flag {
  help: string;
  short?: string;
  /** A flag without one is a switch. */
  value?: { name: string; read(text: string, flag: string): unknown };
}

/** By the option's name, in camel case. */
export type Flags = Record<string, Flag>;

export const usageError = (message: string): SpallError => new SpallError('cli/usage', message);

export const flagName = (option: string): string => option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const text = (name: string): Flag['value'] => ({ name, read: (given) => given });

export const NUMBER = {
  name: 'n',
  read(given: string, flag: string): number {
    if (given.trim() !== '' && Number.isFinite(Number(given))) return Number(given);
    throw usageError(`${flag} takes a number, but got ${describe(given)}.`);
  },
};

export const VECTOR = {
  name: 'x,y,z',
  read(given: string, flag: string): number[] {
    const parts = given.split(',');
    if (parts.length === 3) return parts.map((part) => NUMBER.read(part, flag));
    throw usageError(`${flag} takes three numbers, such as 1,0,2.5, but got ${describe(given)}.`);
  },
};

export function readArguments(args: string[], flags: Flags): { values: Record<string, unknown>; files: string[] } {
  const byName = new Map(Object.keys(flags).map((option) => [flagName(option), option]));
  const options = Object.entries(flags).map(([option, { short, value }]) => [
    flagName(option),
    { type: value ? 'string' : 'boolean', ...(short && { short }) },
  ]);
  // Strict mode would refuse a negative number as a value.
  const { tokens, positionals } = parseArgs({
    args,
    options: Object.fromEntries(options),
    strict: false,
    tokens: true,
  });
  const values: Record<string, unknown> = {};
  for (const token of tokens.filter((each) => each.kind === 'option')) {
    const { rawName: flag, value: given } = token;
    const option = byName.get(token.name);
    if (!option) {
      const hint = suggest(
        flag,
        [...byName.keys()].map((name) => `--${name}`),
      );
      throw usageError(`There is no flag ${flag}.${hint}`);
    }
    const { value } = flags[option];
    if (!value && given !== undefined) throw usageError(`${flag} takes no value.`);
    if (value && (!given || /^-(-|[a-z]$)/.test(given))) throw usageError(`${flag} needs a value: <${value.name}>.`);
    values[option] = value ? value.read(given ?? '', flag) : true;
  }
  return { values, files: positionals };
}

export function describeFlags(flags: Flags): string {
  const lines = Object.entries(flags).map(([option, { help, short, value }]) => {
    const usage = `${short ? `-${short}, ` : ''}--${flagName(option)}${value ? ` <${value.name}>` : ''}`;
    return `  ${usage.padEnd(26)}${help}`;
  });
  return lines.join('\n');
}
