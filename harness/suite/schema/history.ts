import * as z from 'zod';
import { text } from './fields.js';

/** One message, or one call with its result, of the earlier conversation. It is shown to the agent, and not played. */
export const historyEntry = z.union([
  z.strictObject({ user: z.union([z.string(), text]) }),
  z.strictObject({ agent: z.union([z.string(), text]) }),
  z.strictObject({
    call: z.strictObject({
      tool: text,
      args: z.record(z.string(), z.unknown()).optional(),
      result: z.unknown().optional(),
    }),
  }),
]);

export type HistoryEntry = z.output<typeof historyEntry>;

/** Whether the history ends with a call that the agent made for this same message. */
export function endsMidTurn(history: HistoryEntry[], message: string): boolean {
  const [last, lastMessage] = [history.at(-1), history.findLast((entry) => 'user' in entry)];
  return last !== undefined && 'call' in last && lastMessage?.user === message;
}
