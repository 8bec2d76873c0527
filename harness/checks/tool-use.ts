import { distinct } from '../base/group.js';
import { fingerprint } from '../base/hash.js';
import { eventsOf, type Tool, type Trace } from '../trace/events.js';
import type { Timeline } from './timeline.js';

/** Which tools an attempt met, so that reports need not open its trace. */
export interface ToolUse {
  /** Each definition that was on offer, with a hash of it. The run's `tools.jsonl` has them whole. */
  offered: { name: string; version: string }[];
  /** Those that were called after the set-up. */
  called: string[];
}

/** Every definition in any catalog of a trace, by its hash. */
export function toolsIn({ events }: Trace): Map<string, Tool> {
  return new Map(
    eventsOf(events, 'catalog').flatMap(({ tools }) =>
      tools.map((tool) => [fingerprint(tool), tool] as const),
    ),
  );
}

export function toolUseOf({ trace, calls }: Timeline): ToolUse {
  const reached = calls.filter(
    ({ tool, step, result }) => tool && step.start.phase !== 'setup' && result?.status !== 'refused',
  );
  return {
    offered: Array.from(toolsIn(trace), ([version, { name }]) => ({ name, version })),
    called: distinct(reached.map(({ event }) => event.tool)),
  };
}
