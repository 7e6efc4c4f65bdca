import { readChoice } from '../base/check.js';
import { type Commands, splitWord } from './commands.js';
import type { Profiler } from './profiler.js';
import { MAX_TRACE_EVENTS, Trace } from './trace.js';

const ACTIONS = ['start', 'stop', 'bookmark'] as const;
const LONGEST_BOOKMARK = 200;
const NO_TRACE = 'No trace is running. "trace start" begins one.';

export function addTraceCommands(commands: Commands, profiler: Profiler): void {
  const bookmark = (text: string): string => {
    const name = text.slice(0, LONGEST_BOOKMARK) || 'bookmark';
    const isInPanel = profiler.settings['profiler.performancePanel'];
    // A console that a test runner or a logger has made has none.
    if (isInPanel) console.timeStamp?.(name);
    profiler.trace?.add([name, 0, performance.now()]);
    return profiler.trace || isInPanel ? `Bookmarked: ${name}` : NO_TRACE;
  };

  commands.add('trace', {
    help: "start|stop|bookmark <name> records the scopes. Stop answers with Chrome's trace-event JSON",
    choices: () => ACTIONS,
    run: (rest) => {
      const { trace } = profiler;
      const [word, name] = splitWord(rest);
      const action = word && readChoice('The action', word, ACTIONS);
      if (action === 'bookmark') return bookmark(name);
      if (!trace) {
        if (action !== 'start') return NO_TRACE;
        profiler.trace = new Trace();
        return `Tracing. The last ${MAX_TRACE_EVENTS} events are kept.`;
      }
      if (action !== 'stop') return `A trace is running, and has ${trace.count} events.`;
      profiler.trace = undefined;
      return trace.write();
    },
  });
  commands.add('bookmark', { help: '<name> marks this moment in the trace', run: bookmark });
}
