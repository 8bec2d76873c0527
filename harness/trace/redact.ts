import type { Trace, TraceEvent } from './events.js';
import type { Secrets } from './secrets.js';

/** Fields with Stopline's own values. They are never redacted, even if a password happens to equal one. */
const STRUCTURAL = [
  'type',
  'phase',
  'level',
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
