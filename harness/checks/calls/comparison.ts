import { shortest } from '../../base/group.js';
import { isObject, ownValue, type JsonObject } from '../../base/json.js';
import {
  isConstraint,
  isLeftOut,
  matches,
  mismatches,
  type Mismatch,
} from '../../suite/patterns/value-pattern.js';
import type { ExpectedCall } from '../../suite/schema/expect.js';
import { evalsResultsOf, payloadsOf, replyOf } from '../../trace/outcome.js';
import { REDACTED } from '../../trace/secrets.js';
import type { CallView } from '../timeline.js';

/** An expected `result` with one of these keys can describe a failure. Any other expects the call to succeed. */
const OUTCOME_KEY =
  /^(?:ok|success|is_?error|errors?|(?:error_?)?code|status|state|reason|message|content|retryable)$/i;

/** How a call's input differs from the expected arguments, whose templates are already filled. */
export function argumentMismatches({ args = {}, exact }: ExpectedCall, call: CallView): Mismatch[] {
  const given = isObject(call.event.input) ? call.event.input : {};
  const differing = knownMismatches(args, given, call).filter(
    ({ expected, actual }) => !(isLeftOut(expected) && isLeftOut(actual)),
  );
  const blank = Object.entries(args).flatMap(([path, expected]) => {
    const actual = ownValue(given, path);
    return isObject(expected) && '$any' in expected && actual !== undefined && isLeftOut(actual)
      ? { path, expected, actual }
      : [];
  });
  return [...differing, ...blank, ...(exact ? inventedIn(given, args, '') : [])];
}

function inventedIn(given: JsonObject, args: JsonObject, prefix: string): Mismatch[] {
  return Object.entries(given).flatMap(([key, actual]) => {
    const [expected, path] = [ownValue(args, key), prefix + key];
    if (expected === undefined) return isLeftOut(actual) ? [] : { path, expected: { $absent: true }, actual };
    return isObject(actual) && isObject(expected) && !isConstraint(expected)
      ? inventedIn(actual, expected, `${path}.`)
      : [];
  });
}

/** How a call's result differs from a pattern. Of several payloads, the closest one counts. */
export function resultMismatches(pattern: unknown, call: CallView): Mismatch[] {
  const { result, later } = call;
  if (pattern === undefined || !result) return [];
  if (evalsResultsOf(result).some((spelling) => matches(pattern, spelling))) return [];
  const payloads = [later, result].flatMap((outcome) =>
    outcome ? payloadsOf(replyOf(outcome)).toReversed() : [],
  );
  return shortest(payloads.map((payload) => knownMismatches(pattern, payload, call))) ?? [];
}

/** Whether the expected `result` describes the failure that the call ended in. */
export function expectsFailure(pattern: unknown, call: CallView): boolean {
  const specific = isConstraint(pattern)
    ? !('$any' in pattern || '$type' in pattern || '$absent' in pattern)
    : isObject(pattern) && Object.keys(pattern).some((key) => OUTCOME_KEY.test(key));
  return (specific || typeof pattern === 'string') && resultMismatches(pattern, call).length === 0;
}

export function isRedacted(value: unknown): boolean {
  return typeof value === 'string' && value.includes(REDACTED);
}

/** The mismatches, without those of redacted values, which may have matched before they were redacted. */
export function knownMismatches(
  pattern: unknown,
  value: unknown,
  { redacted }: Pick<CallView, 'redacted'>,
): Mismatch[] {
  return mismatches(pattern, value).filter(
    ({ expected, actual }) =>
      !(redacted && actual !== undefined && (isRedacted(expected) || isRedacted(actual))),
  );
}
