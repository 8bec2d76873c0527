import type { AttemptRecord } from '../checks/record.js';

export interface Summary {
  passed: number;
  failed: number;
  notRun: number;
  /** Judged records with a check that had no evidence. */
  partial: number;
  /** Over judged attempts only. Null with none, or where the attempts are not of one kind. */
  passRate: number | null;
}

/** The figures of one release, revision and agent. Nothing adds up across these. */
export interface GroupSummary extends Summary {
  release: string;
  revision: string;
  agent: string;
  /** For each k, the chance that k attempts of a scenario all pass, averaged over scenarios with that many. */
  passHatK: Record<string, number>;
}

export function summarize(records: AttemptRecord[]): { summary: Summary; summaries: GroupSummary[] } {
  const summaries = groupBy(records, ({ release, revision, agent }) => [release, revision, agent]).map(
    (group) => {
      const [{ release, revision, agent }] = group;
      return { release, revision, agent, ...tally(group), passHatK: passHatK(group) };
    },
  );
  const whole = tally(records);
  return { summary: summaries.length === 1 ? whole : { ...whole, passRate: null }, summaries };
}

export function groupBy<T>(items: T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

function tally(records: AttemptRecord[]): Summary {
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

export function isPartial({ verdict, unassessed }: AttemptRecord): boolean {
  return verdict !== 'not_run' && unassessed.length > 0;
}

function passHatK(records: AttemptRecord[]): Record<string, number> {
  const judged = records.filter((record) => record.verdict !== 'not_run');
  const chances = groupBy(judged, ({ suite, scenario, scenarioVersion }) => [
    suite,
    scenario,
    scenarioVersion,
  ]).map((attempts) => {
    const { passed } = tally(attempts);
    let chance = 1;
    // C(c, k) / C(n, k), one factor for each k.
    return attempts.map(
      (_attempt, drawn) => (chance *= Math.max(0, passed - drawn) / (attempts.length - drawn)),
    );
  });
  const longest = chances.reduce((most, each) => Math.max(most, each.length), 0);
  return Object.fromEntries(
    Array.from({ length: longest }, (_unused, index) => {
      const known = chances.flatMap((each) => each[index] ?? []);
      return [index + 1, known.reduce((sum, chance) => sum + chance, 0) / known.length];
    }),
  );
}
