import { readChoice } from '../base/check.js';
import { memoryBytes } from '../kernel/instance.js';
import { budgetsInUse } from './budgets.js';
import type { Commands } from './commands.js';
import type { Counters, Profiler } from './profiler.js';

/** These answer even before their feature's first use. */
const GROUPS =
  'fracture structure stress debris breakables fences contacts glass feedback dents collision dirt tires wheels voxels net view';
const MOST_BODIES_LISTED = 200;

const list = (counters: Counters): string =>
  Object.entries(counters)
    .map(([name, value]) => `${name} ${Number(value.toFixed(3))}`)
    .join(', ');

export const isBodyGroup = (group: string): boolean => group.startsWith('body ');

/** `readBodies` gives a group for each entity. An entity's own counters go before it. */
export function addStatCommands(
  commands: Commands,
  profiler: Profiler,
  readBodies: () => Record<string, Counters>,
): void {
  const read = (): Record<string, Counters> => {
    const counters = profiler.readCounters();
    for (const [group, census] of Object.entries(readBodies())) counters[group] ??= census;
    return counters;
  };
  const groupsIn = (counters: object): string[] => {
    const timed = [...profiler.scopes.keys()].map((name) => name.split('.')[0]);
    return [...new Set([...GROUPS.split(' '), ...timed, 'reset', ...Object.keys(counters)])];
  };
  const line = (group: string, counters?: Counters): string =>
    `${group}: ${counters ? (profiler.wordings.get(group) ?? list)(counters) : 'not in use, 0 ms'}`;

  commands.add('stats', {
    help: "shows every group's counters, each body, the budgets in use, and the modules' memory",
    run: () => {
      const counters = read();
      const groups = Object.keys(counters);
      const bodies = groups.filter(isBodyGroup);
      const unlisted = bodies.splice(MOST_BODIES_LISTED).length;
      const budgets = budgetsInUse(counters, profiler.settings).map(
        ({ name, used, limit }) => `${name} ${used}/${limit}`,
      );
      return [
        ...[...groups.filter((group) => !isBodyGroup(group)), ...bodies].map((group) => line(group, counters[group])),
        ...(unlisted > 0 ? [`and ${unlisted} more bodies`] : []),
        ...(counters.dents ? [] : ['dents: no atlas']),
        `budgets: ${budgets.join(', ')}`,
        `memory: ${(memoryBytes() / 2 ** 20).toFixed(1)} MB`,
      ].join('\n');
    },
  });
  commands.add('stat', {
    help: '<group>|body <id>|reset shows counters and times, or starts the times again',
    choices: () => groupsIn(read()),
    run: (typed) => {
      const counters = read();
      if (!typed) return `The groups are ${groupsIn({}).slice(0, -1).join(', ')}.`;
      const isBody = isBodyGroup(typed);
      const groups = groupsIn(counters).filter((each) => each === typed || isBodyGroup(each) === isBody);
      const group = readChoice('The group', typed, groups.includes(typed) ? groups : groups.slice(0, 50));
      if (group === 'reset') {
        for (const scope of profiler.scopes.values()) scope.reset();
        return 'The times start again.';
      }
      const scopes = Object.entries(profiler.readScopes()).filter(([name]) => name.startsWith(`${group}.`));
      const times = scopes.map(([name, { calls, lastMs, totalMs, maxMs }]) => {
        const [total, last, mean, max] = [totalMs, lastMs, totalMs / (calls || 1), maxMs].map((ms) => ms.toFixed(3));
        return `${name}: calls ${calls}, total ${total} ms, last ${last} ms, mean ${mean} ms, max ${max} ms`;
      });
      return [line(group, counters[group]), ...times].join('\n');
    },
  });
}
