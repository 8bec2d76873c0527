import type { AttemptRecord } from '../checks/record.js';
import { fallsShort } from '../report/standing.js';
import type { Suite } from '../suite/schema.js';
import { EXIT } from './exit.js';

export function exitCodeFor(
  records: AttemptRecord[],
  suites: Pick<Suite, 'name' | 'minPassRate'>[] = [],
): number {
  if (fallsShort(records, suites) || records.some(({ gate }) => gate === 'breached')) return EXIT.failed;
  const stopped = records.some(({ failureClass }) => failureClass === 'environment');
  return stopped || records.every(({ verdict }) => verdict === 'not_run') ? EXIT.environment : EXIT.ok;
}
