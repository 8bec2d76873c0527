import type { AttemptRecord } from '../checks/record.js';
import { isPartial, type Summary } from './summary.js';

/** Shows escape codes and text-reordering marks from a page or a model, instead of letting them act. */
export function inert(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(
      /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function oneLine(text: string): string {
  return inert(text).replace(/\s*[\n\t]\s*/g, ' ');
}

export function verdictWords(record: AttemptRecord): string {
  return `${record.verdict.replace('_', ' ')}${isPartial(record) ? ' (partial)' : ''}`;
}

export function summaryWords({ passed, failed, notRun, partial }: Summary): string {
  return `${passed} passed, ${failed} failed, ${notRun} not run${partial > 0 ? `, ${partial} partial` : ''}`;
}

/** Rounded down, so that one failure in a thousand never reads as 100%. */
export function rateWords(rate: number | null): string {
  return rate === null ? 'none judged' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
}

/** Why a record is not a plain pass, in a sentence. */
export function causeWords({ findings, notRunReason, unassessed }: AttemptRecord): string {
  return (
    findings[0]?.message ??
    notRunReason ??
    (unassessed.length > 0 ? `Not assessed: ${unassessed.join(', ')}.` : '')
  );
}
