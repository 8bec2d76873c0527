import type { EventDetails } from '../../shared/api.js';
import { getEvent } from '../api.js';
import { failure } from '../result.js';
import { save, type OnSavedChange } from '../saving.js';
import { text } from '../text/index.js';
import type { Tool } from '../webmcp.js';
import { idSchema, readInput } from './input.js';

/** On an event's own pages the tools act on that event. On the list there is none, and they need an id. */
interface Scope {
  pageEventId?: string;
}

export function getEventDetailsTool(scope: Scope & { onRead: (event: EventDetails) => void }): Tool {
  return {
    name: 'get_event_details',
    description: text.tools.details[wording(scope)],
    annotations: { readOnlyHint: true, untrustedContentHint: true, consequentialHint: false },
    ...onOneEvent(scope, async (eventId) => {
      const result = await getEvent(eventId);
      // The page shows what the agent has read, so the two never give different seat counts.
      if (result.ok) scope.onRead(result.event);
      return result;
    }),
  };
}

export function saveEventTool(scope: Scope & { onChange?: OnSavedChange }): Tool {
  return {
    name: 'save_event',
    description: text.tools.save[wording(scope)],
    // The result holds the event's title, which an organiser wrote.
    annotations: { readOnlyHint: false, untrustedContentHint: true, consequentialHint: false },
    ...onOneEvent(scope, (eventId) => save(eventId, scope.onChange)),
  };
}

function wording({ pageEventId }: Scope): 'thisEvent' | 'anyEvent' {
  return pageEventId ? 'thisEvent' : 'anyEvent';
}

function onOneEvent(
  scope: Scope,
  act: (eventId: string) => Promise<object>,
): Pick<Tool, 'inputSchema' | 'execute'> {
  const { pageEventId } = scope;
  const inputSchema = idSchema('eventId', text.tools.eventId[wording(scope)], { required: !pageEventId });
  return {
    inputSchema,
    async execute(input) {
      const read = readInput(inputSchema, input);
      if (!read.ok) return read;
      const eventId = read.values['eventId'] ?? pageEventId ?? '';
      if (pageEventId && eventId !== pageEventId) {
        return failure('INVALID_INPUT', text.tools.input.otherEvent(pageEventId));
      }
      // An id such as ".." would change the request's path, however it is encoded.
      if (!/^[\w-]+$/.test(eventId)) return failure('EVENT_NOT_FOUND', text.tools.input.noSuchEvent);
      return act(eventId);
    },
  };
}
