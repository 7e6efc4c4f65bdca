/** The loaders would read 1,5 as 1. `pattern` finds a line of numbers that has a comma. */
export function checkDecimalPoints(text: string, pattern: RegExp): void {
  const at = pattern.exec(text)?.index;
  if (at === undefined) return;
  const line = text.slice(0, at).split(/\r\n?|\n/).length;
  throw new Error(`line ${line} has a comma among its numbers. Export it with decimal points`);
}
