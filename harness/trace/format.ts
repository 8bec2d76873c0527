import { UserError } from '../base/errors.js';
import { isObject, parseJson } from '../base/json.js';
import { readLines } from '../base/read-text.js';
import type { Trace, TraceEvent, TraceHeader } from './events.js';

const TRACE_FORMAT_VERSION = 1;

/** JSON Lines: a header, then one event a line. */
export function serializeTrace({ header, events }: Trace): string {
  const lines = [{ type: 'trace', formatVersion: TRACE_FORMAT_VERSION, ...header }, ...events];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

export function isTraceHeader(
  value: unknown,
): value is TraceHeader & { type: 'trace'; formatVersion: number } {
  return isObject(value) && value['type'] === 'trace' && typeof value['formatVersion'] === 'number';
}

/** Reads a stored trace. A trace with a gap is refused, since the missing event might be a write. */
export function parseTrace(file: string): Trace {
  const [first, ...lines] = [...readLines(file)].filter(([text]) => text.trim() !== '');
  const head = parseJson(first?.[0] ?? '');
  if (!isTraceHeader(head)) throw new UserError('input', `${file}:1: this is no trace's header.`);
  const { type: _type, formatVersion, ...header } = head;
  if (formatVersion > TRACE_FORMAT_VERSION) {
    const message = `${file} has format version ${formatVersion}, and this Stopline reads up to ${TRACE_FORMAT_VERSION}.`;
    throw new UserError('input', message, 'Update Stopline.');
  }
  const events = lines.map(([text, number], index) => {
    const event = parseJson(text);
    if (isObject(event) && event['id'] === index + 1 && typeof event['type'] === 'string')
      return event as unknown as TraceEvent;
    throw new UserError('input', `${file}:${number}: event ${index + 1} is damaged or missing.`);
  });
  return { header, events };
}
