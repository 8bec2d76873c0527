import { distinct, groupBy, sumOf } from '../../base/group.js';
import { count } from '../../base/text.js';
import { isScripted, wasSkipped, type AttemptRecord } from '../../record/record.js';
import { manifestFinder, suitesIn, type RunSet } from '../../store/run-set.js';
import type { Suite } from '../../suite/schema/suite.js';
import type { ShipDecision } from '../results.js';
import { groupKey, isPartial, tally } from '../summary.js';
import { describeAgent } from '../words.js';
import { coverageOf } from './coverage.js';
import { gapsIn } from './gaps.js';
import { suitesOfRelease } from './release-suites.js';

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

/** Decides on a release's newest revision, or on the one that `records` are of. */
export function shipDecisionOf(
  runSet: RunSet & { decision?: ShipDecision | undefined },
  release: string,
  records = currentRecords(runSet, release),
): ShipDecision {
  if (runSet.decision?.release === release) return runSet.decision;
  const suites = suitesOfRelease(runSet, release);
  const covered = coverageOf(suites, records);
  const missing = gapsIn({ ...covered, runSet, release, suites, records });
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
  const notes = [
    ...reason(blockers.length + missing.length === 0 ? passed : 0, 'passed'),
    ...reason(belowMinimum ? 0 : failed, "failed, within the suite's minimum pass rate"),
    ...reason(countWhere(wasSkipped), countWhere(wasSkipped) === 1 ? 'was skipped' : 'were skipped'),
    ...reason(countWhere(isPartial), 'could be checked only in part'),
    ...(records.some(({ gateNote }) => gateNote)
      ? ['Gates held in the watched browser: what an agent sends from its own process is not seen.']
      : []),
    ...describeTested(records, covered.coverage.scenarios.total),
  ];
  return {
    release,
    revisions: distinct(records.map(({ revision }) => revision)),
    ship: blockers.length > 0 ? 'no' : missing.length > 0 ? 'unknown' : 'yes',
    reasons: [...blockers, ...missing.map(({ what }) => what), ...notes],
    missing,
    coverage: covered.coverage,
  };
}

function describeTested(records: AttemptRecord[], total: number): string[] {
  const judged = records.filter(({ verdict }) => verdict !== 'not_run');
  const agents = groupBy(
    judged.filter(({ agent, siteOnly }) => !isScripted(agent) && !siteOnly),
    describeAgent,
  ).map((group) => {
    const played = judged.filter((record) => describeAgent(record) === describeAgent(group[0]));
    const scenarios = groupBy(played, ({ suite, scenario }) => [suite, scenario]).length;
    return `${describeAgent(group[0])}${scenarios < total ? ` on ${scenarios} of ${total} scenarios` : ''}`;
  });
  if (agents.length > 0) return [`Tested: ${agents.join(', ')}.`];
  return judged.length > 0 ? ['Only scripts ran, so this tests the site: no model was tested.'] : [];
}
