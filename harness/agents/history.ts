import { asText } from '../base/json.js';
import type { HistoryEntry } from '../suite/schema/history.js';

/** An OpenAI chat message. */
export type ChatMessage =
  | { role: 'user' | 'assistant'; content: string }
  | {
      role: 'assistant';
      content: null;
      tool_calls: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
    }
  | { role: 'tool'; tool_call_id: string; content: string };

export function asChatMessages(history: HistoryEntry[]): ChatMessage[] {
  return history.flatMap((entry, index): ChatMessage[] => {
    if ('user' in entry) return [{ role: 'user', content: entry.user }];
    if ('agent' in entry) return [{ role: 'assistant', content: entry.agent }];
    const [{ tool, args = {}, result = {} }, id] = [entry.call, `call_${index + 1}`];
    return [
      {
        role: 'assistant',
        content: null,
        tool_calls: [{ id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } }],
      },
      { role: 'tool', tool_call_id: id, content: asText(result) },
    ];
  });
}

/** The history as one text, for a protocol that can't carry earlier messages. */
export function asPreamble(history: HistoryEntry[]): string | undefined {
  const lines = history.map((entry) => {
    if (!('call' in entry)) return 'user' in entry ? `User: ${entry.user}` : `You: ${entry.agent}`;
    const { tool, args = {}, result = {} } = entry.call;
    return `You called ${tool} with ${JSON.stringify(args)}, and got ${JSON.stringify(result)}`;
  });
  return lines.length > 0 ? ['The conversation so far:', ...lines].join('\n') : undefined;
}
