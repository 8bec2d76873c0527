import { firstLineOf } from '../../base/errors.js';
import { seconds } from '../../base/text.js';
import { within } from '../../base/waiting.js';
import type { NamedCheck, Rules, Scenario } from '../../suite/schema/suite.js';
import type { Trace } from '../../trace/events.js';
import { readAgainst } from '../environment/incomplete.js';
import type { Check } from '../findings.js';
import type { Timeline } from '../timeline.js';
import { activityOf } from './activity.js';
import type { CheckFailure, CustomCheck } from '../../record/custom-check.js';

const TIME_LIMIT_MS = 10_000;

/** What each custom check found, or why it gave no result. */
export type CustomResults = Map<
  NamedCheck,
  { layer: CustomCheck['layer']; failures: CheckFailure[] } | { error: string }
>;

/** Runs the checks that a program added, once each, in order. */
export async function runCustomChecks(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
): Promise<CustomResults> {
  const results: CustomResults = new Map();
  const checks = (rules.checks ?? []).filter((check): check is CustomCheck => 'examine' in check);
  const timeline = checks.length > 0 ? readAgainst(trace, scenario, rules).timeline : undefined;
  if (!timeline || timeline.fault) return results;
  for (const check of checks) {
    const limitMs = check.timeout ?? TIME_LIMIT_MS;
    try {
      const failures = await within(limitMs, failuresOf(check, timeline));
      if (!failures) throw new Error(`it did not finish in ${seconds(limitMs)}`);
      results.set(check, { layer: check.layer, failures });
    } catch (error) {
      results.set(check, { error: firstLineOf(error) });
    }
  }
  return results;
}

async function failuresOf(check: CustomCheck, timeline: Timeline): Promise<CheckFailure[]> {
  const returned = await check.examine(structuredClone({ ...activityOf(timeline), trace: timeline.trace }));
  return [returned ?? []].flat().map((each) => {
    const failure = typeof each === 'string' ? { message: each } : each;
    if (typeof failure.message !== 'string' || !Array.isArray(failure.evidence ?? []))
      throw new TypeError('it must return a message, or nothing');
    return failure;
  });
}

export const checkCustomResults =
  (results: CustomResults): Check =>
  ({ rules, steps, trace, fault }, log) => {
    const last = steps.findLast(({ start }) => start.phase === 'scenario');
    if (!last || fault) return;
    for (const check of rules.checks ?? []) {
      const [{ name }, result] = [check, results.get(check)];
      if (!result) log.skip(name, `The check \`${name}\` is a program's own, and is not stored with a run.`);
      else if ('error' in result) {
        const message = `The check \`${name}\` failed: ${result.error}`;
        log.fail({
          check: 'environment.check',
          step: last,
          message,
          evidence: [],
          nextFix: 'Mend that check.',
        });
      } else {
        for (const failure of result.failures) {
          const { message, evidence: ids = [], nextFix = `See the check \`${name}\`.` } = failure;
          const step = steps.findLast(({ start }) => start.id <= (ids[0] ?? 0)) ?? last;
          const evidence = ids.map((id) => trace.events[id - 1]);
          log.fail({ check: name, layer: result.layer, step, message, nextFix, evidence });
        }
      }
    }
  };
