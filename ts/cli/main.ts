#!/usr/bin/env node
import { run } from './run.js';
import { Terminal } from './terminal.js';

// Loaders log to stdout, where it would spoil the JSON.
console.log = console.error;
// A reader that stops early, as `head` does, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
process.exitCode = await run(process.argv.slice(2), new Terminal(process.stdout, process.stderr));
