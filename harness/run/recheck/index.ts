import { UserError } from '../../base/errors.js';
import { getOrAdd } from '../../base/group.js';
import { collapseSpaces, suggest } from '../../base/text.js';
import type { CustomCheck } from '../../record/custom-check.js';
import type { JudgeOptions } from '../../judges/index.js';
import type { AttemptRecord, PlannedAttempt } from '../../record/record.js';
import { CORPUS_RELEASE, recordId } from '../../store/layout.js';
import { RunWriter } from '../../store/run-writer.js';
import { NO_RULES } from '../../suite/empty.js';
import type { Rules, Scenario, Suite } from '../../suite/schema/suite.js';
import { scenarioVersion } from '../../suite/version.js';
import { eventsOf, type Trace } from '../../trace/events.js';
import { Secrets } from '../../trace/secrets.js';
import { Baselines } from '../baseline.js';
import { buildRecord } from '../build-record.js';
import { attemptKey, type Source } from './source.js';
import { trustedSuite } from './trusted-suite.js';

export interface RecheckOptions {
  out: string;
  /** Used in place of a stored run's own suites. */
  suites: Suite[] | undefined;
  checks?: CustomCheck[];
  scenario?: string;
  /** Only the trace with this `source.attempt`. */
  only?: string;
  /** Asks judges again where a trace holds their judgement already. */
  rejudge?: boolean;
  /** For traces from elsewhere. A stored attempt keeps its own. */
  release?: string;
  revision?: string;
}

/** A new run, and the records in it. */
interface Rechecked {
  store: RunWriter;
  records: AttemptRecord[];
}

interface Match {
  suite: Suite | undefined;
  scenario: Scenario | undefined;
}

const NO_SCENARIO = 'No scenario of the suite matches this trace, so it got only the checks that need none.';

/** Evaluates traces again, with no browser and no agent. Each release among them gets one new run. */
export async function recheck(
  sources: Iterable<Source>,
  options: RecheckOptions,
  finished: (record: AttemptRecord, store: RunWriter, source: Source) => void,
): Promise<Rechecked[]> {
  const runs = new Map<string, Rechecked>();
  const attempts = new Map<string, number>();
  const seen = new Set<string>();
  const baselines = new Baselines(options.out);
  for (const source of sources) {
    const key = attemptKey(source);
    if (seen.has(key)) continue;
    seen.add(key);
    const own =
      options.suites || !source.suite
        ? []
        : [source.stored ? await trustedSuite(source.suite, source.stored) : source.suite];
    const found = matchOf(source, options.suites ?? own, options);
    const match = {
      ...found,
      rules: { ...(found.suite ?? NO_RULES), ...(options.checks && { checks: options.checks }) },
    };
    const described = plannedFrom(source, match, options, attempts);
    if ((options.only ?? key) !== key) continue;
    const { release } = described;
    const run = getOrAdd(runs, release, () => ({
      store: RunWriter.withoutPlan(options.out, release),
      records: [],
    }));
    if (match.suite) run.store.addSuite(match.suite);

    const planned: PlannedAttempt = {
      ...described,
      id: recordId(run.store.manifest.id, run.records.length, described.scenario),
      source: { file: source.file.replaceAll('\\', '/'), line: source.imported?.line, attempt: key },
    };
    const judging = { again: options.rejudge ?? false, baseline: baselines.answersFor(match.rules, planned) };
    const unmatched = options.suites !== undefined && !match.scenario;
    const record = await recheckSource(source, planned, { ...match, unmatched }, run.store, judging);
    run.records.push(record);
    finished(record, run.store, source);
  }
  if (runs.size === 0 && options.only !== undefined)
    throw new UserError(
      'input',
      `No trace there is \`${options.only}\`.`,
      'If the file has changed, check it without `--only`.',
    );
  return [...runs.values()];
}

