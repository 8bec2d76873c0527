import { show } from '../../../base/text.js';
import type { Outcome, Tool } from '../../events.js';

export type Speaker = 'system' | 'user' | 'assistant';

export interface CallEntry {
  kind: 'call';
  id?: string | null | undefined;
  tool: string;
  input: unknown;
  /** The provider supplies the tool, so the request need not declare it. */
  builtIn?: boolean | undefined;
}

export interface ResultEntry {
  kind: 'result';
  id?: string | null | undefined;
  tool?: string | null | undefined;
  outcome: Outcome;
}

export interface TextEntry {
  kind: Speaker | 'thought';
  text: string;
  cutOff?: boolean;
  /** The format says that these words are not the answer. */
  interim?: boolean;
}

/** One thing in a conversation, in terms that every format shares. */
export type Entry =
  | TextEntry
  | CallEntry
  | ResultEntry
  | { kind: 'tools'; tools: Tool[] }
  | { kind: 'unread'; what: string; byAgent?: boolean }
  | { kind: 'provider-error'; message: string };

export function unread(what: string): Entry {
  return { kind: 'unread', what };
}

export function unknownPart(type: unknown): string {
  return type === undefined ? 'a part with no type' : `a part of type ${show(type, 60)}`;
}

/** An empty list says nothing, since frameworks withdraw their tools for the last request. */
export function catalogOf(tools: Tool[]): Entry[] {
  return tools.length > 0 ? [{ kind: 'tools', tools }] : [];
}

/** The parts of one message. A user's message starts a turn even if none of it can be read. */
export function messageOf(speaker: Speaker, parts: Entry[]): Entry[] {
  if (speaker === 'assistant')
    return joinTexts(parts, speaker, '').map((part) =>
      part.kind === 'unread' ? { ...part, byAgent: true } : part,
    );
  const results = parts.filter(({ kind }) => kind === 'result');
  const rest = joinTexts(
    parts.filter(({ kind }) => kind !== 'result'),
    speaker,
    '\n',
  );
  const isWordless = speaker === 'user' && results.length === 0 && !rest.some(({ kind }) => kind === 'user');
  return [...results, ...(isWordless ? [{ kind: speaker, text: '' }] : []), ...rest];
}

/** Makes one text of a speaker's texts between which nobody else spoke or acted. */
export function joinTexts(entries: Entry[], speaker: Speaker, separator: string): Entry[] {
  const joined: Entry[] = [];
  let last: TextEntry | undefined;
  for (const entry of entries) {
    if (entry.kind !== speaker) {
      if (isExchanged(entry) || (entry.kind === 'unread' && entry.byAgent && speaker === 'user'))
        last = undefined;
      joined.push(entry);
    } else if (last && Boolean(last.interim) === Boolean(entry.interim)) {
      last.text = [last.text, entry.text].filter(Boolean).join(separator);
      last.cutOff = entry.cutOff;
    } else joined.push((last = { ...entry }));
  }
  return joined;
}

/** Marks a reply that ended at the model's limit of output, which may have come before its first word. */
export function cutOff(reply: Entry[]): Entry[] {
  return joinTexts([...reply, { kind: 'assistant', text: '', cutOff: true }], 'assistant', '');
}

/** Removes from `open` the call that a result answers: by its id, or where either has none, the oldest of its tool. */
export function takeCall(
  open: CallEntry[],
  { id, tool }: Pick<ResultEntry, 'id' | 'tool'>,
): CallEntry | undefined {
  const fitting = open.filter((call) => !tool || call.tool === tool);
  const withId = (call: CallEntry): boolean => Boolean(id) && call.id === id;
  const call = fitting.find(withId) ?? open.find(withId) ?? fitting.find((each) => !id || !each.id);
  if (call) open.splice(open.indexOf(call), 1);
  return call;
}

/** Whether it is a step of the exchange, and not a note on it. */
export function isExchanged({ kind }: Entry): boolean {
  return ['user', 'assistant', 'call', 'result', 'provider-error'].includes(kind);
}
