import { Commands } from '../diagnostics/commands.js';
import type { Counters } from '../diagnostics/profiler.js';
import { addSettingCommands } from '../diagnostics/setting-commands.js';
import { addShowCommand } from '../diagnostics/show-command.js';
import { addStatCommands } from '../diagnostics/stat-commands.js';
import { addTraceCommands } from '../diagnostics/trace-commands.js';
import type { Runtime } from './runtime.js';

export function createConsole(runtime: Runtime): Commands {
  const commands = new Commands();
  addStatCommands(commands, runtime.profiler, () => countColliders(runtime));
  addSettingCommands(commands, runtime.store);
  addShowCommand(commands, runtime.shown);
  addTraceCommands(commands, runtime.profiler);
  return commands;
}

function countColliders({ entities, physics }: Runtime): Record<string, Counters> {
  const counts = new Map(entities.all().map((entity) => [entity, { colliders: 0 }]));
  for (const { entity } of physics.owners.values()) {
    const count = counts.get(entity);
    if (count) count.colliders++;
  }
  return Object.fromEntries([...counts].map(([{ id }, count]) => [`body ${id}`, count]));
}
