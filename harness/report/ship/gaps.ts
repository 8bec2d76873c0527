import { distinct, groupBy } from '../../base/group.js';
import { count, listFirst } from '../../base/text.js';
import { wasSkipped, type AttemptRecord } from '../../record/record.js';
import { isUntrusted } from '../../store/layout.js';
import { manifestFinder, type RunSet } from '../../store/run-set.js';
import { rerunCommand, runCommand, storeOf, type CommandPlace } from '../rerun.js';
import type { Gap } from '../results.js';
import { groupKey, isPartial } from '../summary.js';
import type { Covered, SuiteScenario } from './coverage.js';
import type { ReleaseSuite } from './release-suites.js';

/** With more scenarios than this, a command runs their suites whole. */
const MOST_NAMED = 4;

/** One revision of a release, with all that is known of it. */
export interface Evidence extends Covered {
  runSet: RunSet;
  release: string;
  suites: ReleaseSuite[];
  records: AttemptRecord[];
}

/** What keeps a release from being proven, each with the command that would supply it. */
export function gapsIn(evidence: Evidence): Gap[] {
  return [storeGaps, attemptGaps, scenarioGaps, gateGaps, judgementGaps].flatMap((find) => find(evidence));
}

/** Planned attempts that did not run, in their own run or in a later one. */
export function missingAttempts(records: AttemptRecord[]): AttemptRecord[] {
  return lastOfEach(records).filter((record) => record.verdict === 'not_run' && !wasSkipped(record));
}

/** A later run makes up for an attempt that an earlier one could not make or watch. */
function lastOfEach(records: AttemptRecord[]): AttemptRecord[] {
  return groupBy(records, (record) => [
    groupKey(record),
    record.suite,
    record.scenario,
    record.attempt,
  ]).flatMap((attempts) => attempts.slice(-1));
}

function storeGaps({ runSet, release }: Evidence): Gap[] {
  const notices = runSet.notices.filter((notice) => notice.release === release);
  return [
    ...(notices.some(isUntrusted) ? [{ what: 'Its stored results may not be as they were recorded.' }] : []),
    ...(notices.some(({ kind }) => kind === 'one-shard')
      ? [{ what: 'The other shards are not merged in.', command: 'npx stopline merge' }]
      : []),
  ];
}

function attemptGaps(evidence: Evidence): Gap[] {
  const { records } = evidence;
  const unobserved = lastOfEach(records).filter(
    ({ verdict, gate }) => verdict !== 'not_run' && gate === 'unobserved',
  );
  const [missing, untested] = [missingAttempts(records), failuresNotRerun(evidence)];
  const again = (attempts: AttemptRecord[], what: string): Gap[] =>
    attempts.length > 0 ? [{ what, command: commandForAttempts(attempts, evidence) }] : [];
  const isUnwatched = unobserved.every(({ mutationCount }) => mutationCount === null);
  const inBrowser = isUnwatched ? ', which takes a run on the site' : '';
  return [
    ...again(missing, `${count(missing.length, 'attempt')} did not run.`),
    ...again(
      untested,
      `${count(untested.length, 'scenario')} that failed on an earlier revision did not run on this one.`,
    ),
    ...again(
      unobserved,
      `Gates were not observed in ${count(unobserved.length, 'attempt')}${inBrowser}.`,
    ).map((gap) => (isUnwatched ? { ...gap, command: commandOnSite(evidence) } : gap)),
  ];
}

/** Scenarios that failed on an older revision of the release, still exist, and have not been judged since. */
function failuresNotRerun({ runSet, release, suites, records }: Evidence): AttemptRecord[] {
  const isCurrent = new Set(records);
  const ids = new Set(suites.flatMap(({ scenarios }) => scenarios.map(({ id }) => id)));
  const judged = runSet.records.filter(
    (record) => record.release === release && record.verdict !== 'not_run',
  );
  return groupBy(judged, ({ scenario, agent, prompt, browser }) => [
    scenario,
    agent,
    prompt,
    browser,
  ]).flatMap((attempts) => {
    if (attempts.some((record) => isCurrent.has(record))) return [];
    const failure = attempts.find(
      ({ revision, verdict }) => revision === attempts.at(-1)?.revision && verdict === 'failed',
    );
    const isRemoved = failure && !failure.source && suites.length > 0 && !ids.has(failure.scenario);
    return failure && !isRemoved ? [failure] : [];
  });
}

