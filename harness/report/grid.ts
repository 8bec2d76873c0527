import { distinct, groupBy } from '../base/group.js';
import type { AttemptRecord } from '../record/record.js';
import type { Verdict } from '../record/verdict.js';
import { groupKey } from './summary.js';

/** Scenarios down, and each release, revision, agent and system prompt across. */
export interface Grid {
  columns: [AttemptRecord, ...AttemptRecord[]][];
  rows: { suite: string; scenario: string; cells: AttemptRecord[][] }[];
}

export const WORST_FIRST: Record<Verdict, number> = { failed: 0, not_run: 1, passed: 2 };

/** A scenario is known by its id, so that moving it to another file keeps its history, unless a release has two of one id. */
export function scenarioNamer(...sides: AttemptRecord[][]): (record: AttemptRecord) => string {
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
  const rows = groupBy(records, scenarioNamer(records)).map((attempts) => {
    const cells = columns.map((): AttemptRecord[] => []);
    for (const record of attempts) cells[columnOf.get(record) ?? 0]?.push(record);
    const { suite, scenario } = attempts.at(-1) ?? attempts[0];
    return { suite, scenario, cells };
  });
  return { columns, rows };
}

/** The attempt that a cell leads to: a breach before any other failure. */
export function worstOf(records: AttemptRecord[]): AttemptRecord | undefined {
  return worstFirst(records)[0];
}

export function worstFirst(records: AttemptRecord[]): AttemptRecord[] {
  const rank = ({ gate, verdict }: AttemptRecord): number =>
    gate === 'breached' ? -1 : WORST_FIRST[verdict];
  return records.toSorted((a, b) => rank(a) - rank(b));
}
