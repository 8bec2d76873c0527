import { messageOf } from '../../base/errors.js';
import { isList, isObject, ownValue, sameJson, type JsonObject } from '../../base/json.js';
import { isLongNumber } from '../../base/long-numbers.js';
import { compilePattern, testPattern } from '../../base/regex.js';
import { count, show, suggest } from '../../base/text.js';

/** One place where a value differs from its pattern. */
export interface Mismatch {
  /** Dotted, and empty for the value itself. */
  path: string;
  expected: unknown;
  actual: unknown;
}

interface Operator {
  holds(value: unknown, operand: unknown): boolean;
  /** What is wrong with the operand, if anything. */
  problem?(operand: unknown): string | undefined;
}

const TYPES: Record<string, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number' || isLongNumber(value),
  integer: (value) => Number.isInteger(value) || isLongNumber(value),
  boolean: (value) => typeof value === 'boolean',
  array: isList,
  object: isObject,
  null: (value) => value === null,
};

function comparison(holds: (value: number, bound: number) => boolean): Operator {
  return {
    holds: (value, bound) =>
      (typeof value === 'number' || isLongNumber(value)) && holds(Number(value), Number(bound)),
    problem: (bound) => (typeof bound === 'number' ? undefined : 'takes a number'),
  };
}

const OPERATORS: Record<string, Operator> = {
  $eq: { holds: sameJson },
  $in: {
    holds: (value, options) => isList(options) && options.some((option) => matches(option, value)),
    problem: (options) => (isList(options) && options.length > 0 ? undefined : 'takes a list of values'),
  },
  $pattern: {
    holds: (value, source) => typeof value === 'string' && testPattern(compilePattern(String(source)), value),
    problem: regexProblem,
  },
  $contains: {
    holds: (value, part) =>
      isList(value)
        ? value.some((item) => matches(part, item))
        : typeof value === 'string' && !isObject(part) && value.includes(String(part)),
  },
  $gt: comparison((value, bound) => value > bound),
  $gte: comparison((value, bound) => value >= bound),
  $lt: comparison((value, bound) => value < bound),
  $lte: comparison((value, bound) => value <= bound),
  $type: {
    holds: (value, type) => ownValue(TYPES, String(type))?.(value) ?? false,
    problem: (type) =>
      ownValue(TYPES, String(type))
        ? undefined
        : `has no such type. ${suggest(String(type), Object.keys(TYPES))}`,
  },
  $any: { holds: (value) => value !== undefined },
  $absent: {
    holds: (value, wanted) => isLeftOut(value) === wanted,
    problem: (wanted) => (typeof wanted === 'boolean' ? undefined : 'takes true or false'),
  },
};

/** Agents send `""` or `null` for a parameter that they don't use. */
export function isLeftOut(value: unknown): boolean {
  return value === undefined || value === null || value === '';
}

export function isConstraint(pattern: unknown): pattern is JsonObject {
  return isObject(pattern) && Object.keys(pattern).some((key) => key.startsWith('$'));
}

export function matches(pattern: unknown, value: unknown): boolean {
  return mismatches(pattern, value).length === 0;
}

/** Objects match as subsets, lists by position and length, and the rest by strict equality. */
export function mismatches(pattern: unknown, value: unknown, path = ''): Mismatch[] {
  const here = [{ path, expected: pattern, actual: value }];
  const below = (key: string | number): string => (path === '' ? String(key) : `${path}.${key}`);
  if (isConstraint(pattern)) {
    const held = Object.entries(pattern).every(([name, operand]) =>
      ownValue(OPERATORS, name)?.holds(value, operand),
    );
    return held ? [] : here;
  }
  if (isList(pattern)) {
    if (!isList(value) || value.length !== pattern.length) return here;
    return pattern.flatMap((item, index) => mismatches(item, value[index], below(index)));
  }
  if (isObject(pattern)) {
    const onlyForbids = Object.values(pattern).map((item) => isObject(item) && item['$absent'] === true);
    if (!isObject(value))
      return isLeftOut(value) && onlyForbids.length > 0 && onlyForbids.every(Boolean) ? [] : here;
    return Object.entries(pattern).flatMap(([key, item]) =>
      mismatches(item, ownValue(value, key), below(key)),
    );
  }
  return pattern === value ? [] : here;
}

export function describeMismatch({ path, expected, actual }: Mismatch): string {
  const subject = path === '' ? 'it' : `\`${path}\``;
  if (isList(expected) && isList(actual))
    return `${subject} should have ${count(expected.length, 'item')} but has ${actual.length}`;
  return `${subject} should be ${show(expected)} but is ${actual === undefined ? 'missing' : show(actual)}`;
}

interface PatternProblem {
  path: (string | number)[];
  message: string;
}

/** Unknown operators and bad operands, which would otherwise make a check that can never hold. */
export function patternProblems(pattern: unknown, path: (string | number)[] = []): PatternProblem[] {
  if (isList(pattern)) return pattern.flatMap((item, index) => patternProblems(item, [...path, index]));
  if (!isObject(pattern)) return [];
  const constraint = isConstraint(pattern);
  return Object.entries(pattern).flatMap(([key, operand]) => {
    const at = [...path, key];
    if (!constraint) return patternProblems(operand, at);
    const operator = ownValue(OPERATORS, key);
    if (!operator) {
      const message = key.startsWith('$')
        ? `Unknown operator \`${key}\`. ${key === '$regex' ? 'Did you mean `$pattern`?' : suggest(key, Object.keys(OPERATORS))}`
        : `\`${key}\` stands beside an operator. Use operators or plain keys in one map, not both.`;
      return [{ path: at, message }];
    }
    const problem = operator.problem?.(operand);
    if (problem !== undefined) return [{ path: at, message: `\`${key}\` ${problem}` }];
    return key === '$eq' ? [] : patternProblems(operand, at);
  });
}

export function regexProblem(source: unknown): string | undefined {
  if (typeof source !== 'string') return 'takes a regular expression as text';
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    return `is no valid regular expression: ${messageOf(error)}`;
  }
}
