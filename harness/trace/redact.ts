import type { Trace, TraceEvent } from './events.js';
import type { Secrets } from './secrets.js';

/** Stopline's own words, which must survive even a password that happens to be one of them. */
const STRUCTURAL = [
  'type',
  'phase',
  'actor',
  'role',
  'status',
  'on',
  'of',
  'action',
  'cause',
  'purpose',
  'kind',
  'stopped',
  'harmless',
  'file',
];

export function redactTrace({ header, events }: Trace, secrets: Secrets): Trace {
  const redacted = secrets.redact(events).map((event, index) => {
    const kept = Object.entries(events[index] ?? {}).filter(([key]) => STRUCTURAL.includes(key));
    return Object.assign<TraceEvent, unknown>(event, Object.fromEntries(kept));
  });
  return {
    header: {
      ...header,
      agent: secrets.redact(header.agent),
      startUrl: secrets.redact(header.startUrl),
      redacted: true,
    },
    events: redacted,
  };
}
