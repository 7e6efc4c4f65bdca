interface Stream {
  write(text: string): unknown;
  isTTY?: boolean;
}

/** Results go to stdout, and everything else to stderr, so that a pipe gets only the result. */
export class Terminal {
  isQuiet = false;
  private shown = { stage: '', step: 0 };
  private hasOpenLine = false;

  constructor(
    private readonly stdout: Stream,
    private readonly stderr: Stream,
  ) {}

  print(result: string): void {
    this.closeLine();
    this.stdout.write(`${result}\n`);
  }

  /** A file's names may be in the message, and must not reach the terminal as control codes. */
  warn(message: string): void {
    this.closeLine();
    this.stderr.write(`${printable(message)}\n`);
  }

  /** One line that changes in a terminal, and a line for each quarter in a log. */
  progress(stage: string, share?: number): void {
    const step = Math.floor((share ?? 0) * (this.stderr.isTTY ? 100 : 4));
    if (this.isQuiet || (stage === this.shown.stage && step === this.shown.step)) return;
    this.shown = { stage, step };
    const line = printable(share === undefined ? stage : `${stage} ${Math.floor(100 * share)}%`);
    this.hasOpenLine = Boolean(this.stderr.isTTY);
    this.stderr.write(this.hasOpenLine ? `\r\x1b[K${line}` : `${line}\n`);
  }

  private closeLine(): void {
    if (this.hasOpenLine) this.stderr.write('\r\x1b[K');
    this.hasOpenLine = false;
  }
}

export const printable = (text: string): string => text.replace(/(?!\n)\p{Control}/gu, '\uFFFD');
