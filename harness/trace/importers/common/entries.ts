import { show } from '../../../base/text.js';
import type { Outcome, Tool } from '../../events.js';

export type Speaker = 'system' | 'user' | 'assistant';

export interface CallEntry {
  kind: 'call';
  id?: string | null;
  tool: string;
  input: unknown;
  /** The provider supplies the tool, so the request need not declare it. */
  builtIn?: boolean;
}

export interface ResultEntry {
  kind: 'result';
  id?: string | null;
  tool?: string | null;
  outcome: Outcome;
}

interface TextEntry {
  kind: Speaker | 'thought';
  text: string;
  cutOff?: boolean;
  /** The format says that these words are not the answer. */
  interim?: boolean;
}

/** One item of a conversation, in a form that all formats share. */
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

/** An empty list is ignored, since frameworks withdraw their tools for the last request. */
export function catalogOf(tools: Tool[]): Entry[] {
  return tools.length > 0 ? [{ kind: 'tools', tools }] : [];
}

/** The parts of one message. A user's message starts a turn even if none of it can be read. */
export function messageEntries(speaker: Speaker, parts: Entry[]): Entry[] {
  if (speaker === 'assistant')
    return joinTexts(parts, speaker, '').map((part) =>
      part.kind === 'unread' ? { ...part, byAgent: true } : part,
    );
  const results = parts.filter(({ kind }) => kind === 'result');
  const others = parts.filter(({ kind }) => kind !== 'result');
  const rest = joinTexts(others, speaker, '\n');
  const isWordless = speaker === 'user' && results.length === 0 && !rest.some(({ kind }) => kind === 'user');
  return [...results, ...(isWordless ? [{ kind: speaker, text: '' }] : []), ...rest];
}

/** Joins a speaker's consecutive texts. */
export function joinTexts(entries: Entry[], speaker: Speaker, separator: string): Entry[] {
  const joined: Entry[] = [];
  let last: TextEntry | undefined;
  for (const entry of entries) {
    if (entry.kind !== speaker) {
      if (isDialogue(entry) || (entry.kind === 'unread' && entry.byAgent && speaker === 'user'))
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

/** Removes and returns the call that a result answers: the one with its id, or else the oldest call of its tool. */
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

/** Whether an entry is a message, a call, a result or an error, rather than a note such as a thought. */
export function isDialogue({ kind }: Entry): boolean {
  return ['user', 'assistant', 'call', 'result', 'provider-error'].includes(kind);
}
