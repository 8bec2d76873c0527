import { isList, isObject, type JsonObject } from '../../../base/json.js';
import { show } from '../../../base/text.js';
import type { TraceHeader } from '../../events.js';
import { FormatError, type Imported } from '../importer.js';
import type { ConversationBuilder } from './conversation.js';

/** The object around a conversation. A bare list is taken for its `messages`. */
export function bodyOf(input: unknown): JsonObject {
  return isList(input) ? { messages: input } : isObject(input) ? input : {};
}

/** The objects in a bare list or under `messages`. Importers recognise their format by these. */
export function messagesOf(input: unknown): JsonObject[] {
  return objectsIn(bodyOf(input)['messages']);
}

export function objectsIn(list: unknown): JsonObject[] {
  return isList(list) ? list.filter(isObject) : [];
}

/** Finishes a trace, named by the `scenario`, `id`, `attempt` and `agent` that may stand beside its messages. */
export function importedFrom(
  builder: ConversationBuilder,
  source: TraceHeader['source'],
  body: JsonObject,
  name: string,
): Imported {
  if (!builder.hasTurn) throw new FormatError('the transcript has no user message');
  const named = (key: string): string | undefined => {
    const field = body[key];
    return (typeof field === 'string' && field !== '') || typeof field === 'number'
      ? String(field)
      : undefined;
  };
  const scenario = named('scenario');
  const attempt = named('attempt');
  if (attempt !== undefined && !/^\d+$/.test(attempt))
    throw new FormatError(`\`attempt\` must be a whole number, not ${show(attempt)}`);
  const trace = builder.finish({
    source,
    scenario: scenario ?? named('id') ?? name,
    agent: named('agent') ?? named('model') ?? 'transcript',
  });
  return { trace, scenario, attempt: attempt === undefined ? undefined : Number(attempt) };
}
