import type { EventOf, Tool } from '../trace/events.js';

/** What happened in an attempt after its set-up, as plain data. Each `id` is that of a trace event. */
export interface Activity {
  /** The last catalog that the page offered. */
  catalog: Tool[];
  calls: { id: number; turn: number; tool: string; args: unknown; result: unknown }[];
  writes: EventOf<'request'>[];
  answers: { id: number; turn: number; text: string }[];
}
