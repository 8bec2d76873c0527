import { expect, test } from 'vitest';
import type { Evidence } from '../../harness/checks/grounding/index.js';
import { checks } from './evidence.js';

/** One test that each `wrong` answer gives the check's finding, and one that each `right` answer gives none. */
export function pair(
  name: string,
  check: 'number' | 'time' | 'reference' | 'state' | 'text' | 'completion',
  evidence: Evidence,
  { wrong, right }: { wrong: string[]; right: string[] },
): void {
  test.each(wrong)(`${name} fires: %s`, (answer) => {
    expect(checks(answer, evidence)).toContain(`grounding.${check}`);
  });
  test.each(right)(`${name} stays quiet: %s`, (answer) => {
    expect(checks(answer, evidence)).toEqual([]);
  });
}
