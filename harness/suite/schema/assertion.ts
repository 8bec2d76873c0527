import path from 'node:path';
import { compileFunction } from 'node:vm';
import { parse as parseCsv } from 'csv-parse/sync';
import * as z from 'zod';
import { firstLineOf } from '../../base/errors.js';
import { isList, isObject, ownValue, type JsonObject } from '../../base/json.js';
import { regexProblem } from '../patterns/value-pattern.js';
import { oneOrMany, text } from './fields.js';

type Value = string | string[] | JsonObject | undefined;

/** What is wrong with a value, as the rest of a sentence that starts with the assertion's type. */
type ValueRule = (value: Value) => string | undefined;

interface AssertionSpec {
  value: ValueRule;
  /** A `limit` must be given, and a `share` is from 0 to 1. Without this, the assertion takes no threshold. */
  threshold?: 'limit' | 'share' | 'number';
  /** Whether a `file://` value stays a path, which is read when the assertion is checked. */
  file?: true;
  judge?: 'panel' | 'embedding';
}

export const FILE = 'file://';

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

/** As in promptfoo, one text with commas stands for a list, and an item with a comma in it has quotes around it. */
export function splitList(list: string): string[] | undefined {
  const options = { trim: true, relax_quotes: true, record_delimiter: '\0' };
  try {
    const [items = []] = parseCsv(list.replaceAll('\\"', '""'), options);
    return items.filter((item) => item !== '');
  } catch {
    return undefined;
  }
}

const list: ValueRule = (value) =>
  textOrList(value) ??
  (typeof value === 'string' && !splitList(value) ? 'has a quote that does not close' : undefined);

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

export type AssertionCode = (output: unknown, context: JsonObject) => unknown;

/** Inline code is one expression, one line of declarations that ends in one, or the body of a function. It may use `await`. */
export function compileAssertion(source: string): AssertionCode {
  const compile = (body: string): AssertionCode =>
    compileFunction(/\bawait\b/.test(body) ? `return (async () => {${body}\n})()` : body, [
      'output',
      'context',
    ]) as AssertionCode;
  const code = source.trim().replace(/;$/, '');
  const isOneLine = /^(?:const|let|var)\s[^\n]*$/.test(code);
  const starts = isOneLine ? [...code.matchAll(/;/g)].map(({ index }) => index + 1).toReversed() : [0];
  for (const start of starts) {
    try {
      return compile(`${code.slice(0, start)} return (${code.slice(start)}\n)`);
    } catch {
      // No expression starts here.
    }
  }
  return compile(source);
}

const SPECS = {
  'assert-set': { value: noValue, threshold: 'number' },
  equals: { value: (value) => (isObject(value) || isList(value) ? undefined : oneText(value)) },
  contains: { value: oneText },
  icontains: { value: oneText },
  'contains-any': { value: list },
  'contains-all': { value: list },
  'icontains-any': { value: list },
  'icontains-all': { value: list },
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
  'llm-rubric': { value: textOrList, threshold: 'share', judge: 'panel' },
  'g-eval': { value: textOrList, threshold: 'share', judge: 'panel' },
  similar: { value: textOrList, threshold: 'share', judge: 'embedding' },
} satisfies Record<string, AssertionSpec>;

export type AssertionType = keyof typeof SPECS;
export type JudgedType = {
  [Type in AssertionType]: (typeof SPECS)[Type] extends { judge: string } ? Type : never;
}[AssertionType];

export const ASSERTION_TYPES = Object.keys(SPECS) as AssertionType[];

/** promptfoo's other types. */
const LACKING =
  /^(?:not-)?(?:python|ruby|webhook|factuality|pi|moderation|guardrails|classifier|bleu|gleu|meteor|finish-reason|tool-call-f1|skill-used|max-score|select-best|(?:agent|search)-rubric|(?:answer|conversation)-relevance|(?:is|contains)-(?:html|sql|xml)|context-(?:faithfulness|recall|relevance)|rouge-[lns]|perplexity(?:-score)?|trajectory|(?:model-graded-|is-valid-|trace-(?:span|error)-|trajectory:|similar:|promptfoo:).+)$/;
const TYPES = [
  ...ASSERTION_TYPES,
  ...ASSERTION_TYPES.flatMap((type) => (type === 'assert-set' ? [] : (`not-${type}` as const))),
];

