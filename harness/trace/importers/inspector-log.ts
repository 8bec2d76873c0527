import { ConversationBuilder, inputOf, outcomeOf } from './common/conversation.js';
import type { Importer, ImportItem, Unreadable } from './importer.js';
import { withoutFrame } from './inspector.js';

type Reader = (builder: ConversationBuilder, fields: string[], next: string | undefined) => boolean | void;

const unquoted = (text: string): string => text.replace(/^"(.*)"$/s, '$1');
const isCall = (entry: string | undefined): boolean => entry?.startsWith('AI calling tool') ?? false;

/** Each kind of entry. A reader returns false for a result that no call waits for. */
const ENTRIES: [RegExp, Reader][] = [
  [/^User prompt:\s*(.*)$/s, (builder, [text = '']) => builder.user(unquoted(text))],
  [
    /^AI calling tool "([^"]+)"(?:\s+with\s+(.*))?$/s,
    (builder, [name = '', input = '']) =>
      builder.call(withoutFrame(name), inputOf(input), withoutFrame(name)),
  ],
  [
    /^Tool "([^"]+)" result:\s*(.*)$/s,
    (builder, [name = '', text = '']) => builder.result(withoutFrame(name), outcomeOf(text)),
  ],
  [
    /^Error executing tool "([^"]+)":\s*(.*)$/s,
    (builder, [name = '', error = '']) => builder.result(withoutFrame(name), { status: 'error', error }),
  ],
  [/^AI result:\s*(.*)$/s, (builder, [text = ''], next) => builder.assistant(text, !isCall(next))],
  [/^AI response has no text/, (builder) => builder.assistant('', true)],
  [/^Error:\s*(.*)$/s, (builder, [text = '']) => builder.providerError(unquoted(text))],
];

const WARNING_SIGN = /^⚠\uFE0F?\s*/;
/** An entry may span lines, and ends where the next begins. The warning sign tells an error from an answer's text. */
const STARTS_ENTRY =
  /^(?:User prompt:|AI calling tool "|Tool "[^"]+" result:|AI result:|(?:⚠\uFE0F?\s*)?(?:Error executing tool "|AI response has no text|Error: ")|⚠\uFE0F?\s*Error:)/;

/** The Inspector's text log. It has no catalog, so tools and their schemas can't be checked. */
export const inspectorLog: Importer = {
  recognises: (input) => typeof input === 'string' && /^\s*User prompt:/m.test(input),
  read: (input, name) => readLog(String(input), name),
};

function readLog(text: string, name: string): ImportItem[] {
  const entries: { text: string; line: number }[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const last = entries.at(-1);
    if (STARTS_ENTRY.test(line.trimStart()))
      entries.push({ text: line.trimStart().replace(WARNING_SIGN, ''), line: index + 1 });
    else if (last) last.text += `\n${line}`;
  }
  const builder = new ConversationBuilder();
  const problems: Unreadable[] = [];
  for (const [index, entry] of entries.entries()) {
    const [pattern, read] = ENTRIES.find(([each]) => each.test(entry.text.trim())) ?? [];
    const fields = pattern?.exec(entry.text.trim())?.slice(1) ?? [];
    if (!read) problems.push({ line: entry.line, problem: 'this entry is cut short or garbled' });
    else if (read(builder, fields, entries[index + 1]?.text) === false)
      problems.push({ line: entry.line, problem: 'no call waits for this result' });
  }
  const trace = builder.finish({ source: 'inspector-log', scenario: name, agent: 'inspector' });
  return [...problems, { trace }];
}
