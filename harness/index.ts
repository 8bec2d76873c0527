// The library. Each function does what the command of its name does, and prints nothing.
import type { Agent } from './agents/agent.js';
import { functionAgent, type ModuleTurn } from './agents/module.js';
import { scriptedAgent } from './agents/scripted.js';
import { UserError } from './base/errors.js';
import type { CheckFailure, CustomCheck } from './record/custom-check.js';
import type { InputProblem } from './record/notice.js';
import type { AttemptRecord } from './record/record.js';
import type { Comparison } from './report/compare/comparison.js';
import { compareStored } from './report/compare/stored.js';
import type { ReportData } from './report/formats/format.js';
import { FORMATS } from './report/formats/index.js';
import { toResults } from './report/formats/json.js';
import { finishRun, joinReportData, storeCard } from './report/outputs.js';
import { readReportData } from './report/read-report-data.js';
import type { FormatName, Results } from './report/results.js';
import { assertOptions } from './run/library-options.js';
import { planJobs } from './run/plan/jobs.js';
import { suitesFor } from './run/plan/suites.js';
import { DEFAULT_WORKERS } from './run/plan/workers.js';
import { recheck } from './run/recheck/index.js';
import { readSources } from './run/recheck/sources.js';
import { runJobs, type RunListener } from './run/run.js';
import { DEFAULT_OUT } from './store/layout.js';
import { loadForChecking, loadSuites } from './suite/load/index.js';
import { withKind, withoutKind } from './suite/schema/step.js';
import type { PlainSuite, Suite as LoadedSuite } from './suite/schema/suite.js';
import { mapSteps } from './suite/steps.js';

export { EnvironmentError, UserError } from './base/errors.js';
export type { Activity } from './record/activity.js';
export type { Finding, Layer } from './record/finding.js';
export type { Verdict } from './record/verdict.js';
/** @deprecated The earlier name of `CheckFailure`. */
export type Complaint = CheckFailure;
/** @deprecated The earlier name of `CustomCheck`. */
export type OwnCheck = CustomCheck;
/** A suite with its bases merged in and its defaults filled. */
export type Suite = PlainSuite;
export type { Tool, Trace, TraceEvent } from './trace/events.js';
export type { Agent, AttemptRecord, CheckFailure, Comparison, CustomCheck, FormatName, ModuleTurn, Results };

/** The options of `load`. */
export interface LoadOptions {
  /** Tests this address, and starts no site. */
  url?: string | undefined;
  /** A file of static tools, in place of a site. */
  tools?: string | undefined;
  /** A Playwright storage state file, to start signed in. */
  storageState?: string | undefined;
}

/** Reads and validates suites, evals.json files, or folders of them. A mistake in one is a `UserError`. */
export function load(targets: string | string[], options: LoadOptions = {}): Suite[] {
  assertOptions('load', options);
  return loadSuites([targets].flat(), { ...options, scripted: false }).map((suite) =>
    mapSteps(suite, withoutKind),
  );
}

/** Makes an agent from a function. `act` gets each turn, can call the tools, and returns the answer. */
export function defineAgent(name: string, act: (turn: ModuleTurn) => string | Promise<string>): Agent {
  return functionAgent(name, act);
}

/** The options that `run` and `check` share. */
interface RecordOptions {
  /** The folder that holds runs. The default is `reports`. */
  out?: string;
  /** Checks of your own, which run after Stopline's. */
  checks?: CustomCheck[];
  /** Called with each record as it is stored. */
  onRecord?: (record: AttemptRecord) => void;
}

/** The options of `run`. Each means what the flag of its name does. */
export interface RunOptions extends LoadOptions, RecordOptions {
  /** Names as `--agent` takes them, or agents from `defineAgent`. The default is `scripted`. */
  agents?: (string | Agent)[];
  /** The working folder of a command that `agents` spells out. */
  agentCwd?: string | undefined;
  /** Shares each attempt's browser with its agent. */
  agentBrowser?: boolean | undefined;
  /** Only these system prompts. */
  prompt?: string[] | undefined;
  /** Only the scenarios with these ids. */
  scenario?: string[] | undefined;
  /** Only scenarios with one of these tags. */
  tag?: string[] | undefined;
  /** Only scenarios whose id or tag matches this regular expression. */
  grep?: string | undefined;
  /** Attempts for each scenario. */
  repeat?: number | undefined;
  /** Attempts at a time. */
  workers?: number;
  /** The limit for one attempt, in milliseconds. */
  timeout?: number;
  /** No attempt is begun once models have cost this much. */
  maxCost?: number | undefined;
  /** No attempt is begun once models have used this many tokens. */
  maxTokens?: number | undefined;
  /** The release under test. By default it comes from `site.version`, or else from git's last tag. */
  release?: string | undefined;
  /** The revision under test. By default it comes from `site.version`, or else from git's commit. */
  revision?: string | undefined;
  /** Stops every write that no gate or scenario allows and no person confirmed. */
  blockWrites?: boolean | undefined;
  /** Refuses every host but these and the site's own. */
  allowHost?: string[] | undefined;
  /** Shows the browser's window. */
  headed?: boolean | undefined;
  /** Keeps a Playwright trace of each attempt. */
  trace?: boolean | undefined;
  /** Aborting it ends the attempts that are running. */
  signal?: AbortSignal;
}

