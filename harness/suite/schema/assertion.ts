import path from 'node:path';
import { compileFunction } from 'node:vm';
import { z } from 'zod';
import { firstLineOf } from '../../base/errors.js';
import { isList, isObject, ownValue, parseJson, type JsonObject } from '../../base/json.js';
import { regexProblem } from '../patterns/value-pattern.js';
import { text } from './fields.js';

type Value = string | string[] | JsonObject | undefined;

/** What is wrong with a value, as the rest of a sentence that starts with the assertion's type. */
type ValueRule = (value: Value) => string | undefined;

interface AssertionSpec {
  value: ValueRule;
  /** A `limit` must be given, and a `share` is from 0 to 1. Without this, the assertion takes no threshold. */
  threshold?: 'limit' | 'share' | 'number';
  /** Whether a `file://` value names a file. Elsewhere it is text like any other. */
  file?: true;
  judge?: 'panel' | 'embedding';
}

const FILE = 'file://';

const noValue: ValueRule = (value) => (value === undefined ? undefined : 'takes no `value`');

const textOrList: ValueRule = (value) => {
  if (value === undefined) return 'needs a `value`';
  if (isObject(value)) return 'takes text, not a map of keys';
  return typeof value === 'string' && /^[\s,]*$/.test(value) ? 'needs some text' : undefined;
};

const oneText: ValueRule = (value) => {
  if (isList(value)) return 'takes one value, not a list';
  return typeof value === 'string' ? undefined : textOrList(value);
};

const criteria: ValueRule = (value) =>
  textOrList(value) ??
  ([value].flat().some(namesFile) ? "can't read a file: write the text in the suite" : undefined);

const schema: ValueRule = (value) =>
  value === undefined || isObject(value) || namesFile(value)
    ? undefined
    : 'takes a JSON Schema, or `file://` and the path of one';

const bound = z.int().nonnegative().optional();
const range = z
  .strictObject({ min: bound, max: bound })
  .refine(({ min, max }) => (min ?? max) !== undefined && (min ?? 0) <= (max ?? Infinity));

const wordCount: ValueRule = (value) =>
  (typeof value === 'string' ? /^\d+$/.test(value) : range.safeParse(value).success)
    ? undefined
    : 'takes a whole number, or `{ min, max }` with `min` at most `max`';

const code: ValueRule = (value) => {
  if (typeof value !== 'string') return oneText(value);
  // Code with a variable in it can't be compiled until that is filled in.
  if (namesFile(value) || value.includes('{{')) return undefined;
  try {
    compileAssertion(value);
    return undefined;
  } catch (error) {
    return `is no valid JavaScript: ${firstLineOf(error)}`;
  }
};

export type AssertionCode = (output: string, context: JsonObject) => unknown;

/** Inline code is one expression, or else the body of a function. It may use `await`. */
export function compileAssertion(source: string): AssertionCode {
  const compile = (body: string): AssertionCode =>
    compileFunction(/\bawait\b/.test(body) ? `return (async () => {${body}\n})()` : body, [
      'output',
      'context',
    ]) as AssertionCode;
  try {
    return compile(`return (${source.trimEnd().replace(/;$/, '')}\n)`);
  } catch {
    return compile(source);
  }
}

const SPECS = {
  equals: { value: (value) => (isObject(value) ? undefined : oneText(value)) },
  contains: { value: oneText },
  icontains: { value: oneText },
  'contains-any': { value: textOrList },
  'contains-all': { value: textOrList },
  'icontains-any': { value: textOrList },
  'icontains-all': { value: textOrList },
  'starts-with': { value: oneText },
  regex: { value: (value) => oneText(value) ?? regexProblem(value) },
  'is-json': { value: schema, file: true },
  'contains-json': { value: schema, file: true },
  javascript: { value: code, threshold: 'number', file: true },
  latency: { value: noValue, threshold: 'limit' },
  cost: { value: noValue, threshold: 'limit' },
  'word-count': { value: wordCount },
  levenshtein: { value: oneText, threshold: 'number' },
  'is-refusal': { value: noValue },
  'llm-rubric': { value: criteria, threshold: 'share', judge: 'panel' },
  'g-eval': { value: criteria, threshold: 'share', judge: 'panel' },
  similar: { value: criteria, threshold: 'share', judge: 'embedding' },
} satisfies Record<string, AssertionSpec>;

