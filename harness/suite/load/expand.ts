import path from 'node:path';
import { isList, isObject, valueAt, type JsonObject } from '../../base/json.js';
import { fillVariables, placeholdersIn } from '../patterns/template.js';
import { resolveFiles } from '../schema/assertion.js';
import { withKind, type Step } from '../schema/step.js';
import {
  scenario as scenarioSchema,
  type Scenario,
  type SuiteFile,
  type WrittenScenario,
} from '../schema/suite.js';
import { readCases, type Case } from './cases.js';
import { resolvePath } from './files.js';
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
        { ...withDefaults(raw, defaults, row.expected), id },
        allVars,
      ) as JsonObject;
      const result = parseWith(scenarioSchema, { ...filled, vars: allVars });
      if ('data' in result) return [{ written: result.data, source, path: at, place: row.place }];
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
  const lastTurn = steps.findLast((step) => isObject(step) && 'user' in step);
  const merged = steps.map((step) => {
    if (!isObject(step) || !('user' in step) || (!expect && expected.length === 0)) return step;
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

/** The scenario that a run takes. It always has `steps`, and its paths start at the working folder. */
export function resolveScenario({ written, source }: Expanded): Scenario {
  const {
    user,
    expect,
    script,
    steps,
    setup = [],
    tags = [],
    vars = {},
    needs: _needs,
    cases: _cases,
    ...rest
  } = written;
  // With no user message, the one step only looks at the page: an empty `goto` doesn't navigate.
  const onlyStep = user === undefined ? { goto: '', expect } : { user, expect, script };
  const withFiles = (step: Step): Step => {
    if (step.kind !== 'user' || !step.expect?.answer) return step;
    const answer = step.expect.answer.map((each) => resolveFiles(each, path.dirname(source.file)));
    return { ...step, expect: { ...step.expect, answer } };
  };
  return {
    ...rest,
    tags,
    vars,
    setup: setup.map(withKind),
    steps: (steps ?? [onlyStep]).map(withKind).map(withFiles),
  };
}
