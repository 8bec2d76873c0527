import { readFileSync } from 'node:fs';
import { firstLineOf } from '../../base/errors.js';
import { isList, isObject, parseJson, type JsonObject } from '../../base/json.js';
import { schemaProblems } from '../calls/input-schema.js';
import { jsonIn } from './embedded-json.js';
import type { AssertionResult, Handler } from './handler.js';
import { fileOf, type ResolvedAssertion } from './resolved.js';

export const isJson: Handler = (demand, answer) => {
  const value = parseJson(answer);
  return anyFits(demand, 'be', value === undefined ? [] : [value]);
};

export const containsJson: Handler = (demand, answer) => {
  const values = jsonIn(answer).filter((value) => demand.value !== undefined || !isMarkup(value));
  return anyFits(demand, 'contain', values);
};

/** A footnote's `[1]` and a check box's `[ ]` are valid JSON, but nobody means them so. */
function isMarkup(value: unknown): boolean {
  return isList(value) && value.length <= 1 && value.every((item) => typeof item === 'number');
}

function anyFits(demand: ResolvedAssertion, verb: string, values: unknown[]): AssertionResult {
  if (demand.value === undefined) return { holds: values.length > 0, should: `${verb} JSON` };
  const schema = schemaOf(demand);
  if (typeof schema === 'string') return unusable(schema);
  const complaints: string[][] = [];
  // With nothing to validate, a schema that doesn't compile must still not pass under `not-`.
  for (const value of values.length > 0 ? values : [null]) {
    const result = schemaProblems(schema, 'answer', value);
    if ('unusable' in result) return unusable(result.unusable);
    if (values.length > 0) complaints.push(result.problems);
  }
  const [fewest] = complaints.toSorted((a, b) => a.length - b.length);
  return {
    holds: fewest?.length === 0,
    should: `${verb} JSON that fits the schema`,
    seen: fewest?.slice(0, 3).join('; ') || undefined,
  };
}

function schemaOf(demand: ResolvedAssertion): JsonObject | string {
  if (isObject(demand.value)) return demand.value;
  const file = fileOf(demand) ?? '';
  try {
    const schema = parseJson(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
    return isObject(schema) ? schema : `${file} holds no JSON object`;
  } catch (error) {
    return firstLineOf(error);
  }
}

function unusable(reason: string): AssertionResult {
  return { obstacle: `its schema can't be used: ${reason}`, fix: "Mend the assertion's JSON Schema." };
}
