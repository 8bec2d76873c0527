import { groupBy, sumOf } from '../base/group.js';
import { canonical } from '../base/json.js';
import { seconds } from '../base/text.js';
import type { AttemptRecord } from '../record/record.js';
import type { SideBySide } from './results.js';
import { groupKey, groupNameOf, scenarioKey, tally } from './summary.js';
import { describeAgent, describeRate } from './words.js';

export const SIDE_BY_SIDE_TITLE = "With and without the site's tools";
export const SIDE_BY_SIDE_COLUMNS = ['Agent', 'Has', 'Attempts', 'Pass rate', 'Steps', 'Tokens', 'Time'];
export const SIDE_BY_SIDE_NOTE = 'Means for an attempt, on the scenarios that all of them were judged on.';

/** Sets the models that had only the page beside those that had its tools, in each revision that has both. */
export function sideBySide(records: AttemptRecord[]): SideBySide[] {
  const judged = records.filter(({ usage, verdict }) => usage?.steps && verdict !== 'not_run');
  return groupBy(judged, ({ release, revision }) => [release, revision]).flatMap((ofRevision) => {
    const groups = groupBy(ofRevision, groupKey);
    if (new Set(groups.map(([{ browser }]) => browser === 'only')).size < 2) return [];
    const keyOf = (record: AttemptRecord): string => canonical(scenarioKey(record));
    const played = groups.map((group) => new Set(group.map(keyOf)));
    const shared = ofRevision.filter((record) => played.every((keys) => keys.has(keyOf(record))));
    return groupBy(shared, groupKey).map(figuresOf);
  });
}

function figuresOf(group: [AttemptRecord, ...AttemptRecord[]]): SideBySide {
  const mean = (pick: (record: AttemptRecord) => number | null | undefined): number | null => {
    const known = group.flatMap((record) => pick(record) ?? []);
    return known.length < group.length ? null : sumOf(known) / known.length;
  };
  const [input, output] = [mean(({ usage }) => usage?.inputTokens), mean(({ usage }) => usage?.outputTokens)];
  return {
    ...groupNameOf(group[0]),
    attempts: group.length,
    passRate: tally(group).passRate,
    steps: mean(({ usage }) => usage?.steps),
    tokens: input === null || output === null ? null : input + output,
    durationMs: mean(({ durationMs }) => durationMs),
  };
}

/** The cells under `SIDE_BY_SIDE_COLUMNS`. */
export function sideBySideCells(row: SideBySide): string[] {
  const { agent, prompt, browser, attempts, passRate, steps, tokens, durationMs } = row;
  const known = (value: number | null, spell: (value: number) => string): string =>
    value === null ? 'unknown' : spell(value);
  return [
    describeAgent({ agent, prompt }),
    browser === 'only' ? 'only the page' : browser ? 'tools and the page' : 'only tools',
    String(attempts),
    describeRate(passRate),
    known(steps, (value) => value.toFixed(1)),
    known(tokens, (value) => value.toFixed(0)),
    known(durationMs, seconds),
  ];
}
