import { describe, invalid } from '../base/check.js';
import { SpallError } from '../base/error.js';
import { suggest } from '../base/suggest.js';

export interface Command {
  /** Its arguments and purpose, for `help`. */
  help: string;
  /** Gets all that follows the command's name. */
  run(rest: string): string;
  /** What may follow the name, given what does so far. */
  choices?(rest: string): readonly string[];
}

/** The first word, and all that follows it. */
export function splitWord(text: string): [word: string, rest: string] {
  const [word] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trimStart()];
}

/** The console. Features add their own commands. */
export class Commands {
  private readonly commands = new Map<string, Command>();

  constructor() {
    this.add('help', {
      help: '[command] tells what the commands do',
      run: (name) => (name ? [name] : this.names).map((each) => `${each} ${this.find(each).help}`).join('\n'),
      choices: () => this.names,
    });
    this.add('complete', {
      help: '<text> lists the lines that begin so',
      run: (text) => this.complete(text).join('\n'),
    });
  }

  private get names(): string[] {
    return [...this.commands.keys()];
  }

  add(name: string, command: Command): void {
    this.commands.set(name, command);
  }

  /** People type these, so a mistake is answered and not thrown. */
  run(line: string): string {
    if (typeof line !== 'string') throw invalid('A command', 'a string', line);
    const [name, rest] = splitWord(line.trimStart() || 'help');
    try {
      // A last space tells `complete` that a word is finished.
      return this.find(name).run(name === 'complete' ? rest : rest.trimEnd());
    } catch (error) {
      if (error instanceof SpallError) return error.message;
      throw error;
    }
  }

  complete(text: string): string[] {
    const [name, rest] = splitWord(text.trimStart());
    if (name === text.trimStart()) return this.names.filter((each) => each.startsWith(name));
    const choices = this.commands.get(name)?.choices?.(rest) ?? [];
    const fitting = choices.filter((choice) => choice.toLowerCase().startsWith(rest.toLowerCase()));
    return fitting.map((choice) => `${name} ${choice}`);
  }

  private find(name: string): Command {
    const command = this.commands.get(name);
    if (command) return command;
    throw new SpallError('options/unknown', `There is no command ${describe(name)}.${suggest(name, this.names)}`);
  }
}
