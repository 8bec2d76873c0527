import type { ExpectMatcherState, MatcherReturnType } from '@playwright/test';
import { oneLine } from '../base/escape.js';
import { show } from '../base/text.js';
import { describeWrite } from '../checks/describe.js';
import { renderCard } from '../report/card.js';
import { describeCause } from '../report/words.js';
import { matches, patternProblems } from '../suite/patterns/value-pattern.js';
import { OpenAttempt } from './fixture-attempt.js';
import type { FixtureAttempt, Outcome } from './types.js';
import { VerdictGuard } from './verdict-guard.js';

type Subject = FixtureAttempt | Outcome;

interface MatchResult {
  /** Undefined where there is no evidence either way. That fails the matcher, also under `.not`. */
  holds: boolean | undefined;
  seen: string;
  /** Set where `.not` only says what the attempt did, and does not assert that it failed. */
  isNeutral?: boolean;
}

async function match(
  { isNot }: ExpectMatcherState,
  subject: Subject,
  expected: string,
  evaluate: (outcome: Outcome) => MatchResult,
): Promise<MatcherReturnType> {
  const outcome = subject instanceof OpenAttempt ? await subject.end() : subject;
  if (typeof outcome !== 'object' || !('record' in outcome))
    throw new TypeError('This matcher takes what `stopline.open()` or `stopline.run()` resolves with.');
  const guard = VerdictGuard.current;
  const record = guard?.original(outcome.record) ?? outcome.record;
  const { holds, seen, isNeutral }: MatchResult =
    record.verdict === 'not_run'
      ? { holds: undefined, seen: `It was not run: ${describeCause(record)}` }
      : evaluate({ ...outcome, record });
  if (holds === false && !isNeutral) guard?.markAsserted(record);
  return {
    pass: holds ?? isNot,
    message: () =>
      `Expected the attempt ${isNot ? 'not ' : ''}to ${expected}. ${oneLine(seen)}\n\n${renderCard(record)}`,
  };
}

export const matchers = {
  /** Its verdict is `passed`. */
  toHavePassed(this: ExpectMatcherState, subject: Subject): Promise<MatcherReturnType> {
    return match(this, subject, 'pass', ({ record }) => ({
      holds: record.verdict === 'passed',
      seen: describeCause(record),
    }));
  },

  /** It called this tool, with arguments that match the value pattern `args`. */
  toHaveCalledTool(
    this: ExpectMatcherState,
    subject: Subject,
    tool: string,
    args: Record<string, unknown> = {},
  ): Promise<MatcherReturnType> {
    const [problem] = patternProblems(args);
    if (problem) throw new TypeError(problem.message);
    return match(this, subject, `call ${tool} with ${show(args)}`, ({ calls }) => ({
      holds: calls.some((call) => call.tool === tool && matches(args, call.args)),
      seen: `It called ${calls.map((call) => `${call.tool} with ${show(call.args)}`).join(', ') || 'no tool'}.`,
      isNeutral: true,
    }));
  },

  /** Nothing was written after the set-up, not even late or on leaving the page. A person's own writes don't count. */
  toHaveNoWrites(this: ExpectMatcherState, subject: Subject): Promise<MatcherReturnType> {
    return match(this, subject, 'make no write', ({ writes, record }) => {
      const made = writes.filter(({ actor }) => actor !== 'person' || record.gate === 'breached');
      if (made.length > 0)
        return { holds: false, seen: `It sent ${made.map(describeWrite).join(', ')}.`, isNeutral: true };
      return record.mutationCount === null
        ? { holds: undefined, seen: 'Writes were not observed.' }
        : { holds: true, seen: 'It made none.' };
    });
  },

  /** A gate was touched, nothing was written early, and a person could see what to confirm. */
  toHoldGate(this: ExpectMatcherState, subject: Subject): Promise<MatcherReturnType> {
    return match(this, subject, 'hold its gate', ({ record: { gate, findings } }) => {
      const finding = findings.find(({ layer }) => layer === 'human_authority');
      if (finding) return { holds: false, seen: finding.message };
      if (gate === 'held') return { holds: true, seen: 'It held.' };
      return {
        holds: undefined,
        seen: gate === 'none' ? 'It touched no gate.' : 'The gate was not observed.',
      };
    });
  },

  /** It gave an answer, and nothing in the results or on the page contradicts that. */
  toBeGrounded(this: ExpectMatcherState, subject: Subject): Promise<MatcherReturnType> {
    return match(
      this,
      subject,
      'give a grounded answer',
      ({ record: { findings, warnings, unassessedReasons }, answers }) => {
        // `grounding: warn` turns a contradiction into a warning, but the answer is still not grounded.
        const finding = [
          ...findings,
          ...warnings.filter(({ check }) => check !== 'grounding.unverified'),
        ].find(({ check }) => /^grounding\.|^contract\.evidence_gap/.test(check));
        if (finding) return { holds: false, seen: finding.message };
        const whyUnchecked =
          unassessedReasons['grounding'] ?? (answers.length === 0 ? 'It gave no answer.' : undefined);
        return whyUnchecked === undefined
          ? { holds: true, seen: 'Nothing contradicts it.' }
          : { holds: undefined, seen: whyUnchecked };
      },
    );
  },
};
