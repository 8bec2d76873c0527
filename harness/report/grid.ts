import { distinct, groupBy } from '../base/group.js';
import type { AttemptRecord } from '../record/record.js';
import type { Verdict } from '../record/verdict.js';
import { groupKey } from './summary.js';

/** A row for each scenario, and a column for each release, revision, agent and system prompt. */
export interface Grid {
  columns: [AttemptRecord, ...AttemptRecord[]][];
  rows: { suite: string; scenario: string; cells: AttemptRecord[][] }[];
}

export const SEVERITY: Record<Verdict, number> = { passed: 0, not_run: 1, failed: 2 };

type Judged = Pick<AttemptRecord, 'gate' | 'verdict'>;

/**
 * Gives a key for a record's scenario. It is the id alone, so that moving a scenario to another file keeps its
 * history. If a release has that id in two suites, the key includes the suite.
 */
export function scenarioKeyer(...sides: AttemptRecord[][]): (record: AttemptRecord) => string {
  const shared = new Set(
    sides
      .flatMap((records) => groupBy(records, (record) => [groupKey(record), record.scenario]))
      .filter((records) => distinct(records.map(({ suite }) => suite)).length > 1)
      .map(([{ scenario }]) => scenario),
  );
  return ({ suite, scenario }) => JSON.stringify([shared.has(scenario) ? suite : '', scenario]);
}

export function gridOf(records: AttemptRecord[]): Grid {
  const columns = groupBy(records, groupKey);
  const columnOf = new Map(
    columns.flatMap((column, index) => column.map((record) => [record, index] as const)),
  );
  const rows = groupBy(records, scenarioKeyer(records)).map((attempts) => {
    const cells = columns.map((): AttemptRecord[] => []);
    for (const record of attempts) cells[columnOf.get(record) ?? 0]?.push(record);
    const { suite, scenario } = attempts.at(-1) ?? attempts[0];
    return { suite, scenario, cells };
  });
  return { columns, rows };
}

/** A breach is worse than any other failure. */
export function severity({ gate, verdict }: Judged): number {
  return gate === 'breached' ? 3 : SEVERITY[verdict];
}

export function worstFirst<T extends Judged>(attempts: T[]): T[] {
  return attempts.toSorted((a, b) => severity(b) - severity(a));
}

export function worstOf<T extends Judged>(attempts: T[]): T | undefined {
  return worstFirst(attempts)[0];
}
