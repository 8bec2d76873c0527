import path from 'node:path';
import { headline, UserError } from '../../base/errors.js';
import { isList, isObject, parseJson } from '../../base/json.js';
import { isDeeperThan, LIMITS } from '../../base/limits.js';
import { readLines, readText } from '../../base/read-text.js';
import { isTraceHeader, parseTrace } from '../format.js';
import type { Imported, Unreadable } from './conversation.js';
import { importInspectorLog, isInspectorLog } from './inspector-log.js';
import { importInspectorTrace, isInspectorEntry } from './inspector.js';
import { importTranscript } from './transcript.js';

export type { Imported, Unreadable } from './conversation.js';

/** How many lines may be bad before a file is no longer taken for JSON Lines. */
const LINES_SAMPLED = 20;
const TOO_DEEP = `its data is nested more than ${LIMITS.depth} levels deep`;

/** The traces in a file of any known format, one at a time, with the parts that could not be read. */
export function* importFile(file: string): Generator<Imported | Unreadable, void, undefined> {
  for (const item of byFormat(file)) {
    const tooDeep = 'trace' in item && isDeeperThan(item.trace.events, LIMITS.depth);
    yield tooDeep ? { line: item.line, problem: TOO_DEEP } : item;
  }
}

function* byFormat(file: string): Generator<Imported | Unreadable, void, undefined> {
  const name = path.basename(file).replace(/\.\w+$/, '');
  const sample = firstLines(file);
  const values = sample.map(parseJson);
  if (isTraceHeader(values[0])) return yield { trace: parseTrace(file) };
  // An indented line of a JSON document can be JSON by itself.
  if (
    values.some(
      (value, index) =>
        isObject(value) &&
        'messages' in value &&
        sample[0]?.trim() !== '[' &&
        /^\s?\{/.test(sample[index] ?? ''),
    )
  ) {
    return yield* transcriptLines(file, name);
  }
  const text = readText(file);
  const whole = parseJson(text);
  if (isList(whole) && whole.some(isInspectorEntry)) return yield importInspectorTrace(whole, name);
  if (isList(whole) && whole.some((item) => isObject(item) && 'role' in item))
    return yield importTranscript({ messages: whole }, name);
  const transcripts = [whole].flat();
  if (transcripts.some((item) => isObject(item) && 'messages' in item)) {
    for (const [index, item] of transcripts.entries()) {
      const imported = importTranscript(item, transcripts.length > 1 ? `${name}-${index + 1}` : name);
      yield 'problem' in imported ? { problem: `transcript ${index + 1}: ${imported.problem}` } : imported;
    }
    return;
  }
  if (isInspectorLog(text)) return yield* importInspectorLog(text, name);
  if (/^\{.*"messages"/m.test(text)) return yield* transcriptLines(file, name);
  const cause =
    text.trim() === ''
      ? 'the file is empty'
      : /^\s*[[{]/.test(text) && whole === undefined
        ? whyUnparsed(text)
        : 'its format is unknown';
  throw new UserError(
    'input',
    `${file}: ${cause}.`,
    'Give a run\'s folder, a trace or text log of the Inspector, or JSON Lines of { "id", "messages" }.',
  );
}

function* transcriptLines(file: string, name: string): Generator<Imported | Unreadable, void, undefined> {
  for (const [text, line] of readLines(file)) {
    if (text.trim() === '') continue;
    const value = parseJson(text.replace(/^\uFEFF/, ''));
    yield {
      line,
      ...(value === undefined ? { problem: whyUnparsed(text) } : importTranscript(value, `${name}-${line}`)),
    };
  }
}

function firstLines(file: string): string[] {
  const lines: string[] = [];
  for (const [line] of readLines(file)) {
    if (line.trim() !== '' && lines.push(line) >= LINES_SAMPLED) break;
  }
  return lines;
}

function whyUnparsed(text: string): string {
  try {
    JSON.parse(text);
    return TOO_DEEP;
  } catch (error) {
    // The engine may quote the text, which may hold a secret.
    return `it is not valid JSON (${headline(error).replace(/, (?:\.\.\.)?".*/s, '')})`;
  }
}
