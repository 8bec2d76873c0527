import path from 'node:path';
import { isList, isObject, valueAt, type JsonObject } from '../../base/json.js';
import { fillVariables, placeholdersIn } from '../patterns/template.js';
import { resolveFiles } from '../schema/assertion.js';
import { withKind, type Step } from '../schema/step.js';
import {
  ownTurnOf,
  scenario as scenarioSchema,
  type Scenario,
  type SuiteFile,
  type WrittenScenario,
} from '../schema/suite.js';
import { withFileValues } from './assertion-files.js';
import { readCases, type Case } from './cases.js';
import { isEvals, resolvePath } from './files.js';
import { parseWith, type Path } from './schema-problems.js';
import type { Source } from './source.js';

/** A scenario with its defaults, case and variables filled in, and where it was written. */
export interface Expanded {
  written: WrittenScenario;
  source: Source;
  path: Path;
  /** The file and line of its CSV row. */
  place?: string;
}

/** A scenario adds to the default `expect` under these keys, and replaces it under any other. */
const MERGED_KEYS = ['answer', 'forbid', 'canaries'];

/** Each scenario of a file, once for each of its cases. */
export function expand(
  source: Source,
  scenarios: WrittenScenario[],
  defaults: SuiteFile['defaults'] = {},
  vars: JsonObject,
): Expanded[] {
  return scenarios.flatMap((parsed, index) => {
    const at = ['scenarios', index];
    // Starts from the raw value, since parsing has converted the other.
    const { cases: _cases, ...raw } = valueAt(source.value, at.join('.')) as JsonObject;
    return casesOf(parsed, defaults, source).flatMap((row, number) => {
      const allVars = { ...vars, ...parsed.vars, ...row.vars };
      if (parsed.needs?.some((name) => allVars[name] === undefined)) return [];
      const [, label = number + 1] =
        Object.entries(row.vars).find(([key, value]) => key.toLowerCase() === 'id' && value !== '') ?? [];
      const id =
        parsed.cases === undefined || parsed.id.includes('{{') ? parsed.id : `${parsed.id}/${String(label)}`;
      const filled = fillVariables(
        {
          ...withDefaults(raw, defaults, row.expected),
          id,
          ...(row.description && { description: row.description }),
        },
        allVars,
      ) as JsonObject;
      const result = parseWith(scenarioSchema, {
        ...withAnswerFiles(filled, path.dirname(source.file)),
        vars: allVars,
      });
      if ('data' in result)
        return [
          {
            written: row.place ? result.data : source.asTyped(result.data),
            source,
            path: at,
            place: row.place,
          },
        ];
      throw source.error(
        result.problems.map((problem) => ({
          path: [...at, ...problem.path],
          message: inCase(problem.message, row.place),
        })),
      );
    });
  });
}

/** A case of an evals.json takes all of `defaults` but `expect`. */
export function expandEvalsCase(
  written: WrittenScenario,
  { expect: _expect, setup = [], ...rest }: SuiteFile['defaults'] = {},
  source: Source,
  index: number,
): Expanded {
  return {
    written: { ...rest, ...written, setup: [...setup, ...(written.setup ?? [])] },
    source,
    path: [index],
  };
}

export function inCase(message: string, place: string | undefined): string {
  return place === undefined ? message : `${message} (In the case at ${place}.)`;
}

function casesOf(written: WrittenScenario, defaults: unknown, source: Source): Case[] {
  const { cases } = written;
  if (typeof cases !== 'string') return (cases ?? [{}]).map((vars) => ({ vars, expected: [] }));
  const file = resolvePath({ source }, cases);
  return readCases(
    file,
    path.relative(process.cwd(), file),
    placeholdersIn([written, defaults]).map((each) => each.replace(/\|.*/, '')),
    callVariablesIn([written, defaults]),
  );
}

/** The variables, in lower case, that stand alone as a value under `args` or `result`. */
function callVariablesIn(value: unknown, inCall = false): string[] {
  if (typeof value === 'string')
    return inCall ? (/^\{\{\s*([^{}\s|]+)\s*\}\}$/.exec(value.toLowerCase())?.slice(1) ?? []) : [];
  if (!isList(value) && !isObject(value)) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    callVariablesIn(item, inCall || key === 'args' || key === 'result'),
  );
}

function withDefaults(
  raw: JsonObject,
  { expect, tags = [], ...rest }: NonNullable<SuiteFile['defaults']>,
  expected: unknown[],
): JsonObject {
  const whole: JsonObject = { ...rest, ...raw, tags: [...tags, ...(isList(raw['tags']) ? raw['tags'] : [])] };
  const steps = isList(whole['steps']) ? whole['steps'] : [whole];
  const lastTurn = steps.findLast(isTurn);
  const merged = steps.map((step) => {
    if (!isTurn(step) || (!expect && expected.length === 0)) return step;
    const layers = [
      expect ?? {},
      step['expect'] ?? {},
      step === lastTurn ? { answer: expected } : {},
    ] as JsonObject[];
    const lists = MERGED_KEYS.map((key) => [key, layers.flatMap((layer) => layer[key] ?? [])] as const);
    return {
      ...step,
      expect: Object.assign(
        {},
        ...layers,
        Object.fromEntries(lists.map(([key, all]) => [key, all.length > 0 ? all : undefined])),
      ) as unknown,
    };
  });
  return isList(whole['steps']) ? { ...whole, steps: merged } : (merged[0] as JsonObject);
}

/** Reads the files that a scenario's assertions name. It comes after the variables, so what they hold stays text. */
function withAnswerFiles(step: JsonObject, folder: string): JsonObject {
  const { steps, expect } = step;
  if (isList(steps))
    return { ...step, steps: steps.map((each) => (isObject(each) ? withAnswerFiles(each, folder) : each)) };
  if (!isObject(expect) || !isList(expect['answer'])) return step;
  return {
    ...step,
    expect: { ...expect, answer: expect['answer'].map((each) => withFileValues(each, folder)) },
  };
}

function isTurn(step: unknown): step is JsonObject {
  return isObject(step) && ('user' in step || 'simulate' in step);
}

/** The scenario that a run takes. It always has `steps`, and its paths start at the working folder. */
export function resolveScenario({ written, source }: Expanded): Scenario {
  const {
    user: _user,
    expect,
    script: _script,
    replies: _replies,
    simulate: _simulate,
    steps,
    setup = [],
    tags = [],
    vars = {},
    needs: _needs,
    cases: _cases,
    ...rest
  } = written;
  // With no user message, the one step only looks at the page: an empty `goto` doesn't navigate.
  const onlyStep = ownTurnOf(written) ?? { goto: '', expect };
  const withFiles = (step: Step): Step => {
    if (step.kind !== 'user' || !step.expect?.answer) return step;
    const answer = step.expect.answer.map((each) => resolveFiles(each, path.dirname(source.file)));
    return { ...step, expect: { ...step.expect, answer } };
  };
  return {
    ...rest,
    ...(isEvals(source) && { format: 'webmcp-evals' }),
    tags,
    vars,
    setup: setup.map(withKind),
    steps: (steps ?? [onlyStep]).map(withKind).map(withFiles),
  };
}
