import { distinct, groupBy } from '../base/group.js';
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

/** A release's records at the revision that was tested last. A run of several sites has one for each. */
export function currentRecords(ledger: RunSet, release: string): AttemptRecord[] {
  const all = ledger.records.filter((record) => record.release === release);
  const last = all.at(-1);
  if (!last) return [];
  const manifest = manifestFinder(ledger.runs)(last);
  const newest = [last, ...(manifest?.plan ?? []), ...(manifest?.shards?.others ?? [])];
  // A fault that was seen while the site changed is of the revision `old..new`.
  const planned = ({ revision }: { revision: string }): string => revision.split('..', 1)[0] ?? '';
  const revisions = new Set(newest.map(planned));
  return all.filter((record) => revisions.has(planned(record)));
}

/** Whether any agent and prompt, by itself, is below its suite's minimum pass rate. With none set, any failure is. */
export function isBelowPassRate(
  records: AttemptRecord[],
  suites: Pick<Suite, 'name' | 'minPassRate'>[],
): boolean {
  return groupBy(records, (record) => [record.suite, groupKey(record)]).some((group) => {
    const minimum = suites.find(({ name }) => name === group[0].suite)?.minPassRate ?? 1;
    // Running the scenarios that pass again and again must not lift the rate.
    const rates = groupBy(group, ({ scenario }) => scenario).flatMap((own) => tally(own).passRate ?? []);
    const hasRerun = groupBy(group, ({ scenario, attempt }) => [scenario, attempt]).length < group.length;
    const evenly = hasRerun ? rates.reduce((sum, rate) => sum + rate, 0) / rates.length : 1;
    return (tally(group).passRate ?? 1) < minimum || evenly + 1e-9 < minimum;
  });
}

/** Attempts that were meant to run, didn't, and that no later run made up for. */
export function missingAttempts(records: AttemptRecord[]): AttemptRecord[] {
  return groupBy(records, (record) => [groupKey(record), record.suite, record.scenario, record.attempt])
    .flatMap((attempts) => attempts.slice(-1))
    .filter((record) => record.verdict === 'not_run' && !wasSkipped(record));
}

/** Scenarios that last failed on an older revision of the release, and have neither been judged since nor been removed. */
function failuresLeftBehind(ledger: RunSet, current: AttemptRecord[]): AttemptRecord[] {
  const [own, manifestOf] = [new Set(current), manifestFinder(ledger.runs)];
  const suites = distinct(current.map(manifestOf)).flatMap((manifest) => manifest?.suites ?? []);
  const isRemoved = ({ suite, scenario }: AttemptRecord): boolean =>
    suites.some(({ name }) => name === suite) &&
    !suites.some(({ scenarios }) => scenarios.some(({ id }) => id === scenario));
  const judged = ledger.records.filter(
    ({ release, verdict }) => release === current[0]?.release && verdict !== 'not_run',
  );
  return groupBy(judged, ({ scenario, agent, prompt }) => [scenario, agent, prompt]).flatMap((attempts) => {
    if (attempts.some((record) => own.has(record))) return [];
    const failure = attempts.find(
      ({ revision, verdict }) => revision === attempts.at(-1)?.revision && verdict === 'failed',
    );
    return failure && !isRemoved(failure) ? [failure] : [];
  });
}

export function shipDecisionOf(ledger: RunSet, release: string): ShipDecision {
  const records = currentRecords(ledger, release);
  const some = (test: (record: AttemptRecord) => boolean): number => records.filter(test).length;
  const { passed, failed } = tally(records);
  const short = isBelowPassRate(
    records,
    suitesIn(ledger.runs.filter(({ manifest }) => manifest.release === release)),
  );
  const told = (amount: number, words: string): string[] =>
    amount > 0 ? [`${count(amount, 'attempt')} ${words}.`] : [];
  const breached = some(({ gate }) => gate === 'breached');
  const against = [
    ...told(short ? failed : 0, 'failed'),
    ...(breached > 0 ? [`A gate was breached ${breached === 1 ? 'once' : `${breached} times`}.`] : []),
  ];
  const notices = ledger.notices.filter((notice) => notice.release === release);
  const untested = failuresLeftBehind(ledger, records).length;
  const doubts = [
    ...(notices.some(isUntrusted) ? ['Its stored results may not be as they were recorded.'] : []),
    ...(notices.some(({ kind }) => kind === 'one-shard') ? ['The other shards are not merged in.'] : []),
    ...told(missingAttempts(records).length, 'did not run'),
    ...(untested > 0
      ? [`${count(untested, 'scenario')} that failed on an earlier revision did not run on this one.`]
      : []),
    ...(passed + failed === 0 ? ['Nothing was judged.'] : []),
  ];
  const asides = [
    ...told(against.length + doubts.length === 0 ? passed : 0, 'passed'),
    ...told(short ? 0 : failed, "failed, within the suite's minimum pass rate"),
    ...told(some(wasSkipped), some(wasSkipped) === 1 ? 'was skipped' : 'were skipped'),
    ...told(some(isPartial), 'could be checked only in part'),
  ];
  return {
    release,
    revisions: distinct(records.map(({ revision }) => revision)),
    ship: against.length > 0 ? 'no' : doubts.length > 0 ? 'unknown' : 'yes',
    reasons: [...against, ...doubts, ...asides],
  };
}