async function recheckSource(
  { imported, stored }: Source,
  planned: PlannedAttempt,
  { rules, scenario, unmatched }: Match & { rules: Rules; unmatched: boolean },
  store: RunWriter,
  judging: Pick<JudgeOptions, 'again' | 'baseline'>,
): Promise<AttemptRecord> {
  // An attempt that never ran has no trace, so its record is copied.
  if (!imported) return store.append({ ...(stored as AttemptRecord), ...planned });
  const { signal } = new AbortController();
  const recording = { trace: imported.trace, secrets: new Secrets(), scenario, rules, signal };
  const { record, timeline } = await buildRecord(planned, { ...recording, ...judging });
  if (unmatched) {
    record.unassessed.unshift('scenario');
    record.unassessedReasons = { scenario: NO_SCENARIO, ...record.unassessedReasons };
  }
  return store.append(record, timeline.trace);
}

/** By `--scenario`, then by the trace's own scenario, then by its first user message, then by its name. */
function matchOf(source: Source, suites: Suite[], options: RecheckOptions): Match {
  const storedFirst = suites.toSorted(
    (a, b) => Number(b.name === source.stored?.suite) - Number(a.name === source.stored?.suite),
  );
  const all = storedFirst.flatMap((suite) => suite.scenarios.map((scenario) => ({ suite, scenario })));
  const withId = (id: string | undefined): Match | undefined =>
    all.find(({ scenario }) => scenario.id === id);
  if (options.scenario !== undefined) {
    const named = withId(options.scenario);
    if (named) return named;
    const ids = all.map(({ scenario }) => scenario.id);
    const hint = all.length > 0 ? suggest(options.scenario, ids) : 'Name its suite with `--suite`.';
    throw new UserError('usage', `There is no scenario \`${options.scenario}\`. ${hint}`);
  }
  const trace = source.imported?.trace;
  const own = source.stored
    ? (source.stored.judgedAs ?? source.stored.scenario)
    : trace?.header.startedAt !== undefined
      ? trace.header.scenario
      : source.imported.scenario;
  const prompt = trace && firstPrompt(trace);
  const samePrompt = all.filter(
    ({ scenario }) =>
      prompt !== undefined && normalise(scenario.steps.find((step) => step.kind === 'user')?.user) === prompt,
  );
  const byName = withId(trace?.header.scenario);
  const byPrompt = samePrompt.find((each) => each === byName) ?? samePrompt[0];
  return withId(own) ?? byPrompt ?? byName ?? { suite: storedFirst[0], scenario: undefined };
}

function firstPrompt({ events }: Trace): string | undefined {
  const turn = eventsOf(events, 'step').find(({ actor }) => actor === 'agent');
  return normalise(
    eventsOf(events, 'message').find(({ id, role }) => role === 'user' && id > (turn?.id ?? 0))?.text,
  );
}

function normalise(text: string | undefined): string | undefined {
  return text && collapseSpaces(text.normalize('NFKC'));
}

function plannedFrom(
  source: Source,
  { suite, scenario, rules }: Match & { rules: Rules },
  options: RecheckOptions,
  attempts: Map<string, number>,
): Omit<PlannedAttempt, 'id'> {
  const judgedBy = {
    suite: suite?.name ?? '',
    judgedAs: scenario?.id,
    scenarioVersion: scenarioVersion(scenario ?? { setup: [], steps: [] }, rules),
    tags: scenario?.tags ?? [],
    category: scenario?.category,
  };
  if (source.stored) {
    const { agent, cwd, browser, prompt, attempt, release, revision, startPath } = source.stored;
    const kept = { agent, cwd, browser, prompt, attempt, release, revision, startPath };
    return { scenario: source.stored.scenario, ...judgedBy, ...kept };
  }
  const { header } = source.imported.trace;
  // A transcript names itself, while the Inspector's files have only the name that someone saved them under.
  const name = header.source.startsWith('inspector') ? (scenario?.id ?? header.scenario) : header.scenario;
  const cell = JSON.stringify([name, header.agent]);
  attempts.set(cell, (attempts.get(cell) ?? 0) + 1);
  return {
    scenario: name,
    ...judgedBy,
    agent: header.agent,
    attempt: source.imported.attempt ?? attempts.get(cell) ?? 1,
    release: options.release ?? (source.failure ? CORPUS_RELEASE : 'imported'),
    revision: options.revision ?? 'unknown',
    startPath: scenario?.path ?? '',
  };
}
