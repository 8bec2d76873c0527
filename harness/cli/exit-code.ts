import type { AttemptRecord } from '../checks/record.js';

export const EXIT = { ok: 0, failed: 1, badInput: 2, environment: 3, interrupted: 130 } as const;

export function exitCodeFor(records: AttemptRecord[]): number {
  if (records.some(({ verdict, gate }) => verdict === 'failed' || gate === 'breached')) return EXIT.failed;
  const stopped = records.some(({ failureClass }) => failureClass === 'environment');
  return stopped || !records.some(({ verdict }) => verdict === 'passed') ? EXIT.environment : EXIT.ok;
}
