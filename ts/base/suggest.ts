/** ` Did you mean "…"?` for the name nearest to `typed`, or a list of the names if none is near. */
export function suggest(typed: string, names: readonly string[]): string {
  const ranked = names.map((name) => ({ name, distance: editDistance(typed.toLowerCase(), name.toLowerCase()) }));
  const [nearest] = ranked.sort((a, b) => a.distance - b.distance);
  if (!nearest) return '';
  if (nearest.distance <= Math.max(2, typed.length / 3)) return ` Did you mean "${nearest.name}"?`;
  return ` The choices are ${names.join(', ')}.`;
}

function editDistance(typed: string, name: string): number {
  let above = Array.from({ length: name.length + 1 }, (_, column) => column);
  for (let row = 1; row <= Math.min(typed.length, 100); row++) {
    const current = [row];
    for (let column = 1; column <= name.length; column++) {
      const change = typed[row - 1] === name[column - 1] ? 0 : 1;
      current.push(Math.min(above[column] + 1, current[column - 1] + 1, above[column - 1] + change));
    }
    above = current;
  }
  return above[name.length];
}
