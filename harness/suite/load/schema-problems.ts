import type * as z from 'zod';
import { distinct } from '../../base/group.js';
import { isList, isObject } from '../../base/json.js';
import { nearest, quoteAll, suggest } from '../../base/text.js';
import { lacksType } from '../schema/assertion.js';

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  message: string;
}

type Issue = z.core.$ZodIssue;

/** The higher the weights of a union's branch, the less likely the writer meant that branch. */
interface WeightedProblem extends Problem {
  weight: number;
  isMissing?: boolean;
  /** The kinds of value that would be right here, if the kind is the problem. */
  wanted?: string[];
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys',
  record: 'a map of keys',
};

/** Parses a value, or says in plain words what is wrong with it. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown): { data: T } | { problems: Problem[] } {
  // Only the raw issue has its schema, so the known keys are passed on as its message.
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys' ? Object.keys((issue.inst as z.ZodObject).shape).join(' ') : undefined;
  const result = schema.safeParse(value, { error, reportInput: true });
  return result.success ? { data: result.data } : { problems: explainAll(result.error.issues, []) };
}

function explainAll(issues: Issue[], base: Path): WeightedProblem[] {
  // A mistyped key also leaves the right one missing, which is the same mistake.
  const meant = new Set(
    issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => JSON.stringify([...issue.path, nearest(key, issue.message.split(' '))]))
        : [],
    ),
  );
  const mistyped = issues.flatMap(({ code, path }) =>
    code === 'unrecognized_keys' ? JSON.stringify(path) : [],
  );
  return issues
    .filter(({ code, path }) => code !== 'custom' || !mistyped.includes(JSON.stringify(path)))
    .filter((issue) => issue.input !== undefined || !meant.has(JSON.stringify(issue.path)))
    .flatMap((issue) => explain(issue, [...base, ...issue.path]));
}

function explain(issue: Issue, path: Path): WeightedProblem[] {
  const subject = subjectOf(path);
  if (issue.input === undefined && issue.code !== 'custom') {
    return [{ path, message: `${subject} is missing.`, weight: 20, isMissing: true }];
  }
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = issue.message.split(' ');
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: `Unknown key \`${key}\`. ${suggest(key, known)}`,
        weight: nearest(key, known) === undefined ? 10 : 4,
      }));
    }
    case 'invalid_union':
      return explainUnion(issue, path);
    case 'invalid_type':
      return [wrongKind(path, [KINDS[issue.expected] ?? issue.expected], issue.input)];
    case 'invalid_value': {
      const given = typeof issue.input === 'string' ? issue.input : kindOf(issue.input);
      const isLacking = path.at(-1) === 'type' && lacksType(given);
      if (isLacking)
        return [{ path, message: `Stopline lacks promptfoo's assertion \`${given}\`.`, weight: 1 }];
      const hint = suggest(given, issue.values.map(String));
      return [{ path, message: `${subject} can't be \`${given}\`. ${hint}`, weight: 1 }];
    }
    case 'too_small':
      return [{ path, message: `${subject} ${tooSmall(issue)}.`, weight: 1 }];
    case 'too_big':
      return [{ path, message: `${subject} can be at most ${issue.maximum}.`, weight: 1 }];
    case 'invalid_key':
      return [{ path, message: `${subject} is no valid name here.`, weight: 1 }];
    default:
      return [{ path, message: issue.message, weight: 1 }];
  }
}

/** The problems of the branch that the writer most likely meant. */
function explainUnion(issue: z.core.$ZodIssueInvalidUnion, path: Path): WeightedProblem[] {
  const branches = issue.errors.map((issues) => explainAll(issues, path));
  const wrongHere = (problem: WeightedProblem): boolean =>
    problem.wanted !== undefined && problem.path.length === path.length;
  const fitting = branches.filter((problems) => !problems.some(wrongHere));
  // What is wrong deep inside a branch says little about whether it is the right one.
  const weightOf = (problems: WeightedProblem[]): number =>
    problems.reduce(
      (sum, problem) => sum + (problem.path.length > path.length + 1 ? 0.01 : problem.weight),
      0,
    );
  const [best] = fitting.toSorted((a, b) => weightOf(a) - weightOf(b));
  if (!best) {
    const kinds = branches.flat().flatMap((problem) => problem.wanted ?? []);
    return [wrongKind(path, distinct(kinds), issue.input)];
  }
  const missing = (problems: WeightedProblem[]): string[] =>
    problems.flatMap((problem) =>
      problem.isMissing && problem.path.length === path.length + 1 ? [String(problem.path.at(-1))] : [],
    );
  if (fitting.length < 2 || missing(best).length === 0) return best;
  const keys = distinct(fitting.flatMap((problems) => missing(problems).slice(0, 1)));
  return [{ path, message: `${subjectOf(path)} needs one of the keys ${quoteAll(keys)}.`, weight: 1 }];
}

function wrongKind(path: Path, wanted: string[], input: unknown): WeightedProblem {
  const template = isObject(input) && Object.keys(input).some((key) => key.startsWith('{'));
  const hint = template ? ' Text that starts with `{{` needs quotes around it.' : '';
  const message = `${subjectOf(path)} must be ${wanted.join(' or ')}, not ${kindOf(input)}.${hint}`;
  return { path, message, weight: 1, wanted };
}

function tooSmall(issue: z.core.$ZodIssueTooSmall): string {
  if (issue.origin === 'string' || (issue.origin === 'array' && issue.minimum === 1)) return "can't be empty";
  if (issue.origin === 'array') return `needs at least ${issue.minimum} entries`;
  return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
}

function subjectOf(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return 'A suite';
  return typeof last === 'number'
    ? `Entry ${last + 1} of ${subjectOf(path.slice(0, -1))}`
    : `\`${String(last)}\``;
}

function kindOf(value: unknown): string {
  if (value === null) return 'empty';
  return KINDS[isList(value) ? 'array' : typeof value] ?? typeof value;
}
