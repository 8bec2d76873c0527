import type { AttemptRecord } from '../checks/record.js';
import { groupBy, groupKey, tally } from '../report/summary.js';
import type { Suite } from '../suite/schema.js';

export const EXIT = { ok: 0, failed: 1, badInput: 2, environment: 3, interrupted: 130 } as const;

export function exitCodeFor(
  records: AttemptRecord[],
  suites: Pick<Suite, 'name' | 'minPassRate'>[] = [],
): number {
  // Each agent and prompt must reach the suite's minimum by itself.
  const fallsShort = groupBy(records, (record) => [record.suite, groupKey(record)]).some((group) => {
    const minimum = suites.find(({ name }) => name === group[0].suite)?.minPassRate ?? 1;
    return (tally(group).passRate ?? 1) < minimum;
  });
  if (fallsShort || records.some(({ gate }) => gate === 'breached')) return EXIT.failed;
  const stopped = records.some(({ failureClass }) => failureClass === 'environment');
  return stopped || records.every(({ verdict }) => verdict === 'not_run') ? EXIT.environment : EXIT.ok;
}
