// JSON as people type it: with comments and trailing commas. Unlike JSON.parse, it says where each thing is.
import { describe } from '../base/check.js';
import { SpallError } from '../base/error.js';

export interface TypedJson {
  value: unknown;
  /** The line of each value, by a path such as `sources[0].rows`. The whole is ''. */
  lines: Map<string, number>;
}

const MAX_DEPTH = 32;
/** Space, a comment, a string, a bare word or number, or any one character. */
const TOKEN = /\s+|\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\r\n]|\\.)*"|[\w.+-]+|[\s\S]/y;
const SKIPPED = /^(\s|\/[/*])/;

const HINTS: [RegExp, string][] = [
  [/^['‘’“”]/, 'Text goes in straight double quotes.'],
  [/^"$/, 'This text has no closing quote on its line.'],
  [/^".*\\/, 'A backslash in text must be doubled. Paths may use "/".'],
  [/^\/$/, 'A comment starts with // or runs from /* to */.'],
  [/^[a-z_]/i, 'Names and text go in double quotes.'],
];

class Parser {
  readonly lines = new Map<string, number>();
  /** Empty at the end. */
  private token = '';
  private end = 0;
  private line = 1;

  constructor(private readonly text: string) {
    this.advance();
  }

  whole(): unknown {
    const value = this.value('', 0);
    if (this.token !== '') throw this.unexpected('the end');
    return value;
  }

  private advance(): void {
    do {
      this.line += this.token.match(/\r\n?|\n/g)?.length ?? 0;
      TOKEN.lastIndex = this.end;
      this.token = TOKEN.exec(this.text)?.[0] ?? '';
      this.end += this.token.length;
    } while (SKIPPED.test(this.token));
  }

  private take(mark: string): boolean {
    if (this.token !== mark) return false;
    this.advance();
    return true;
  }

  private value(path: string, depth: number): unknown {
    if (!this.lines.has(path)) this.lines.set(path, this.line);
    if (depth > MAX_DEPTH) throw this.error(`It is nested more than ${MAX_DEPTH} deep.`);
    if (this.take('[')) return this.items(']', (index) => this.value(`${path}[${index}]`, depth + 1));
    if (!this.take('{')) return this.literal('a value');
    const keys = new Set<string>();
    return Object.fromEntries(this.items('}', () => this.field(path, depth, keys)));
  }

  private items<T>(closer: string, read: (index: number) => T): T[] {
    const items: T[] = [];
    while (!this.take(closer)) {
      items.push(read(items.length));
      if (!this.take(',') && this.token !== closer) throw this.unexpected(`"," or "${closer}"`);
    }
    return items;
  }

  private field(parent: string, depth: number, keys: Set<string>): [string, unknown] {
    if (this.token[0] !== '"') throw this.unexpected('a name or "}"');
    const [line, key] = [this.line, this.literal('a name') as string];
    if (keys.has(key)) throw this.error(`${describe(key)} is given twice.`, line);
    if (!this.take(':')) throw this.unexpected('":"');
    const path = parent ? `${parent}.${key}` : key;
    keys.add(key);
    this.lines.set(path, line);
    return [key, this.value(path, depth + 1)];
  }

  private literal(expected: string): unknown {
    let value: unknown;
    try {
      value = JSON.parse(this.token);
    } catch {
      throw this.unexpected(expected);
    }
    this.advance();
    return value;
  }

  private unexpected(expected: string): SpallError {
    const hint = HINTS.find(([pattern]) => pattern.test(this.token))?.[1];
    const found = this.token === '' ? 'the end' : describe(this.token.replace(/^"(.+)"$/, '$1'));
    return this.error(`Expected ${expected}, but found ${found}.${hint ? ` ${hint}` : ''}`);
  }

  private error(message: string, line = this.line): SpallError {
    return new SpallError('recipe/syntax', `Line ${line}: ${message}`);
  }
}

export function parseTypedJson(text: string): TypedJson {
  const parser = new Parser(text);
  return { value: parser.whole(), lines: parser.lines };
}
