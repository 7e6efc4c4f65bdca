import { randomUUID } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SpallError } from '../base/error.js';
import { reasonOf } from './files.js';

export interface Output {
  path: string;
  bytes: Uint8Array;
}

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Where a path really leads, so that a link stays a link, and two names for one file are seen to be one. */
export const targetOf = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

function attempt<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new SpallError('file/unwritable', `Cannot write ${path}: ${reasonOf(cause)}.`, { cause });
  }
}

/** Fails before the work instead of after it. */
export function checkWritable(path: string): void {
  attempt(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new Error(old.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  });
}

/** Writes all of the files or none. Each is written beside its place, and they are moved in only once all are whole. */
export function writeFiles(outputs: Output[]): void {
  const plans = outputs.map(({ path, bytes }) => {
    const target = targetOf(path);
    const scratch = join(dirname(target), `.spall-${randomUUID()}`);
    return { path, bytes, target, fresh: `${scratch}.new`, backup: `${scratch}.old` };
  });
  const moved: typeof plans = [];
  // With a listener, a signal waits for the event loop, and so cannot come between two moves.
  const ignore = (): void => {};
  for (const signal of SIGNALS) process.on(signal, ignore);
  try {
    for (const plan of plans) {
      attempt(plan.path, () => {
        mkdirSync(dirname(plan.target), { recursive: true });
        const mode = statSync(plan.target, { throwIfNoEntry: false })?.mode;
        writeFileSync(plan.fresh, plan.bytes, { flag: 'wx', flush: true, mode });
        if (mode !== undefined && plan !== plans.at(-1)) copyFileSync(plan.target, plan.backup);
      });
    }
    for (const plan of plans) {
      attempt(plan.path, () => renameSync(plan.fresh, plan.target));
      moved.push(plan);
    }
  } catch (error) {
    for (const { target, backup } of moved) existsSync(backup) ? renameSync(backup, target) : rmSync(target);
    throw error;
  } finally {
    for (const path of plans.flatMap(({ fresh, backup }) => [fresh, backup]).filter(existsSync)) rmSync(path);
    for (const signal of SIGNALS) process.off(signal, ignore);
  }
}
