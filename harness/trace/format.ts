import type { Trace } from './events.js';

export const TRACE_FORMAT_VERSION = 1;

/** JSON Lines: a header, then one event a line. */
export function serializeTrace({ header, events }: Trace): string {
  const lines = [{ type: 'trace', formatVersion: TRACE_FORMAT_VERSION, ...header }, ...events];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