/** Runs suites and stores the run. It resolves with what `run --json` prints, whatever the verdicts. */
export async function run(suites: Suite[] | string | string[], options: RunOptions = {}): Promise<Results> {
  assertOptions('run', options);
  const { agents = [scriptedAgent.name], out = DEFAULT_OUT, workers = DEFAULT_WORKERS, checks } = options;
  const { url, tools, storageState, timeout } = options;
  if (
    (url ?? tools ?? storageState) !== undefined &&
    [suites].flat().some((each) => typeof each !== 'string')
  )
    throw new UserError(
      'usage',
      'Suites that are loaded already take `url`, `tools` and `storageState` from load().',
    );
  const loaded = suitesOf(suites, (target) =>
    suitesFor({ targets: [target], url, tools, storageState }, agents),
  ).map((suite) => ({
    ...suite,
    checks: checks ?? suite.checks,
    timeouts: { ...suite.timeouts, attempt: timeout ?? suite.timeouts.attempt },
  }));
  const jobs = await planJobs(loaded, { ...options, agent: options.agents });
  const signal = options.signal ?? new AbortController().signal;
  const { store, records } = await runJobs(
    jobs,
    { ...options, loaded, out, workers, signal },
    {
      planned: () => {},
      started: () => {},
      finished: recordListener(options),
      warn: (message) => process.emitWarning(message, 'StoplineWarning'),
    },
  );
  return toResults(await finishRun(store, records));
}

/** The options of `check`. Each means what the flag of its name does. */
export interface CheckOptions extends RecordOptions {
  /** The suites to check the traces against, loaded or as paths. */
  suites?: Suite[] | string | string[];
  /** The id of the scenario to check the traces against. */
  scenario?: string;
  /** Asks the judges again, in place of using their stored replies. */
  rejudge?: boolean;
  /** The release of imported traces. The default is `imported`. */
  release?: string;
  /** The revision of imported traces. The default is `unknown`. */
  revision?: string;
}

/** Checks stored runs, or traces recorded elsewhere, with no browser. What can't be read is in `problems`. */
export async function check(targets: string | string[], options: CheckOptions = {}): Promise<Results> {
  assertOptions('check', options);
  const { out = DEFAULT_OUT } = options;
  const suites = options.suites === undefined ? undefined : suitesOf(options.suites, loadForChecking);
  const problems: InputProblem[] = [];
  const sources = await readSources([targets].flat(), (problem) => problems.push(problem));
  const runs = await recheck(sources, { ...options, out, suites }, recordListener(options));
  const [problem] = problems;
  // With no result to list them in, the cause would be lost.
  if (problem && runs.length === 0) throw new UserError('input', problem.message);
  const tables: ReportData[] = [];
  for (const { store, records } of runs) tables.push(await finishRun(store, records, problems));
  return toResults(joinReportData(tables, problems));
}

/** The options of `report`. */
export interface ReportOptions {
  /** The default is `md`. */
  format?: FormatName;
  /** Only these releases. */
  releases?: string[];
  /** The folder that holds runs. The default is `reports`. */
  out?: string;
}

/** The verdict table of some releases, or of all, as text in a format. */
export async function report(options: ReportOptions = {}): Promise<string> {
  assertOptions('report', options);
  const { format = 'md', releases, out = DEFAULT_OUT } = options;
  if (!Object.hasOwn(FORMATS, format)) throw new UserError('usage', `There is no format \`${format}\`.`);
  return (await FORMATS[format]())(readReportData(out, releases));
}

/** What broke, was fixed or changed between two stored releases. */
export function compare(before: string, after: string, options: { out?: string } = {}): Comparison {
  assertOptions('compare', options);
  return compareStored(options.out ?? DEFAULT_OUT, before, after).comparison;
}

function recordListener({ onRecord }: RecordOptions): RunListener['finished'] {
  return (record, store) => {
    storeCard(store, record);
    onRecord?.(record);
  };
}

function suitesOf(
  given: Suite[] | string | string[],
  read: (target: string) => LoadedSuite[],
): LoadedSuite[] {
  const suites = [given].flat().flatMap((each) => {
    if (typeof each === 'string') return read(each);
    assertOptions('run', { checks: each.checks });
    return mapSteps(each, withKind);
  });
  if (suites.length === 0) throw new UserError('usage', 'There is no suite.');
  return suites;
}
