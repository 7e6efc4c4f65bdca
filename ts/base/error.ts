/** What Spall throws when it is misused or given bad input. `code` is stable; the message is for people. */
export class SpallError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
    this.name = 'SpallError';
    // Consoles print the stack, whose first line was fixed before the code was known.
    this.stack = this.stack?.replace(/^\w*Error:/, `SpallError [${code}]:`);
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

export function disposedError(what: string): SpallError {
  return new SpallError('use/disposed', `${what} has been disposed.`);
}
