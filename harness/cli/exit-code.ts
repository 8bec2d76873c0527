import type { AttemptRecord } from '../record/record.js';
import { isBelowPassRate } from '../report/ship/decision.js';
import type { Suite } from '../suite/schema/suite.js';
import { EXIT } from './exit.js';

export function exitCodeFor(
  records: AttemptRecord[],
  suites: Pick<Suite, 'name' | 'minPassRate'>[] = [],
): number {
  if (isBelowPassRate(records, suites) || records.some(({ gate }) => gate === 'breached')) return EXIT.failed;
  const stopped = records.some(({ failureClass }) => failureClass === 'environment');
  return stopped || records.every(({ verdict }) => verdict === 'not_run') ? EXIT.environment : EXIT.ok;
}
