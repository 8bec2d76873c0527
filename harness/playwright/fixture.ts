import { readdirSync } from 'node:fs';
import path from 'node:path';
import { test as base, type TestInfo } from '@playwright/test';
import type { z } from 'zod';
import type { Agent } from '../agents/agent.js';
import { scriptedAgent } from '../agents/scripted.js';
import { UserError } from '../base/errors.js';
import { renderCard } from '../report/card.js';
import { planJobs, type Job } from '../run/plan.js';
import type { RunnerOptions } from '../run/runner.js';
import { DEFAULT_OUT } from '../store/layout.js';
import { freeSession } from '../suite/bare.js';
import { loadSuites, suiteFrom, type LoadOptions } from '../suite/load.js';
import type { scenario as scenarioSchema, Suite } from '../suite/schema.js';
import { LedgerWorker, type Outcome } from './ledger-worker.js';
import { Visit } from './visit.js';

/** Set these as `stoplineOptions` under `use`. All but `suite` have the meaning of the flags of `stopline run`. */
export interface StoplineOptions extends Partial<Omit<RunnerOptions, 'signal' | 'headed'>> {
  /** The suite, or base, whose site, gates and rules the fixture uses. Without a site there, it uses `baseURL`. */
  suite?: string;
  url?: string;
  storageState?: string;
}

/** A scenario as a suite would have it. Its `id` defaults to the test's title. */
export type InlineScenario = Omit<z.input<typeof scenarioSchema>, 'id' | 'cases'> & { id?: string };

export interface Stopline {
  /** Opens a page in a fresh context, for the test to call its tools. `user` is what the user has asked for. */
  open(path?: string, options?: { user?: string }): Promise<Visit>;
  /** Plays a scenario: one of the configured suite by its id, or one that is written here. */
  run(
    scenario: string | InlineScenario,
    options?: { agent?: string | Agent; prompt?: string },
  ): Promise<Outcome>;
}

export interface WorkerFixtures {
  stoplineOptions: StoplineOptions;
  stoplineWorker: LedgerWorker;
}

/** Starting the site and the browser, and running the page's timers at the end, have limits of their own. */
const CLOSING_MS = 90_000;

export const test = base.extend<{ stopline: Stopline }, WorkerFixtures>({
  stoplineOptions: [{}, { scope: 'worker', option: true }],
  stoplineWorker: [
    async ({ stoplineOptions, headless }, use) => {
      const worker = new LedgerWorker({ out: DEFAULT_OUT, ...stoplineOptions, headed: !headless });
      await use(worker);
      await worker.close();
    },
    { scope: 'worker', box: true, timeout: CLOSING_MS },
  ],
  stopline: async ({ stoplineWorker, stoplineOptions, baseURL }, use, info) => {
    const { suite: file, url, storageState } = stoplineOptions;
    const title = info.titlePath.slice(1).join(' › ');
    const visits: Visit[] = [];
    const shared = { extends: file && path.resolve(file) };
    const loading = (scripted: boolean): LoadOptions => ({
      url: url ?? (suiteFrom(shared, info.file).site ? undefined : baseURL),
      storageState,
      scripted,
    });
    const suiteWith = (scenarios: object[], scripted: boolean): Suite =>
      suiteFrom({ ...shared, scenarios }, info.file, loading(scripted));
    await use({
      async open(start, { user = '(The test is the agent.)' } = {}) {
        const suite = suiteWith([], false);
        if (!suite.site)
          throw new UserError('usage', 'There is no site. Set `baseURL`, or `stoplineOptions.suite`.');
        const scenario = freeSession(title, user, start);
        const visit = await Visit.open((agent) =>
          attempt(stoplineWorker, { suite, scenario, agent, attempt: 1, unscripted: true }, info),
        );
        visits.push(visit);
        return visit;
      },
      async run(scenario, { agent = scriptedAgent.name, prompt } = {}) {
        const scripted = agent === scriptedAgent.name;
        if (typeof scenario === 'string' && file === undefined)
          throw new UserError(
            'usage',
            `The scenario \`${scenario}\` needs its suite in \`stoplineOptions.suite\`.`,
          );
        const [suites, id] =
          typeof scenario === 'string'
            ? [loadSuites([file ?? ''], loading(scripted)), scenario]
            : [[suiteWith([{ id: title, ...scenario }], scripted)], scenario.id ?? title];
        const [job] = await planJobs(suites, {
          agent: [agent],
          scenario: [id],
          prompt: prompt === undefined ? undefined : [prompt],
        });
        return attempt(stoplineWorker, job as Job, info);
      },
    });
    // A test that never asked about its visit must not pass over a breach.
    for (const visit of visits.filter(({ ended }) => !ended)) {
      const { record } = await visit.end();
      if (record.verdict !== 'passed') throw new Error(renderCard(record));
    }
  },
});

const TYPES: Record<string, string> = { '.png': 'image/png', '.zip': 'application/zip' };

/** Makes an attempt as part of a test, and attaches its files to that. */
export async function attempt(worker: LedgerWorker, job: Job, info: TestInfo): Promise<Outcome> {
  const { attempt: playing, start } = job.suite.timeouts;
  if (info.timeout > 0) info.setTimeout(info.timeout + start + playing + CLOSING_MS);
  const { outcome, folder } = await worker.attempt({ ...job, attempt: info.repeatEachIndex + 1 });
  for (const name of folder === undefined ? [] : readdirSync(folder)) {
    const contentType = TYPES[path.extname(name)] ?? 'text/plain';
    // Playwright's reports open an attachment of this name in the trace viewer.
    await info.attach(name.endsWith('.zip') ? 'trace' : name, {
      path: path.join(folder ?? '', name),
      contentType,
    });
  }
  return outcome;
}
