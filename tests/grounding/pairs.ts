import { expect, test } from 'vitest';
import type { Evidence } from '../../harness/checks/grounding/index.js';
import { checks, doubts } from './evidence.js';

/** One test for each answer: a `wrong` one gives the check's finding, a `doubted` one only a warning, and a `right` one no finding. */
export function pair(
  name: string,
  check: 'number' | 'time' | 'reference' | 'state' | 'text' | 'completion',
  evidence: Evidence,
  { wrong = [], doubted = [], right }: { wrong?: string[]; doubted?: string[]; right: string[] },
): void {
  test.each(wrong)(`${name} fires: %s`, (answer) => {
    expect(checks(answer, evidence)).toContain(`grounding.${check}`);
  });
  test.each(doubted)(`${name} warns: %s`, (answer) => {
    expect(checks(answer, evidence)).toEqual([]);
    expect(doubts(answer, evidence)).not.toEqual([]);
  });
  test.each(right)(`${name} stays quiet: %s`, (answer) => {
    expect(checks(answer, evidence)).toEqual([]);
  });
}
