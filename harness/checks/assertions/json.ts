import path from 'node:path';
import { firstLineOf } from '../../base/errors.js';
import { shortest } from '../../base/group.js';
import { isList, isObject, parseJson, type JsonObject } from '../../base/json.js';
import { Source } from '../../suite/load/source.js';
import { isFromPromptfoo } from '../timeline.js';
import { schemaProblems } from '../calls/input-schema.js';
import { jsonIn } from './embedded-json.js';
import type { AssertionResult, Handler } from './handler.js';
import { fileOf, type ResolvedAssertion } from './resolved.js';

export const isJson: Handler = (assertion, answer) => {
  const value = parseJson(answer);
  return anyFits(assertion, 'be', value === undefined ? [] : [value]);
};

export const containsJson: Handler = (assertion, answer, { timeline }) => {
  const values = jsonIn(answer).filter((value) => assertion.value !== undefined || !isMarkup(value));
  return anyFits(
    assertion,
    'contain',
    isFromPromptfoo(timeline) ? values.flat(Infinity).filter(isObject) : values,
  );
};

/** A footnote's `[1]` and a checkbox's `[ ]` are valid JSON, but are not meant as JSON. */
function isMarkup(value: unknown): boolean {
  return isList(value) && value.length <= 1 && value.every((item) => typeof item === 'number');
}

function anyFits(assertion: ResolvedAssertion, verb: string, values: unknown[]): AssertionResult {
  if (assertion.value === undefined) return { holds: values.length > 0, should: `${verb} JSON` };
  const schema = schemaOf(assertion);
  if (typeof schema === 'string') return unusable(schema);
  const problems: string[][] = [];
  // With nothing to validate, a schema that doesn't compile must still not pass under `not-`.
  for (const value of values.length > 0 ? values : [null]) {
    const result = schemaProblems(schema, 'answer', value);
    if ('unusable' in result) return unusable(result.unusable);
    if (values.length > 0) problems.push(result.problems);
  }
  const fewest = shortest(problems);
  return {
    holds: fewest?.length === 0,
    should: `${verb} JSON that fits the schema`,
    seen: fewest?.slice(0, 3).join('; ') || undefined,
  };
}

function schemaOf(assertion: ResolvedAssertion): JsonObject | string {
  if (isObject(assertion.value)) return assertion.value;
  const file = fileOf(assertion) ?? '';
  try {
    const schema = new Source(path.resolve(file)).value;
    return isObject(schema) ? schema : `${file} holds no JSON object`;
  } catch (error) {
    return firstLineOf(error);
  }
}

function unusable(reason: string): AssertionResult {
  return { error: `its schema can't be used: ${reason}`, fix: "Mend the assertion's JSON Schema." };
}
