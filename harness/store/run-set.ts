import { UserError } from '../base/errors.js';
import { distinct, distinctBy, groupBy } from '../base/group.js';
import { count, listFirst } from '../base/text.js';
import type { Notice } from '../record/notice.js';
import { neverRan, type AttemptRecord, type PlannedAttempt } from '../record/record.js';
import type { PlainSuite } from '../suite/schema/suite.js';
import type { Tool } from '../trace/events.js';
import { placeInPlan, shardOf, type Manifest } from './layout.js';
import type { StoredRun } from './run-reader.js';
import { integrityOf, type Integrity } from './seal.js';

export interface VerifiedRun extends StoredRun {
  integrity: Integrity;
}

/** The combined results of several runs. */
export interface RunSet {
  runs: VerifiedRun[];
  /** Each attempt once, in the order of the runs. */
  records: AttemptRecord[];
  notices: Notice[];
}

export function verifyRun(run: StoredRun): VerifiedRun {
  return { ...run, integrity: integrityOf(run.dir) };
}

export function combineRuns(runs: VerifiedRun[]): RunSet {
  const missing = groupByPlan(runs).flatMap((group) => {
    const shards = missingShards(group);
    if (shards.length === 0) return [];
    const { release, shards: { total } = { total: 0 } } = group[0].manifest;
    const message = `${shards.length === 1 ? 'Shard' : 'Shards'} ${shards.join(', ')} of ${total} ${shards.length === 1 ? 'is' : 'are'} missing.`;
    return { release, kind: 'missing-shard', message } as const;
  });
  const records = attemptsIn(runs);
  const notices = distinctBy([...runs.flatMap(noticesOf), ...missing, ...recheckNotices(runs, records)]);
  return { runs, records, notices };
}

/**
 * Each attempt once. The record of the run that made an attempt wins over later checks and merges of it; for an
 * imported trace, the last check wins. Shards of one plan are listed together in the plan's order, and the attempts
 * of a missing shard are `not_run`.
 */
export function attemptsIn(runs: StoredRun[]): AttemptRecord[] {
  const attempts = new Map<string, { record: AttemptRecord; isOriginal: boolean }>();
  for (const group of groupByPlan(runs)) {
    const total = group[0].manifest.shards?.total;
    const found = [
      ...group.flatMap(({ records, unfinished }) =>
        records.map((record) => ({ record, isOriginal: !record.source && !unfinished.has(record.id) })),
      ),
      ...attemptsOfMissingShards(group).map((planned) => ({
        record: neverRan(planned, `Shard ${shardOf(planned, total ?? 1)} of ${total} is missing.`),
        isOriginal: false,
      })),
    ];
    if (total !== undefined) found.sort((a, b) => placeInPlan(a.record.id) - placeInPlan(b.record.id));
    for (const each of found) {
      const key = each.record.source?.attempt ?? each.record.id;
      if (!attempts.get(key)?.isOriginal) attempts.set(key, each);
    }
  }
  return Array.from(attempts.values(), ({ record }) => record);
}

/** Groups the shards of one plan. A run that is no shard is a group by itself. */
function groupByPlan(runs: StoredRun[]): [StoredRun, ...StoredRun[]][] {
  return groupBy(runs, ({ dir, manifest }) => manifest.shards?.key ?? dir);
}

export function attemptsOfMissingShards(group: StoredRun[]): PlannedAttempt[] {
  const shards = group.find(({ manifest }) => manifest.shards)?.manifest.shards;
  const missing = missingShards(group);
  return shards?.others.filter((planned) => missing.includes(shardOf(planned, shards.total))) ?? [];
}

function missingShards(group: StoredRun[]): number[] {
  const all = group.flatMap(({ manifest }) => manifest.shards ?? []);
  const held = all.flatMap((shards) => shards.held);
  const others = all[0]?.others.map((planned) => shardOf(planned, all[0]?.total ?? 1)) ?? [];
  return distinct(others)
    .filter((index) => !held.includes(index))
    .toSorted((a, b) => a - b);
}

export function noticesOf({ manifest, integrity, unfinished, damage }: VerifiedRun): Notice[] {
  const { id, release, notices = [] } = manifest;
  const found: Omit<Notice, 'release'>[] = [];
  const add = (kind: Notice['kind'], message: string): void => void found.push({ kind, message });
  if (integrity.is === 'edited') add('edited', describeEdits(id, integrity.files));
  else if (integrity.is === 'unsealed' && unfinished.size > 0)
    add(
      'unsealed',
      `The run ${id} has no seal, and ${count(unfinished.size, 'attempt')} of it never ended. It is still going, or was killed.`,
    );
  else if (integrity.is === 'unsealed')
    add(
      'seal-lost',
      `The run ${id} has all its records and no seal, so it can't be told whether they were edited.`,
    );
  for (const message of damage) add('damaged', message);
  return [...found, ...notices].map((notice) => ({ release, ...notice }));
}

/** Warns of attempts that passed, but failed when `check` judged them again. Their first verdict is kept. */
function recheckNotices(runs: StoredRun[], records: AttemptRecord[]): Notice[] {
  const latest = new Map(
    runs.flatMap((run) =>
      run.records.flatMap((record) => (record.source ? [[record.source.attempt, record] as const] : [])),
    ),
  );
  const nowFailing = records.filter(
    ({ id, verdict }) => verdict === 'passed' && latest.get(id)?.verdict === 'failed',
  );
  return groupBy(nowFailing, ({ release }) => release).map((group) => ({
    release: group[0].release,
    kind: 'remark',
    message: `Judged again by \`check\`, ${count(group.length, 'attempt')} that passed would now fail, such as ${group[0].scenario}. The tables keep the first verdict.`,
  }));
}

export function assertUnedited({ manifest, integrity }: VerifiedRun, next: string): void {
  if (integrity.is === 'edited')
    throw new UserError('store', describeEdits(manifest.id, integrity.files), next);
}

export function describeEdits(id: string, files: string[]): string {
  const names = files.map((file) => `\`${file}\``);
  return `The run ${id} was edited after it was sealed: ${listFirst(3, names)}.`;
}

/** Finds the manifest of a record's run, or of the run that it was merged into. */
export function manifestFinder(runs: StoredRun[]): (record: AttemptRecord) => Manifest | undefined {
  const byRun = new Map(
    runs.flatMap(({ manifest }) => runIdsOf(manifest).map((id) => [id, manifest] as const)),
  );
  return ({ id }) => byRun.get(id.slice(0, id.indexOf('/')));
}

/** The suites of these runs. Of two with one name, the newer comes first. */
export function suitesIn(runs: StoredRun[]): PlainSuite[] {
  return runs.toReversed().flatMap(({ manifest }) => manifest.suites);
}

export function toolsOf(runs: StoredRun[]): Map<string, Tool> {
  return new Map(runs.flatMap(({ tools }) => [...tools]));
}

export function runIdsOf({ id, mergedFrom = [] }: Manifest): string[] {
  return [id, ...mergedFrom];
}
