import { distinct, groupBy } from '../base/group.js';
import { sumCallScores } from '../record/call-score.js';
import { LAYERS, type Layer } from '../record/finding.js';
import type { AttemptRecord } from '../record/record.js';
import type { Breakdown, Cell, GroupName, GroupSummary, Rates, Summary } from './results.js';
import { passHatK, wilson } from './statistics.js';

export function groupKey({ release, revision, agent, prompt, cwd, browser }: AttemptRecord): unknown {
  return [release, revision, agent, prompt ?? null, cwd ?? null, browser ?? null];
}

export function groupNameOf({ release, revision, agent, browser, prompt }: AttemptRecord): GroupName {
  return { release, revision, agent, browser, prompt: prompt ?? null };
}

export function scenarioKey({ suite, scenario, scenarioVersion }: AttemptRecord): unknown {
  return [suite, scenario, scenarioVersion];
}

export function summarize(records: AttemptRecord[]): { summary: Summary; summaries: GroupSummary[] } {
  const summaries = groupBy(records, groupKey).map((group): GroupSummary => {
    const [own, siteOnly] = [group.filter((each) => !each.siteOnly), group.filter((each) => each.siteOnly)];
    const categories = groupBy(own, ({ category }) => category).flatMap((each) =>
      each[0].category === undefined ? [] : [[each[0].category, ratesOf(each)] as const],
    );
    const cells = groupBy(group, scenarioKey).map(cellOf);
    return {
      ...groupNameOf(group[0]),
      ...ratesOf(own),
      ...breakdownOf(group),
      categories: Object.fromEntries(categories),
      cells,
      siteOnly: siteOnly.length > 0 ? tally(siteOnly) : undefined,
      callScore: sumCallScores(group.flatMap(({ callScore }) => callScore ?? [])),
    };
  });
  const passRate = summaries.length === 1 ? (summaries[0]?.passRate ?? null) : null;
  return { summary: { ...tally(records), passRate }, summaries };
}

function cellOf(attempts: [AttemptRecord, ...AttemptRecord[]]): Cell {
  const [{ suite, scenario }] = attempts;
  const rates = ratesOf(attempts);
  return { suite, scenario, ...rates, flaky: rates.passed > 0 && rates.failed > 0 };
}

export function tally(records: AttemptRecord[]): Summary {
  const withVerdict = (verdict: string): number =>
    records.filter((record) => record.verdict === verdict).length;
  const [passed, failed] = [withVerdict('passed'), withVerdict('failed')];
  return {
    passed,
    failed,
    notRun: withVerdict('not_run'),
    partial: records.filter(isPartial).length,
    passRate: passed + failed === 0 ? null : passed / (passed + failed),
  };
}

export function breakdownOf(records: AttemptRecord[]): Breakdown {
  const failuresByLayer = Object.fromEntries(LAYERS.map((layer) => [layer, 0])) as Record<Layer, number>;
  const gates = { held: 0, breached: 0, unobserved: 0 };
  for (const { failureClass, gate } of records) {
    if (failureClass) failuresByLayer[failureClass]++;
    if (gate !== 'none') gates[gate]++;
  }
  const called = new Set(records.flatMap(({ tools }) => tools.called));
  const offered = distinct(records.flatMap(({ tools }) => tools.offered.map(({ name }) => name)));
  return { failuresByLayer, gates, uncalledTools: offered.filter((name) => !called.has(name)).toSorted() };
}

/** Numbers the attempts of each scenario from 1 across runs, since each run counts its own from 1. */
export function ordinalsOf(records: AttemptRecord[]): Map<AttemptRecord, number> {
  return new Map(
    groupBy(records, (record) => [groupKey(record), record.suite, record.scenario]).flatMap((attempts) =>
      attempts.map((record, index) => [record, index + 1] as const),
    ),
  );
}

function ratesOf(records: AttemptRecord[]): Rates {
  const counts = tally(records);
  const scenarios = groupBy(records, scenarioKey)
    .map(tally)
    .map(({ passed, failed }) => ({ passed, judged: passed + failed }));
  const interval = wilson(counts.passed, counts.passed + counts.failed);
  return { ...counts, interval, passHatK: passHatK(scenarios) };
}

export function isPartial({ verdict, unassessed }: AttemptRecord): boolean {
  return verdict !== 'not_run' && unassessed.length > 0;
}

export function isPartialPass(record: AttemptRecord): boolean {
  return record.verdict === 'passed' && isPartial(record);
}
