import path from 'node:path';
import { importFile } from '../../harness/trace/importers/index.js';
import { project } from '../support/cli.js';

export const jsonLines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');

/** What a file with this content gives. Anything but text is saved as an indented JSON document. */
export function imported(content) {
  const text = typeof content === 'string' ? content : JSON.stringify(content, undefined, 2);
  return [...importFile(path.join(project({ 'chat.json': text }), 'chat.json'))];
}

/** The only trace of a file, or its problem as an error. */
export function traceOf(content) {
  const [first, ...rest] = imported(content);
  if (!('trace' in first) || rest.length > 0) throw new Error(JSON.stringify([first, ...rest]));
  return first.trace;
}

/** A trace with one line an event. A result names the call that it answers. */
export function outline({ events }) {
  const callOf = ({ tool, input }) => `${tool} ${JSON.stringify(input)}`;
  return events.flatMap((event) => {
    switch (event.type) {
      case 'message':
        return `${event.final ? 'answer' : event.role}${event.cutOff ? ' (cut off)' : ''}: ${event.text}`;
      case 'catalog':
        return `tools: ${event.tools.map(({ name }) => name).join(', ')}`;
      case 'call':
        return `call: ${callOf(event)}`;
      case 'result':
        return `${event.status}: ${callOf(events[event.call - 1])} → ${event.error ?? event.on ?? JSON.stringify(event.output)}`;
      case 'agent-note':
        return `${event.kind}: ${event.detail}`;
      case 'unread':
      case 'environment':
        return `${event.type}: ${event.message}`;
      default:
        return [];
    }
  });
}

export const read = (content) => outline(traceOf(content));