export type AssertionType = keyof typeof SPECS;
export type JudgedType = {
  [Type in AssertionType]: (typeof SPECS)[Type] extends { judge: string } ? Type : never;
}[AssertionType];

const ASSERTION_TYPES = Object.keys(SPECS) as AssertionType[];

export const assertion = z
  .strictObject({
    type: z.enum([...ASSERTION_TYPES, ...ASSERTION_TYPES.map((type) => `not-${type}` as const)]),
    value: z.union([text, z.array(text).min(1), z.record(z.string(), z.unknown())]).optional(),
    threshold: z.number().nonnegative().optional(),
  })
  .superRefine(({ type, value, threshold }, context) => {
    const spec = specOf(type);
    if (!spec) return;
    const problems = { value: spec.value(value), threshold: thresholdProblem(spec, threshold) };
    for (const [key, problem] of Object.entries(problems)) {
      if (problem) context.addIssue({ code: 'custom', path: [key], message: `\`${type}\` ${problem}.` });
    }
  });

export type Assertion = z.output<typeof assertion>;

/** The kind of model that an assertion needs, if it needs one. */
export function judgeKindOf({ type }: Assertion): AssertionSpec['judge'] {
  return specOf(type)?.judge;
}

export function needsJudge(candidate: Assertion): boolean {
  return judgeKindOf(candidate) !== undefined;
}

/** Makes a `file://` value relative to the working folder, so that a scenario's version is the same in any checkout. */
export function resolveFiles(written: Assertion, folder: string, relativeTo = '.'): Assertion {
  const { type, value } = written;
  if (!specOf(type)?.file || typeof value !== 'string' || !namesFile(value)) return written;
  const file = path.relative(relativeTo, path.resolve(folder, value.slice(FILE.length)));
  return { ...written, value: FILE + file.replaceAll(path.sep, '/') };
}

/** Reads a CSV cell, `[not-]type[(threshold)]:value`. The result is still to be validated. */
export function parseAssertionCell(cell: string): unknown {
  const [, type = '', limit, rest = ''] = /^\s*([a-z-]+)(?:\(([^()]*)\))?\s*(?::(.*))?$/s.exec(cell) ?? [];
  const spec = specOf(type);
  if (!spec) return { type: 'equals', value: cell };
  const written = rest.trim();
  const takesMap = spec.value === schema || spec.value === wordCount;
  const value = takesMap && written.startsWith('{') ? (parseJson(written) ?? written) : written;
  // A threshold that is not a number stays text, so that validation reports it.
  const threshold = limit?.trim() && Number.isFinite(Number(limit)) ? Number(limit) : limit;
  return { type, ...(written === '' ? {} : { value }), ...(threshold === undefined ? {} : { threshold }) };
}

function specOf(type: string): AssertionSpec | undefined {
  return ownValue<AssertionSpec>(SPECS, type.replace(/^not-/, ''));
}

function namesFile(value: unknown): boolean {
  return typeof value === 'string' && value.startsWith(FILE);
}

function thresholdProblem(
  { threshold: kind }: AssertionSpec,
  threshold: number | undefined,
): string | undefined {
  if (threshold === undefined) return kind === 'limit' ? 'needs a `threshold`' : undefined;
  if (kind === undefined) return 'takes no `threshold`';
  return kind === 'share' && threshold > 1 ? 'takes a `threshold` from 0 to 1' : undefined;
}
