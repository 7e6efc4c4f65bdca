/// <reference types="node" />

import { readFile, stat } from 'node:fs/promises';
import { SpallError } from '../base/error.js';
import { MAX_FILE_BYTES } from '../kernel/format.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a folder in its path is a file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOSPC: 'the disk is full',
};

export function reasonOf(error: unknown): string {
  const { code = '', message = String(error) } = (error ?? {}) as { code?: string; message?: string };
  return (REASONS[code] ?? message).replace(/\.$/, '');
}

/** The bytes have a buffer to themselves. */
export async function readBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const facts = await stat(path);
    if (!facts.isFile()) throw new Error(facts.isDirectory() ? REASONS.EISDIR : 'it is not a regular file');
    if (facts.size > MAX_FILE_BYTES) throw new Error(`it is past the limit of ${MAX_FILE_BYTES / 1e6} MB`);
    return new Uint8Array(await readFile(path));
  } catch (cause) {
    throw new SpallError('file/unreadable', `Cannot read ${path}: ${reasonOf(cause)}.`, { cause });
  }
}
