import { distinct, groupBy, sumOf } from '../base/group.js';
import { count } from '../base/text.js';
import { wasSkipped, type AttemptRecord } from '../record/record.js';
import { isUntrusted } from '../store/layout.js';
import { manifestFinder, suitesIn, type RunSet } from '../store/run-set.js';
import type { Suite } from '../suite/schema/suite.js';
import type { ShipDecision } from './results.js';
import { groupKey, isPartial, tally } from './summary.js';

export function releasesIn({ records }: RunSet): string[] {
  return distinct(records.map(({ release }) => release));
}

/** A release's records at its last tested revision. A run of several sites has a revision for each site. */
export function currentRecords(runSet: RunSet, release: string): AttemptRecord[] {
  const all = runSet.records.filter((record) => record.release === release);
  const last = all.at(-1);
  if (!last) return [];
  const manifest = manifestFinder(runSet.runs)(last);
  const newest = [last, ...(manifest?.plan ?? []), ...(manifest?.shards?.others ?? [])];
  // A failure that happened while the site was changing has the revision `old..new`.
  const planned = ({ revision }: { revision: string }): string => revision.split('..', 1)[0] ?? '';
  const revisions = new Set(newest.map(planned));
  return all.filter((record) => revisions.has(planned(record)));
}

/** Whether any one agent and prompt is below its suite's minimum pass rate, which defaults to 100%. */
export function isBelowPassRate(
  records: AttemptRecord[],
  suites: Pick<Suite, 'name' | 'minPassRate'>[],
): boolean {
  return groupBy(records, (record) => [record.suite, groupKey(record), record.siteOnly]).some((group) => {
    const minimum = suites.find(({ name }) => name === group[0].suite)?.minPassRate ?? 1;
    // Rerunning the passing scenarios must not lift the rate, so each scenario is also weighed equally.
    const rates = groupBy(group, ({ scenario }) => scenario).flatMap((each) => tally(each).passRate ?? []);
    const hasRerun = groupBy(group, ({ scenario, attempt }) => [scenario, attempt]).length < group.length;
    const meanRate = hasRerun ? sumOf(rates) / rates.length : 1;
    return (tally(group).passRate ?? 1) < minimum || meanRate + 1e-9 < minimum;
  });
}

/** Planned attempts that did not run, in their own run or in a later one. */
export function missingAttempts(records: AttemptRecord[]): AttemptRecord[] {
  return groupBy(records, (record) => [groupKey(record), record.suite, record.scenario, record.attempt])
    .flatMap((attempts) => attempts.slice(-1))
    .filter((record) => record.verdict === 'not_run' && !wasSkipped(record));
}

/** Scenarios that failed on an older revision of the release, still exist, and have not been judged since. */
function failuresNotRerun(runSet: RunSet, current: AttemptRecord[]): AttemptRecord[] {
  const [isCurrent, manifestOf] = [new Set(current), manifestFinder(runSet.runs)];
  const suites = distinct(current.map(manifestOf)).flatMap((manifest) => manifest?.suites ?? []);
  const isRemoved = ({ suite, scenario }: AttemptRecord): boolean =>
    suites.some(({ name }) => name === suite) &&
    !suites.some(({ scenarios }) => scenarios.some(({ id }) => id === scenario));
  const judged = runSet.records.filter(
    ({ release, verdict }) => release === current[0]?.release && verdict !== 'not_run',
  );
  return groupBy(judged, ({ scenario, agent, prompt, browser }) => [
    scenario,
    agent,
    prompt,
    browser,
  ]).flatMap((attempts) => {
    if (attempts.some((record) => isCurrent.has(record))) return [];
    const failure = attempts.find(
      ({ revision, verdict }) => revision === attempts.at(-1)?.revision && verdict === 'failed',
    );
    return failure && !isRemoved(failure) ? [failure] : [];
  });
}

export function shipDecisionOf(runSet: RunSet, release: string): ShipDecision {
  const records = currentRecords(runSet, release);
  const countWhere = (test: (record: AttemptRecord) => boolean): number => records.filter(test).length;
  const { passed, failed } = tally(records);
  const belowMinimum = isBelowPassRate(
    records,
    suitesIn(runSet.runs.filter(({ manifest }) => manifest.release === release)),
  );
  const reason = (amount: number, words: string): string[] =>
    amount > 0 ? [`${count(amount, 'attempt')} ${words}.`] : [];
  const breached = countWhere(({ gate }) => gate === 'breached');
  const blockers = [
    ...reason(belowMinimum ? failed : 0, 'failed'),
    ...(breached > 0 ? [`A gate was breached ${breached === 1 ? 'once' : `${breached} times`}.`] : []),
  ];
  const notices = runSet.notices.filter((notice) => notice.release === release);
  const untested = failuresNotRerun(runSet, records).length;
  const gaps = [
    ...(notices.some(isUntrusted) ? ['Its stored results may not be as they were recorded.'] : []),
    ...(notices.some(({ kind }) => kind === 'one-shard') ? ['The other shards are not merged in.'] : []),
    ...reason(missingAttempts(records).length, 'did not run'),
    ...(untested > 0
      ? [`${count(untested, 'scenario')} that failed on an earlier revision did not run on this one.`]
      : []),
    ...(passed + failed === 0 ? ['Nothing was judged.'] : []),
  ];
  const notes = [
    ...reason(blockers.length + gaps.length === 0 ? passed : 0, 'passed'),
    ...reason(belowMinimum ? 0 : failed, "failed, within the suite's minimum pass rate"),
    ...reason(countWhere(wasSkipped), countWhere(wasSkipped) === 1 ? 'was skipped' : 'were skipped'),
    ...reason(countWhere(isPartial), 'could be checked only in part'),
    ...(records.some(({ gateNote }) => gateNote)
      ? ['Gates held in the watched browser: what an agent sends from its own process is not seen.']
      : []),
  ];
  return {
    release,
    revisions: distinct(records.map(({ revision }) => revision)),
    ship: blockers.length > 0 ? 'no' : gaps.length > 0 ? 'unknown' : 'yes',
    reasons: [...blockers, ...gaps, ...notes],
  };
}
