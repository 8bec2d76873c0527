import path from 'node:path';
import { compileFunction } from 'node:vm';
import { z } from 'zod';
import { firstLineOf } from '../../base/errors.js';
import { isList, isObject, ownValue, parseJson, type JsonObject } from '../../base/json.js';
import { regexProblem } from '../patterns/value-pattern.js';
import { text } from './fields.js';

type Value = string | string[] | JsonObject | undefined;

/** What is wrong with a value, in words that follow the assertion's name. */
type ValueRule = (value: Value) => string | undefined;

interface Form {
  value: ValueRule;
  /** A `limit` must be given, and a `share` is from 0 to 1. Without this, the assertion takes no threshold. */
  threshold?: 'limit' | 'share' | 'number';
  /** Whether a `file://` value names a file. Elsewhere it is text like any other. */
  file?: true;
  judge?: 'panel' | 'embedding';
}

const FILE = 'file://';

const nothing: ValueRule = (value) => (value === undefined ? undefined : 'takes no `value`');

const several: ValueRule = (value) => {
  if (value === undefined) return 'needs a `value`';
  if (isObject(value)) return 'takes text, not a map of keys';
  return typeof value === 'string' && /^[\s,]*$/.test(value) ? 'needs some text' : undefined;
};

const one: ValueRule = (value) => {
  if (isList(value)) return 'takes one value, not a list';
  return typeof value === 'string' ? undefined : several(value);
};

const criteria: ValueRule = (value) =>
  several(value) ??
  ([value].flat().some(namesFile) ? "can't read a file: write the text in the suite" : undefined);

const schema: ValueRule = (value) =>
  value === undefined || isObject(value) || namesFile(value)
    ? undefined
    : 'takes a JSON Schema, or `file://` and the path of one';

const whole = z.int().nonnegative().optional();
const range = z
  .strictObject({ min: whole, max: whole })
  .refine(({ min, max }) => (min ?? max) !== undefined && (min ?? 0) <= (max ?? Infinity));

const wordCount: ValueRule = (value) =>
  (typeof value === 'string' ? /^\d+$/.test(value) : range.safeParse(value).success)
    ? undefined
    : 'takes a whole number, or `{ min, max }` with `min` at most `max`';

const code: ValueRule = (value) => {
  if (typeof value !== 'string') return one(value);
  // Code with a variable in it is whole only once that is filled in.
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

const FORMS = {
  equals: { value: (value) => (isObject(value) ? undefined : one(value)) },
  contains: { value: one },
  icontains: { value: one },
  'contains-any': { value: several },
  'contains-all': { value: several },
  'icontains-any': { value: several },
  'icontains-all': { value: several },
  'starts-with': { value: one },
  regex: { value: (value) => one(value) ?? regexProblem(value) },
  'is-json': { value: schema, file: true },
  'contains-json': { value: schema, file: true },
  javascript: { value: code, threshold: 'number', file: true },
  latency: { value: nothing, threshold: 'limit' },
  cost: { value: nothing, threshold: 'limit' },
  'word-count': { value: wordCount },
  levenshtein: { value: one, threshold: 'number' },
  'is-refusal': { value: nothing },
  'llm-rubric': { value: criteria, threshold: 'share', judge: 'panel' },
  'g-eval': { value: criteria, threshold: 'share', judge: 'panel' },
  similar: { value: criteria, threshold: 'share', judge: 'embedding' },
} satisfies Record<string, Form>;

export type AssertionType = keyof typeof FORMS;
export type JudgedType = {
  [Type in AssertionType]: (typeof FORMS)[Type] extends { judge: string } ? Type : never;
}[AssertionType];

const ASSERTION_TYPES = Object.keys(FORMS) as AssertionType[];

export const assertion = z
  .strictObject({
    type: z.enum([...ASSERTION_TYPES, ...ASSERTION_TYPES.map((type) => `not-${type}` as const)]),
    value: z.union([text, z.array(text).min(1), z.record(z.string(), z.unknown())]).optional(),
    threshold: z.number().nonnegative().optional(),
  })
  .superRefine(({ type, value, threshold }, context) => {
    const form = formOf(type);
    if (!form) return;
    const problems = { value: form.value(value), threshold: thresholdProblem(form, threshold) };
    for (const [key, problem] of Object.entries(problems)) {
      if (problem) context.addIssue({ code: 'custom', path: [key], message: `\`${type}\` ${problem}.` });
    }
  });

export type Assertion = z.output<typeof assertion>;

/** The kind of model that an assertion needs, if it needs one. */
export function judgeKindOf({ type }: Assertion): Form['judge'] {
  return formOf(type)?.judge;
}

export function needsJudge(candidate: Assertion): boolean {
  return judgeKindOf(candidate) !== undefined;
}

/** Makes a `file://` value relative to the working folder, so that two checkouts of a suite are the same suite. */
export function resolveFiles(written: Assertion, folder: string, seenFrom = '.'): Assertion {
  const { type, value } = written;
  if (!formOf(type)?.file || typeof value !== 'string' || !namesFile(value)) return written;
  return {
    ...written,
    value:
      FILE +
      path.relative(seenFrom, path.resolve(folder, value.slice(FILE.length))).replaceAll(path.sep, '/'),
  };
}

/** Reads a CSV cell, `[not-]type[(threshold)]:value`. The result is still to be validated. */
export function parseAssertionCell(cell: string): unknown {
  const [, type = '', limit, rest = ''] = /^\s*([a-z-]+)(?:\(([^()]*)\))?\s*(?::(.*))?$/s.exec(cell) ?? [];
  const form = formOf(type);
  if (!form) return { type: 'equals', value: cell };
  const written = rest.trim();
  const takesMap = form.value === schema || form.value === wordCount;
  const value = takesMap && written.startsWith('{') ? (parseJson(written) ?? written) : written;
  // What is no number stays text, so that validation can say so.
  const threshold = limit?.trim() && Number.isFinite(Number(limit)) ? Number(limit) : limit;
  return { type, ...(written === '' ? {} : { value }), ...(threshold === undefined ? {} : { threshold }) };
}

function formOf(type: string): Form | undefined {
  return ownValue<Form>(FORMS, type.replace(/^not-/, ''));
}

function namesFile(value: unknown): boolean {
  return typeof value === 'string' && value.startsWith(FILE);
}

function thresholdProblem({ threshold: kind }: Form, threshold: number | undefined): string | undefined {
  if (threshold === undefined) return kind === 'limit' ? 'needs a `threshold`' : undefined;
  if (kind === undefined) return 'takes no `threshold`';
  return kind === 'share' && threshold > 1 ? 'takes a `threshold` from 0 to 1' : undefined;
}
