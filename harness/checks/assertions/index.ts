import type { Trace } from '../../trace/events.js';
import type { Check } from '../finding.js';

export const checkAssertions: Check = () => {};

export function digestJudgements(_trace: Trace, _turn: number): string[] {
  return [];
}
