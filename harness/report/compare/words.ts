import { isObject } from '../../base/json.js';
import { clip, show } from '../../base/text.js';
import { describeAgent } from '../words.js';
import { CHANGES } from './compare.js';
import type { CatalogChange, Change, Comparison, Difference, Result } from './comparison.js';

function describeResult(result: Result | null): string {
  if (!result) return 'absent';
  const { passed, failed, notRun, breached, failureClass } = result;
  const judged = passed + failed;
  const single = failed > 0 ? 'failed' : 'passed';
  const verdict = judged === 0 ? 'not run' : judged > 1 ? `${passed} of ${judged} passed` : single;
  const notes = [
    failureClass,
    breached > 0 && 'gate breached',
    judged > 0 && notRun > 0 && `${notRun} not run`,
  ].filter(Boolean);
  return notes.length > 0 ? `${verdict} (${notes.join(', ')})` : verdict;
}

/** Empty if there were no repeats, or if the rates are equal. */
export function describeSignificance({ pValue, significant, before, after }: Difference): string {
  if (pValue === null || !before || !after || before.passed * after.failed === after.passed * before.failed)
    return '';
  const chance = pValue < 0.001 ? 'p < 0.001' : `p = ${Number(pValue.toPrecision(2))}`;
  return `${significant ? 'more than noise' : 'could be noise'}, ${chance}`;
}

export function describeCatalogChange(change: CatalogChange): string {
  if (change.change === 'renamed') return `renamed to ${change.to}`;
  if (change.change !== 'changed') return change.change === 'added' ? 'added' : 'no longer offered';
  const { path, from, to } = change;
  if (to === undefined) return `${path} removed`;
  return from === undefined
    ? `${path} added${isObject(to) ? '' : `: ${show(to, 300)}`}`
    : `${path}: ${show(from, 300)} → ${show(to, 300)}`;
}

export function describeRelease({ release, revisions }: Comparison['before']): string {
  return `${release} (${revisions.join(', ')})`;
}

/** One line of a comparison, as any format shows it. */
export interface ChangeLine {
  name: string;
  move: string;
  cause: string;
  id: string | undefined;
  tracePath: string | null;
}

/** The lines of each kind of change that occurred, except `stillPassing`. */
export function changeLines(
  comparison: Comparison,
): { change: Change; title: string; lines: ChangeLine[] }[] {
  const changes = Object.keys(CHANGES) as Change[];
  const severalAgents = new Set(changes.flatMap((change) => comparison[change]).map(describeAgent)).size > 1;
  const lineOf = (difference: Difference): ChangeLine => {
    const { scenario, before, after } = difference;
    return {
      name: severalAgents ? `${scenario} [${describeAgent(difference)}]` : scenario,
      move: [`${describeResult(before)} → ${describeResult(after)}`, describeSignificance(difference)]
        .filter(Boolean)
        .join('; '),
      cause: after && after.failed + after.notRun > 0 ? clip(after.cause, 400) : '',
      id: (after ?? before)?.id,
      tracePath: (after ?? before)?.tracePath ?? null,
    };
  };
  return changes
    .filter((change) => change !== 'stillPassing' && comparison[change].length > 0)
    .map((change) => ({ change, title: CHANGES[change], lines: comparison[change].map(lineOf) }));
}

const TOTALS: Record<Change, string> = {
  broke: 'broke',
  notRun: 'not run',
  stillFailing: 'still failing',
  notComparable: 'not comparable',
  new: 'new',
  fixed: 'fixed',
  stillPassing: 'still passing',
};

export function describeTotals(comparison: Comparison): string {
  const shown = (Object.keys(TOTALS) as Change[]).filter(
    (change) => change === 'broke' || comparison[change].length > 0,
  );
  return `${shown.map((change) => `${comparison[change].length} ${TOTALS[change]}`).join(', ')}.`;
}