export interface Assertion {
  type: (typeof TYPES)[number];
  value?: Value;
  threshold?: number | undefined;
  /** Its share in a set's score. At 0 it only warns. */
  weight?: number | undefined;
  /** The members of an `assert-set`. */
  assert?: Assertion[] | undefined;
  /** Code that changes the answer before it is checked, in order. */
  transform?: string[] | undefined;
  /** What its code gets as `context.config`. */
  config?: JsonObject | undefined;
  /** A label of promptfoo's. */
  metric?: string | undefined;
}

/** An assertion as a suite has it. */
export type WrittenAssertion = Pick<Assertion, 'type' | 'threshold' | 'weight' | 'config'> & {
  value?: string | number | (string | number)[] | JsonObject | undefined;
  assert?: WrittenAssertion[] | undefined;
  transform?: unknown;
  metric?: string | number | undefined;
};

export const assertion: z.ZodType<Assertion, WrittenAssertion> = z.lazy(() =>
  z
    .strictObject({
      type: z.enum(TYPES),
      value: z.union([text, z.array(text).min(1), z.record(z.string(), z.unknown())]).optional(),
      threshold: z.number().nonnegative().optional(),
      weight: z.number().nonnegative().optional(),
      assert: z.array(assertion).min(1).optional(),
      transform: oneOrMany(z.string().min(1)).optional(),
      config: z.record(z.string(), z.unknown()).optional(),
      metric: text.optional(),
    })
    .superRefine((written, context) => {
      for (const [key, problem] of Object.entries(problemsOf(written))) {
        if (problem)
          context.addIssue({ code: 'custom', path: [key], message: `\`${written.type}\` ${problem}.` });
      }
    }),
);

function problemsOf({
  type,
  value,
  threshold,
  assert,
  transform,
}: Assertion): Record<string, string | undefined> {
  const spec = specOf(type);
  if (!spec) return {};
  const isSet = type === 'assert-set';
  const [script] = [value, transform]
    .flat()
    .flatMap((each) => (namesFile(each) && /\.(?:py|rb|[cm]?[jt]s)(?=(?::\w+)?$)/.exec(each)) || []);
  const isRunnable =
    script === undefined || (script.endsWith('js') && (type.endsWith('javascript') || transform));
  return {
    value: isRunnable ? spec.value(value) : `can't run a \`${script}\` file`,
    threshold: thresholdProblem(spec, threshold),
    assert: isSet === (assert !== undefined) ? undefined : isSet ? 'needs `assert`' : 'takes no `assert`',
    transform:
      transform && (isSet || spec.judge ? 'takes no `transform`' : transform.map(code).find(Boolean)),
  };
}

export function lacksType(type: string): boolean {
  return LACKING.test(type);
}

export function takesMap(type: string): boolean {
  return [schema, wordCount].some((rule) => rule === specOf(type)?.value);
}

export function takesThreshold(type: string): boolean {
  return specOf(type)?.threshold !== undefined;
}

export function readsFileLater(type: string): boolean {
  return specOf(type)?.file === true;
}

/** An assertion itself or, for a set, its members at any depth. */
export function membersOf(written: Assertion): Assertion[] {
  return written.assert?.flatMap(membersOf) ?? [written];
}

export function runsCode(written: Assertion): boolean {
  return membersOf(written).some(({ type, transform }) => type.endsWith('javascript') || transform);
}

/** The kind of model that an assertion needs, if it needs one. */
export function judgeKindOf({ type }: Assertion): AssertionSpec['judge'] {
  return specOf(type)?.judge;
}

export function needsJudge(candidate: Assertion): boolean {
  return membersOf(candidate).some(judgeKindOf);
}

/** Makes a `file://` value relative to the working folder, so that a scenario's version is the same in any checkout. */
export function resolveFiles(written: Assertion, folder: string, relativeTo = '.'): Assertion {
  const { type, value, assert, transform } = written;
  const resolve = (each: string): string =>
    namesFile(each)
      ? FILE +
        path.relative(relativeTo, path.resolve(folder, each.slice(FILE.length))).replaceAll(path.sep, '/')
      : each;
  return {
    ...written,
    ...(readsFileLater(type) && typeof value === 'string' && { value: resolve(value) }),
    ...(assert && { assert: assert.map((member) => resolveFiles(member, folder, relativeTo)) }),
    ...(transform && { transform: transform.map(resolve) }),
  };
}

function specOf(type: string): AssertionSpec | undefined {
  return ownValue<AssertionSpec>(SPECS, type.replace(/^not-/, ''));
}

export function namesFile(value: unknown): value is `file://${string}` {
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
