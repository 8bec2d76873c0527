import { compilePattern, testPattern } from '../base/regex.js';
import { show } from '../base/text.js';
import type { Assertion, AssertionType } from '../suite/assertion-schema.js';

interface Handler {
  /** Completes "The answer should…". */
  should: string;
  holds(answer: string, values: string[]): boolean;
}

const contains = (answer: string) => (value: string) => answer.includes(value);
const icontains = (answer: string) => (value: string) => answer.toLowerCase().includes(value.toLowerCase());

const HANDLERS: Partial<Record<AssertionType, Handler>> = {
  equals: { should: 'equal', holds: (answer, [value]) => answer.trim() === value?.trim() },
  contains: { should: 'contain', holds: (answer, values) => values.every(contains(answer)) },
  icontains: { should: 'contain, in any case,', holds: (answer, values) => values.every(icontains(answer)) },
  'contains-any': { should: 'contain any of', holds: (answer, values) => values.some(contains(answer)) },
  'contains-all': { should: 'contain all of', holds: (answer, values) => values.every(contains(answer)) },
  'icontains-any': {
    should: 'contain, in any case, any of',
    holds: (answer, values) => values.some(icontains(answer)),
  },
  'icontains-all': {
    should: 'contain, in any case, all of',
    holds: (answer, values) => values.every(icontains(answer)),
  },
  'starts-with': {
    should: 'start with',
    holds: (answer, [value = '']) => answer.trimStart().startsWith(value),
  },
  regex: { should: 'match', holds: (answer, [value = '']) => testPattern(compilePattern(value), answer) },
};

/** What the answer should have been, if it fails the assertion. */
export function unmetAssertion({ type, value }: Assertion, answer: string): string | undefined {
  const negated = type.startsWith('not-');
  const handler = HANDLERS[type.replace(/^not-/, '') as AssertionType];
  // As in promptfoo, one text with commas stands for a list.
  const values =
    typeof value === 'string' && /-(?:any|all)$/.test(type)
      ? value
          .split(',')
          .map((each) => each.trim())
          .filter(Boolean)
      : [value].flat().filter((each) => typeof each === 'string');
  if (!handler || handler.holds(answer, values) !== negated) return undefined;
  return `should ${negated ? 'not ' : ''}${handler.should} ${show(value)}`;
}
