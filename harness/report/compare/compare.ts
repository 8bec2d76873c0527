import { distinct, groupBy } from '../../base/group.js';
import type { AttemptRecord } from '../../record/record.js';
import type { Tool } from '../../trace/events.js';
import { scenarioKeyer, worstOf } from '../grid.js';
import { missingAttempts } from '../ship/gaps.js';
import { fisher } from '../statistics.js';
import { tally } from '../summary.js';
import { describeCause } from '../words.js';
import { catalogChanges } from './catalog-changes.js';
import type { Change, Comparison, Difference, Result } from './comparison.js';

/** Each kind of change, in the order that reports list them. */
export const CHANGES: Record<Change, string> = {
  broke: 'Broke',
  notRun: 'Not run',
  stillFailing: 'Still fails',
  notComparable: 'Not comparable, since the scenario changed',
  new: 'New',
  fixed: 'Fixed',
  stillPassing: 'Still passes',
};

const SIGNIFICANCE = 0.05;

/** Compares two releases, for each scenario, agent and system prompt. */
export function compare(
  before: AttemptRecord[],
  after: AttemptRecord[],
  tools: Map<string, Tool>,
): Comparison {
  const keyOf = scenarioKeyer(before, after);
  const [isEarlier, isLater] = [new Set(before), new Set(after)];
  const pairs = groupBy(distinct([...after, ...before]), (record) => [
    keyOf(record),
    record.agent,
    record.prompt,
    record.cwd,
    record.browser,
  ]);
  const sides = pairs.map((records) => {
    const is = ofVersion(records.filter((record) => isLater.has(record)));
    const was = ofVersion(
      records.filter((record) => isEarlier.has(record)),
      is[0]?.scenarioVersion,
    );
    return { was, is, difference: differenceOf(is[0] ?? records[0], was, is) };
  });
  const shared = sides.filter(({ was, is }) => [was, is].every((side) => side.some(reachedSite)));
  const groups = Object.keys(CHANGES).map((change) => [
    change,
    sides
      .map(({ difference }) => difference)
      .filter((each) => each.change === change)
      .toSorted((a, b) => Number(isBreached(b)) - Number(isBreached(a))),
  ]);
  const named = (records: AttemptRecord[]): Comparison['before'] => ({
    release: records[0]?.release ?? '',
    revisions: distinct(records.map(({ revision }) => revision)),
  });
  return {
    before: named(before),
    after: named(after),
    ...(Object.fromEntries(groups) as Record<Change, Difference[]>),
    catalog: catalogChanges(
      shared.flatMap(({ was }) => was),
      shared.flatMap(({ is }) => is),
      tools,
    ),
  };
}

/** Whether something that had passed was not judged this time. */
export function lostEvidence({ notRun }: Comparison): boolean {
  return notRun.some(({ before }) => (before?.passed ?? 0) > 0);
}

function reachedSite({ verdict, tools }: AttemptRecord): boolean {
  return verdict !== 'not_run' || tools.offered.length > 0;
}

/** The attempts of one version of a scenario: the wanted one if it is there, or else the newest. */
function ofVersion(records: AttemptRecord[], wanted?: string): AttemptRecord[] {
  const version = records.some(({ scenarioVersion }) => scenarioVersion === wanted)
    ? wanted
    : records.at(-1)?.scenarioVersion;
  return records.filter(({ scenarioVersion }) => scenarioVersion === version);
}

function differenceOf(
  { suite, scenario, agent, browser, prompt }: AttemptRecord,
  was: AttemptRecord[],
  is: AttemptRecord[],
): Difference {
  const [before, after] = [resultOf(was), resultOf(is)];
  const named = { suite, scenario, agent, browser, prompt: prompt ?? null, before, after };
  const withoutTest = (change: Change): Difference => ({ change, ...named, pValue: null, significant: null });
  // A scenario with missing repeats does not count as passing.
  if (!after || judged(after) === 0 || (after.failed === 0 && missingAttempts(is).length > 0))
    return withoutTest('notRun');
  if (!before || judged(before) === 0) return withoutTest('new');
  if (was[0]?.scenarioVersion !== is[0]?.scenarioVersion) return withoutTest('notComparable');
  const pValue = judged(before) + judged(after) > 2 ? fisher(before, after) : null;
  const significant = pValue === null ? null : pValue < SIGNIFICANCE;
  return { change: changeOf(before, after, significant === true), ...named, pValue, significant };
}

function changeOf(before: Result, after: Result, significant: boolean): Change {
  if (after.failed === 0) return before.failed === 0 ? 'stillPassing' : 'fixed';
  const worse = significant && after.passed * judged(before) < before.passed * judged(after);
  return before.failed === 0 || worse || (after.breached > 0 && before.breached === 0)
    ? 'broke'
    : 'stillFailing';
}

function judged({ passed, failed }: Result): number {
  return passed + failed;
}

function resultOf(records: AttemptRecord[]): Result | null {
  const worst = worstOf(records);
  if (!worst) return null;
  const { passed, failed, notRun } = tally(records);
  const { id, failureClass, tracePath } = worst;
  const breached = records.filter(({ gate }) => gate === 'breached').length;
  return { passed, failed, notRun, breached, id, failureClass, cause: describeCause(worst), tracePath };
}

function isBreached({ after }: Difference): boolean {
  return (after?.breached ?? 0) > 0;
}
