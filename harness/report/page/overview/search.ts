import { useEffect, useState } from 'preact/hooks';
import { distinct } from '../../../base/group.js';
import type { AttemptView } from '../../formats/html/page-data.js';
import { data, unpackSaid } from '../data.js';
import { MARK_NAMES, markOf } from '../mark.js';
import { LAYER_NAMES } from '../parts.js';

let said: Map<AttemptView, string> | undefined;

/** What a cell says beside its mark. */
export function notesOn(attempts: AttemptView[], worst: AttemptView): string[] {
  const having = (verdict: string): number => attempts.filter((each) => each.verdict === verdict).length;
  return [
    worst.layer && LAYER_NAMES[worst.layer],
    worst.gate !== 'none' && `gate ${worst.gateWords ?? worst.gate}`,
    having('passed') > 0 && having('failed') > 0 && 'flaky',
    having('not_run') > 0 && having('not_run') < attempts.length && `${having('not_run')} not run`,
    markOf(worst) !== 'partial' && attempts.some(({ partial }) => partial) && 'partial',
    distinct(attempts.map(({ version }) => version)).length > 1 && 'scenario changed',
  ].flatMap((note) => note || []);
}

function folded(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** Whether a cell has every word of the query. Undefined while the prompts and answers are being unpacked. */
export function useSearch(query = ''): ((cell: AttemptView[]) => boolean) | undefined {
  const [, setUnpacked] = useState(false);
  const words = folded(query).split(/\s+/).filter(Boolean);
  const isWaiting = words.length > 0 && !said;
  useEffect(() => {
    if (!isWaiting) return;
    void unpackSaid().then((texts) => {
      said = texts;
      return setUnpacked(true);
    });
  }, [isWaiting]);
  if (isWaiting) return undefined;
  return (cell) => {
    const text = words.length > 0 ? folded(textsOf(cell).join('\n')) : '';
    return words.every((word) => text.includes(word));
  };
}

function textsOf(cell: AttemptView[]): unknown[] {
  const [first] = cell;
  const row = first && data.rows[first.row];
  if (!row) return [];
  const own = (attempt: AttemptView): unknown[] => {
    const { layer, gate, gateWords, cause, checks } = attempt;
    const names = [
      MARK_NAMES[markOf(attempt)],
      layer,
      layer && LAYER_NAMES[layer],
      gate !== 'none' ? `gate ${gateWords ?? gate}` : '',
    ];
    return [...names, cause, ...checks, said?.get(attempt)];
  };
  return [
    row.scenario,
    row.suite,
    ...row.tags,
    data.columns[first.column]?.agent,
    ...notesOn(cell, first),
    ...cell.flatMap(own),
  ];
}
