import { expect as base } from '@playwright/test';
import { isList, isObject } from '../base/json.js';
import { VerdictGuard } from './verdict-guard.js';

type Call = (...args: unknown[]) => unknown;
type Matchers = Record<string, Call> & { not: Record<string, Call> };

/** Playwright's matchers for plain values. They are synchronous and have no side effect, so they can run twice. */
const VALUE_MATCHER =
  /^to(?:Be(?:Defined|Undefined|Null|Truthy|Falsy)?|(?:Strict)?Equal|Contain(?:Equal)?|Match(?:Object)?|HaveLength|HaveProperty)$/;

/** An `expect` that reports to the verdict guard. Unless the subject shows a failure, its matchers are Playwright's own. */
export function guarded<Expect extends object>(expect: Expect): Expect {
  return new Proxy(expect, {
    apply(target, _self, args: unknown[]) {
      const matchers = (target as Call)(...args) as Matchers;
      const guard = VerdictGuard.current;
      return guard?.showsFailure(args[0]) ? reporting(matchers, args[0], guard, false) : matchers;
    },
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      if (key === 'soft') return guarded(value as Call);
      if (key !== 'configure' && key !== 'extend') return value;
      return (...args: unknown[]) => guarded((value as Call).apply(target, args) as Call);
    },
  });
}

function reporting(matchers: object, subject: unknown, guard: VerdictGuard, isNot: boolean): object {
  return new Proxy(matchers, {
    get(target, name) {
      const value: unknown = Reflect.get(target, name);
      if (name === 'not') return reporting(value as object, subject, guard, !isNot);
      if (typeof name !== 'string' || !VALUE_MATCHER.test(name)) return value;
      // In `expect(['passed', 'failed']).toContain(verdict)` the list is what the test allows, and it allows a pass.
      if (name.startsWith('toContain') && isList(subject) && subject.some(isPassingValue)) return value;
      return function matcher(...args: unknown[]): void {
        try {
          (value as Call).apply(target, args);
        } catch (error) {
          // The error must point at the test's line, and not at this one.
          if (error instanceof Error) Error.captureStackTrace(error, matcher);
          throw error;
        }
        guard.noteAssertion(subject, (passed) => fails(passed, name, args, isNot));
      };
    },
  });
}

function isPassingValue(value: unknown): boolean {
  return value === 'passed' || value === 'held' || value === null;
}

/** Whether a matcher fails for a subject. It asserts the opposite, so that a report shows a green step when it does. */
function fails(subject: unknown, name: string, args: unknown[], isNot: boolean): boolean {
  const matchers = base(subject, 'A passed attempt would fail this assertion') as unknown as Matchers;
  try {
    (isNot ? matchers : matchers.not)[name]?.(...args);
    return true;
  } catch (error) {
    // With no result, the matcher refused the subject, as `toContain` refuses the message of a missing finding.
    return !isObject(error) || error['matcherResult'] === undefined;
  }
}
