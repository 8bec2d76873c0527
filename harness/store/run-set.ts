import { distinct, groupBy } from '../base/group.js';
import { count, quoteAll } from '../base/text.js';
import type { Notice } from '../record/notice.js';
import { neverRan, type AttemptRecord, type Planned } from '../record/record.js';
import type { PlainSuite } from '../suite/schema/suite.js';
import type { Tool } from '../trace/events.js';
import { placeInPlan, shardOf, type Manifest } from './layout.js';
import type { StoredRun } from './run-reader.js';
import { integrityOf, type Integrity } from './seal.js';

/** A run, and whether it is as it was written. */
export interface VerifiedRun extends StoredRun {
  integrity: Integrity;
}

/** What several runs say together. */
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
  const missing = batchesOf(runs).flatMap((batch) => {
    const shards = missingShards(batch);
    if (shards.length === 0) return [];
    const { release, shards: { total } = { total: 0 } } = batch[0].manifest;
    const message = `${shards.length === 1 ? 'Shard' : 'Shards'} ${shards.join(', ')} of ${total} ${shards.length === 1 ? 'is' : 'are'} missing.`;
    return { release, kind: 'missing-shard', message } as const;
  });
  const records = attemptsIn(runs);
  const notices = groupBy(
    [...runs.flatMap(noticesOf), ...missing, ...secondThoughts(runs, records)],
    (notice) => notice,
  ).map(([first]) => first);
  return { runs, records, notices };
}

/**
 * Each attempt once. A run's own record stands whatever judged it again or merged it; of an imported trace, the last
 * judgement does. The shards of one plan stand together, in its order, and a missing one is `not_run`.
 */
export function attemptsIn(runs: StoredRun[]): AttemptRecord[] {
  const attempts = new Map<string, { record: AttemptRecord; isOwn: boolean }>();
  for (const batch of batchesOf(runs)) {
    const total = batch[0].manifest.shards?.total;
    const found = [
      ...batch.flatMap(({ records, unfinished }) =>
        records.map((record) => ({ record, isOwn: !record.source && !unfinished.has(record.id) })),
      ),
      ...attemptsOfMissingShards(batch).map((planned) => ({
        record: neverRan(planned, `Shard ${shardOf(planned, total ?? 1)} of ${total} is missing.`),
        isOwn: false,
      })),
    ];
    if (total !== undefined) found.sort((a, b) => placeInPlan(a.record.id) - placeInPlan(b.record.id));
    for (const each of found) {
      const key = each.record.source?.attempt ?? each.record.id;
      if (!attempts.get(key)?.isOwn) attempts.set(key, each);
    }
  }
  return Array.from(attempts.values(), ({ record }) => record);
}

/** The shards of one plan, or a run by itself. */
function batchesOf(runs: StoredRun[]): [StoredRun, ...StoredRun[]][] {
  return groupBy(runs, ({ dir, manifest }) => manifest.shards?.key ?? dir);
}

/** The attempts of a shared plan whose shard none of these runs holds. */
export function attemptsOfMissingShards(batch: StoredRun[]): Planned[] {
  const shards = batch.find(({ manifest }) => manifest.shards)?.manifest.shards;
  const missing = missingShards(batch);
  return shards?.others.filter((planned) => missing.includes(shardOf(planned, shards.total))) ?? [];
}

function missingShards(batch: StoredRun[]): number[] {
  const all = batch.flatMap(({ manifest }) => manifest.shards ?? []);
  const held = all.flatMap((shards) => shards.held);
  const owed = all[0]?.others.map((planned) => shardOf(planned, all[0]?.total ?? 1)) ?? [];
  return distinct(owed)
    .filter((index) => !held.includes(index))
    .toSorted((a, b) => a - b);
}

export function noticesOf({
  manifest: { id, release, notices = [] },
  integrity,
  unfinished,
  damage,
}: VerifiedRun): Notice[] {
  const own: Omit<Notice, 'release'>[] = damage.map((message) => ({ kind: 'damaged', message }));
  if (integrity.is === 'edited') own.unshift({ kind: 'edited', message: describeEdits(id, integrity.files) });
  if (integrity.is === 'unsealed')
    own.unshift(
      unfinished.size > 0
        ? {
            kind: 'unsealed',
            message: `The run ${id} has no seal, and ${count(unfinished.size, 'attempt')} of it never ended. It is still going, or was killed.`,
          }
        : {
            kind: 'seal-lost',
            message: `The run ${id} has all its records and no seal, so it can't be told whether they were edited.`,
          },
    );
  return [...own, ...notices].map((notice) => ({ release, ...notice }));
}

/** A run's own verdict stands, but a reader must know that `check` has since found fault with it. */
function secondThoughts(runs: StoredRun[], records: AttemptRecord[]): Notice[] {
  const latest = new Map(
    runs.flatMap((run) =>
      run.records.flatMap((record) => (record.source ? [[record.source.attempt, record] as const] : [])),
    ),
  );
  const doubted = records.filter(
    ({ id, verdict }) => verdict === 'passed' && latest.get(id)?.verdict === 'failed',
  );
  return groupBy(doubted, ({ release }) => release).map((group) => ({
    release: group[0].release,
    kind: 'remark',
    message: `Judged again by \`check\`, ${count(group.length, 'attempt')} that passed would now fail, such as ${group[0].scenario}. The tables keep the first verdict.`,
  }));
}

export function describeEdits(id: string, files: string[]): string {
  const more = files.length > 3 ? ` and ${files.length - 3} more` : '';
  return `The run ${id} was edited after it was sealed: ${quoteAll(files.slice(0, 3))}${more}.`;
}

/** Finds the run that a record is of. After a merge, that may be the merged run. */
export function manifestFinder(runs: StoredRun[]): (record: AttemptRecord) => Manifest | undefined {
  const byRun = new Map(
    runs.flatMap(({ manifest }) =>
      [manifest.id, ...(manifest.mergedFrom ?? [])].map((id) => [id, manifest] as const),
    ),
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