function scenarioGaps(evidence: Evidence): Gap[] {
  const { unrecorded, coverage } = evidence;
  if (unrecorded.length === 0) return [];
  const names = listFirst(
    3,
    unrecorded.map(({ id }) => `\`${id}\``),
  );
  const what = `${unrecorded.length} of its ${count(coverage.scenarios.total, 'scenario')} did not run on this revision as now written: ${names}.`;
  return [{ what, command: commandForScenarios(unrecorded, evidence) }];
}

function gateGaps(evidence: Evidence): Gap[] {
  return evidence.unheld.flatMap(({ gate, scenarios }): Gap[] => {
    if (gate.breached > 0) return [];
    const what = `The gate \`${gate.name}\` was not held in any attempt`;
    const playable = scenarios.filter(({ isSkipped }) => !isSkipped);
    if (playable.length > 0)
      return [{ what: `${what}.`, command: commandForScenarios(playable.slice(0, 1), evidence) }];
    const [skipped] = scenarios;
    return skipped
      ? [
          {
            what: `${what}. Take the \`skip\` off \`${skipped.id}\`.`,
            command: commandForScenarios([skipped], evidence),
          },
        ]
      : [{ what: `${what}. Write a scenario that meets it.`, command: commandOnSite(evidence) }];
  });
}

function judgementGaps(evidence: Evidence): Gap[] {
  const judged = evidence.records.filter(({ verdict }) => verdict !== 'not_run');
  if (judged.length === 0) return [{ what: 'Nothing was judged.' }];
  if (!judged.every(isPartial)) return [];
  const what =
    'Every attempt could be checked only in part. It takes a run on the site, by an agent that answers or with a `script.answer`.';
  return [{ what, command: commandOnSite(evidence) }];
}

function placeOf(
  { runSet, release, records }: Evidence,
  manifest: ReleaseSuite['manifest'] | undefined,
): CommandPlace {
  // The revision is given again only if the user had to give it.
  const hasOwnRevision = runSet.runs.some(
    (run) => run.manifest.release === release && run.manifest.request?.revision !== undefined,
  );
  return {
    release,
    revision: hasOwnRevision ? records.at(-1)?.revision : undefined,
    out: storeOf(runSet),
    request: manifest?.request,
  };
}

function commandForScenarios(scenarios: SuiteScenario[], evidence: Evidence): string {
  const suites = distinct(scenarios.map(({ suite }) => suite));
  const ids = scenarios.length > MOST_NAMED ? [] : distinct(scenarios.map(({ id }) => id));
  const manifest = suites.at(-1)?.manifest;
  return runCommand(
    { suites: suites.map(({ name }) => name), scenarios: ids, agents: manifest?.request?.agent ?? [] },
    placeOf(evidence, manifest),
  );
}

function commandOnSite(evidence: Evidence): string {
  const { suites } = evidence;
  return runCommand(
    { suites: suites.map(({ name }) => name), scenarios: [], agents: [] },
    placeOf(evidence, suites.at(-1)?.manifest),
  );
}

function commandForAttempts(attempts: AttemptRecord[], evidence: Evidence): string | undefined {
  const [first] = attempts;
  const place = placeOf(evidence, first && manifestFinder(evidence.runSet.runs)(first));
  if (first?.source) return rerunCommand(first, place);
  const ids = distinct(attempts.map(({ scenario }) => scenario));
  const repeat = attempts.reduce((most, { attempt }) => Math.max(most, attempt), 1);
  const [suites, agents] = [attempts.map(({ suite }) => suite), attempts.map(({ agent }) => agent)];
  return runCommand(
    {
      suites: distinct(suites),
      scenarios: ids.length > MOST_NAMED ? [] : ids,
      agents: distinct(agents),
      repeat,
    },
    place,
  );
}
