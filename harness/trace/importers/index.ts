import path from 'node:path';
import { firstLineOf, UserError } from '../../base/errors.js';
import { isList, isObject, parseJson } from '../../base/json.js';
import { isDeeperThan, LIMITS } from '../../base/limits.js';
import { readLines, readText } from '../../base/read-text.js';
import { isTraceHeader, parseTrace } from '../format.js';
import { aiSdk } from './ai-sdk.js';
import { anthropic } from './anthropic.js';
import { gemini } from './gemini.js';
import { orProblem, type Importer, type ImportItem } from './importer.js';
import { inspector } from './inspector.js';
import { inspectorLog } from './inspector-log.js';
import { otlp } from './otlp/index.js';
import { responses } from './responses.js';
import { transcript } from './transcript.js';

export type { Imported, Unreadable } from './importer.js';

type Items = Generator<ImportItem, void, undefined>;

/**
 * The first importer that recognises an input reads it. Most formats have messages with a `role`, so the plain
 * transcript comes after those.
 */
const IMPORTERS: Importer[] = [
  otlp,
  gemini,
  aiSdk,
  anthropic,
  responses,
  transcript,
  inspector,
  inspectorLog,
];
const KNOWN_FORMATS =
  "Give a run's folder, OpenAI chat messages or Responses items, Anthropic Messages, Gemini `contents`, the AI SDK's UI messages, OpenTelemetry spans as OTLP JSON, or a trace or text log of the Inspector.";

/** How many lines are read to decide whether a file is JSON Lines. Some of them may be damaged. */
const LINES_SAMPLED = 20;
const TOO_DEEP = `its data is nested more than ${LIMITS.depth} levels deep`;

/** The traces in a file of any known format, one at a time, with the parts that could not be read. */
export function* importFile(file: string): Items {
  for (const item of readByLayout(file)) {
    const tooDeep = 'trace' in item && isDeeperThan(item.trace.events, LIMITS.depth);
    yield tooDeep ? { line: item.line, problem: TOO_DEEP } : item;
  }
}

function importerOf(input: unknown): Importer | undefined {
  return IMPORTERS.find((importer) => importer.recognises(input));
}

function importOne(input: unknown, name: string): ImportItem[] {
  const importer = importerOf(input);
  if (importer) return orProblem(() => importer.read(input, name));
  return [{ problem: 'a transcript needs a list of `messages`, `input` or `contents`' }];
}

/** A file is one conversation, a list of them, or JSON Lines of conversations or of one conversation's messages. */
function* readByLayout(file: string): Items {
  const name = path.basename(file).replace(/\.\w+$/, '');
  const sample = firstLines(file);
  if (isTraceHeader(parseJson(sample[0] ?? ''))) return yield { trace: parseTrace(file) };
  if (hasConversationLines(sample)) return yield* conversationLines(file, name);
  const text = readText(file);
  const whole = parseJson(text);
  if (importerOf(whole ?? text)) return yield* importOne(whole ?? text, name);
  if (isList(whole) && whole.some(importerOf)) return yield* conversationList(whole, name);
  const values =
    whole === undefined
      ? text.split('\n').map((line) => (/^[[{]/.test(line) ? parseJson(line) : undefined))
      : [];
  const isLines = parseJson(sample[0] ?? '') !== undefined;
  if (isLines && importerOf(values.filter(isObject))) return yield* messageLines(file, name);
  if (values.some(importerOf) || (whole === undefined && /^\{.*"messages"/m.test(text)))
    return yield* conversationLines(file, name);
  const isBrokenJson = /^\s*[[{]/.test(text) && !isLines && whole === undefined;
  const cause =
    text.trim() === '' ? 'the file is empty' : isBrokenJson ? whyUnparsed(text) : 'its format is unknown';
  throw new UserError('input', `${file}: ${cause}.`, KNOWN_FORMATS);
}

/** Decides from a file's first lines, so that a large file is never loaded whole. */
function hasConversationLines(sample: string[]): boolean {
  const values = sample.map(parseJson);
  if (sample.length > 1 && values[0] !== undefined) return values.some(importerOf);
  // An indented line of a JSON document can be JSON by itself.
  return (
    sample[0]?.trim() !== '[' &&
    values.some(
      (value, index) => isObject(value) && 'messages' in value && /^\s?\{/.test(sample[index] ?? ''),
    )
  );
}

function* conversationList(conversations: unknown[], name: string): Items {
  for (const [index, each] of conversations.entries()) {
    for (const item of importOne(each, conversations.length > 1 ? `${name}-${index + 1}` : name))
      yield 'problem' in item ? { problem: `transcript ${index + 1}: ${item.problem}` } : item;
  }
}

function* conversationLines(file: string, name: string): Items {
  // One trace's spans may be on any of the lines.
  const exports: unknown[] = [];
  for (const { line, value, problem } of valuesIn(file)) {
    if (problem !== undefined) yield { line, problem };
    else if (otlp.recognises(value)) exports.push(value);
    else for (const item of importOne(value, `${name}-${line}`)) yield { ...item, line };
  }
  if (exports.length > 0) yield* importOne(exports.flat(), name);
}

/** A conversation with a damaged line is not judged, since that line might be a call. */
function messageLines(file: string, name: string): ImportItem[] {
  const lines = [...valuesIn(file)];
  const damaged = lines.flatMap(({ line, problem }) => (problem === undefined ? [] : [{ line, problem }]));
  const messages = lines.map(({ value }) => value);
  return damaged.length > 0 ? damaged : importOne(messages, name);
}

function* valuesIn(file: string): Generator<{ line: number; value: unknown; problem: string | undefined }> {
  for (const [text, line] of readLines(file)) {
    if (text.trim() === '') continue;
    const value = parseJson(text.trim());
    yield { line, value, problem: value === undefined ? whyUnparsed(text) : undefined };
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
    return `it is not valid JSON (${firstLineOf(error).replace(/, (?:\.\.\.)?".*/s, '')})`;
  }
}
