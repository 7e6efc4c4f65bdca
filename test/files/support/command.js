import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { run } from '../../../ts/cli/run.ts';
import { Terminal } from '../../../ts/cli/terminal.ts';

/** The command, in this process. scripts/check-package.mjs runs the installed one. */
export async function spall(...args) {
  const result = { stdout: '', stderr: '' };
  const stream = (name) => ({ write: (text) => Object.assign(result, { [name]: result[name] + text }) });
  const code = await run(args, new Terminal(stream('stdout'), stream('stderr')));
  return { ...result, code, json: args.includes('--json') ? JSON.parse(result.stdout) : undefined };
}

/** A folder of these files, gone when the test ends. Returns what gives a path in it. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'spall-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return (name = '') => join(folder, name);
}
