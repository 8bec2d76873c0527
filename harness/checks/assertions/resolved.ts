import { isObject } from '../../base/json.js';
import { splitList, type Assertion, type AssertionType } from '../../suite/schema/assertion.js';

/** An assertion with its `not-` set apart and its defaults filled in. */
export interface ResolvedAssertion {
  /** The name of its finding. */
  check: string;
  type: AssertionType;
  negated: boolean;
  value: Assertion['value'];
  /** The value as a list of texts, and the first of them. */
  texts: string[];
  text: string;
  threshold: number | undefined;
}

/** These are promptfoo's. */
const DEFAULT_THRESHOLDS: Partial<Record<AssertionType, number>> = {
  levenshtein: 5,
  'g-eval': 0.7,
  similar: 0.75,
};

export function resolveAssertion({ type: written, value, threshold }: Assertion): ResolvedAssertion {
  const type = written.replace(/^not-/, '') as AssertionType;
  const given = value === undefined || isObject(value) ? [] : [value].flat();
  const texts = typeof value === 'string' && /-(?:any|all)$/.test(type) ? (splitList(value) ?? []) : given;
  return {
    check: `answer.${written}`,
    type,
    negated: type !== written,
    value,
    texts,
    text: texts[0] ?? '',
    threshold: threshold ?? DEFAULT_THRESHOLDS[type],
  };
}

export function isMet({ negated }: Pick<ResolvedAssertion, 'negated'>, holds: boolean): boolean {
  return holds !== negated;
}

/** Puts `not` before words that complete "The answer should…", where the assertion is negated. */
export function wanted({ negated }: Pick<ResolvedAssertion, 'negated'>, should: string): string {
  return negated ? `not ${should}` : should;
}

/** The path in a `file://` value. */
export function fileOf({ text }: ResolvedAssertion): string | undefined {
  return /^file:\/\/(.*)$/s.exec(text)?.[1];
}
