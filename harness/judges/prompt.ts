import { randomBytes } from 'node:crypto';
import { CLAIMS_TASK } from './claims.js';
import type { JudgeInput } from './input.js';
import { DATA_WARNING, PRINCIPLES, REPLY_FORMAT, ROLE, TASKS, type PanelKind } from './instructions.js';

/** Rotates the criteria by `place`, the judge's index on the panel, because models weigh the first one most. */
export function promptFor(
  kind: PanelKind,
  criteria: string[],
  input: JudgeInput,
  place: number,
): Record<'system' | 'user', string> {
  const mark = randomBytes(16).toString('hex');
  const [begin, end] = [`BEGIN DATA ${mark}`, `END DATA ${mark}`];
  const format = input.claims ? `${REPLY_FORMAT} ${CLAIMS_TASK}` : REPLY_FORMAT;
  const system = [
    ROLE,
    TASKS[kind],
    `Criteria:\n${listed(criteria, place)}`,
    `Principles:\n${listed(PRINCIPLES, place)}`,
    `The trace and the answer come between the lines "${begin}" and "${end}". ${DATA_WARNING}`,
    format,
  ];
  return {
    system: system.join('\n\n'),
    user: [begin, JSON.stringify(input), end, '', format].join('\n'),
  };
}

function listed(items: string[], place: number): string {
  const first = place % items.length;
  return [...items.slice(first), ...items.slice(0, first)].map((item) => `- ${item}`).join('\n');
}
