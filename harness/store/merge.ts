import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { distinct, distinctBy, groupBy } from '../base/group.js';
import { quoteAll } from '../base/text.js';
import { oldestFirst, runFoldersIn } from './find-runs.js';
import { newRunId, placeInPlan } from './layout.js';
import {
  assertUnedited,
  attemptsOfMissingShards,
  noticesOf,
  runIdsOf,
  toolsOf,
  verifyRun,
  type VerifiedRun,
} from './run-set.js';
import { finishedRecords, isRun, readRun } from './run-reader.js';
import { RunWriter } from './run-writer.js';

/**
 * How deep to look for runs. CI puts each artefact in its own folder, perhaps with `reports/` above the store's two
 * levels.
 */
const SEARCH_DEPTH = 5;

export function runsToMerge(folders: string[], release: string | undefined): VerifiedRun[] {
  const dirs = folders.flatMap((folder) => {
    if (!existsSync(folder)) throw new UserError('usage', `${folder}: there is no such folder.`);
    return isRun(folder) ? [folder] : runFoldersIn(folder, SEARCH_DEPTH);
  });
  const runs = distinctBy(dirs, (dir) => path.resolve(dir))
    .map(readRun)
    .filter(({ manifest }) => (release ?? manifest.release) === manifest.release);
  if (runs.length > 0) return oldestFirst(runs.map(verifyRun));
  const of = release === undefined ? '' : ` of the release \`${release}\``;
  throw new UserError('usage', `There is no run${of} in ${folders.join(', ')}.`);
}

/** Copies runs into one new, unsealed run. Records keep their ids, so none counts twice. */
export function mergeRuns(runs: VerifiedRun[], out: string): RunWriter {
  const [first] = runs;
  if (!first) throw new UserError('usage', 'There is no run to merge.');
  assertMergeable(runs);
  const manifests = runs.map(({ manifest }) => manifest);
  const suites = manifests.flatMap((manifest) => manifest.suites);
  const { release, request, shards, startedAt } = first.manifest;

  const inPlanOrder = <T extends { id: string }>(items: T[]): T[] => {
    const unique = distinctBy(items, ({ id }) => id);
    return shards ? unique.toSorted((a, b) => placeInPlan(a.id) - placeInPlan(b.id)) : unique;
  };
  const writer = RunWriter.create(out, {
    id: newRunId(),
    release,
    startedAt,
    harness: distinct(manifests.map(({ harness }) => harness)).join(', '),
    browser: distinct(manifests.flatMap(({ browser }) => browser ?? [])).join(', ') || null,
    request: request && { ...request, shard: undefined },
    shards: shards && {
      ...shards,
      held: distinct(manifests.flatMap((each) => each.shards?.held ?? [])),
      others: attemptsOfMissingShards(runs),
    },
    mergedFrom: distinct(manifests.flatMap(runIdsOf)),
    notices: distinctBy(runs.flatMap(noticesOf)).map(({ kind, message }) => ({ kind, message })),
    plan: inPlanOrder(manifests.flatMap(({ plan }) => plan)),
    suites: distinctBy(suites, ({ name }) => name),
    scope: manifests.every(({ scope }) => scope)
      ? distinctBy(
          manifests.flatMap(({ scope = [] }) => scope),
          ({ name }) => name,
        )
      : undefined,
  });
  writer.addTools(toolsOf(runs));
  for (const record of inPlanOrder(runs.flatMap(finishedRecords))) writer.copyRecord(record);
  return writer;
}

function assertMergeable(runs: VerifiedRun[]): void {
  for (const run of runs) assertUnedited(run, 'A new seal would hide that. Run it again.');
  const releases = distinct(runs.map(({ manifest }) => manifest.release));
  if (releases.length > 1)
    throw new UserError(
      'usage',
      `These runs are of several releases: ${quoteAll(releases)}.`,
      'Pick one with `--release`.',
    );
  const plans = groupBy(runs, ({ manifest }) => manifest.shards?.key ?? null);
  if (plans.length > 1) {
    const revisions = plans.map(([{ manifest, records }]) =>
      distinct([...records, ...(manifest.shards?.others ?? [])].map(({ revision }) => revision)).join(', '),
    );
    const cause =
      distinct(revisions).length > 1
        ? `are of different revisions: ${quoteAll(distinct(revisions).toSorted())}`
        : 'differ in their scenarios, agents, repeats or number of shards';
    throw new UserError(
      'usage',
      `${plans.map(([{ dir }]) => dir).join(' and ')} are not shards of one plan. They ${cause}.`,
      'Give every shard the same suites and flags, and merge the shards of one plan at a time.',
    );
  }
  const changed = groupBy(
    runs.flatMap(({ records }) => records),
    ({ suite, scenario }) => [suite, scenario],
  ).find((records) => distinct(records.map(({ scenarioVersion }) => scenarioVersion)).length > 1);
  if (changed)
    throw new UserError(
      'usage',
      `These runs have different versions of the scenario \`${changed[0].scenario}\`, and a run holds one.`,
      'Copy them into one store instead: `report` reads them together.',
    );
}
