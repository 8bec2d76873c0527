import path from 'node:path';
import { test as base } from '@playwright/test';
import type { z } from 'zod';
import type { Agent } from '../agents/agent.js';
import { scriptedAgent } from '../agents/scripted.js';
import { UserError } from '../base/errors.js';
import { renderCard } from '../report/card.js';
import { assertOptions } from '../run/library-options.js';
import { planJobs, type Job } from '../run/plan/jobs.js';
import type { RunSettings } from '../run/resources.js';
import { DEFAULT_OUT } from '../store/layout.js';
import { unscriptedScenario } from '../suite/empty.js';
import { loadSuites, suiteFrom, type LoadOptions } from '../suite/load/index.js';
import type { scenario as scenarioSchema, Suite } from '../suite/schema/suite.js';
import { Visit } from './fixture-attempt.js';
import { attempt, CLOSING_MS, offTheClock } from './test-attempt.js';
import { VerdictGuard } from './verdict-guard.js';
import { StoplineWorker, type Outcome } from './worker.js';

/** Set these as `stoplineOptions` under `use`. All but `suite` have the meaning of the flags of `stopline run`. */
export interface StoplineOptions extends Partial<Omit<RunSettings, 'signal' | 'headed'>> {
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
  stoplineWorker: StoplineWorker;
}

export const test = base.extend<{ stopline: Stopline }, WorkerFixtures>({
  stoplineOptions: [{}, { scope: 'worker', option: true }],
  stoplineWorker: [
    async ({ stoplineOptions, headless }, use) => {
      const worker = new StoplineWorker({ out: DEFAULT_OUT, ...stoplineOptions, headed: !headless });
      await use(worker);
      await worker.close();
    },
    { scope: 'worker', box: true, timeout: CLOSING_MS },
  ],
  stopline: [
    async ({ stoplineWorker, stoplineOptions, baseURL, storageState: login }, use, info) => {
      const { suite: file, url, storageState } = stoplineOptions;
      const title = info.titlePath.slice(1).join(' › ');
      const visits: Visit[] = [];
      const vigil = new VerdictGuard();
      let isTesting = true;
      const shared = { extends: file && path.resolve(file) };
      const loading = (scripted: boolean): LoadOptions => {
        const { site } = suiteFrom(shared, info.file);
        const takesLogin =
          typeof login === 'string' && site?.storageState === undefined && (site ?? url ?? baseURL);
        return {
          url: url ?? (site ? undefined : baseURL),
          storageState: storageState ?? (takesLogin ? login : undefined),
          scripted,
        };
      };
      const suiteWith = (scenarios: object[], scripted: boolean): Suite =>
        suiteFrom({ ...shared, scenarios }, info.file, loading(scripted));
      await use({
        async open(start, { user = '(The test is the agent.)' } = {}) {
          const suite = suiteWith([], false);
          if (!suite.site)
            throw new UserError('usage', 'There is no site. Set `baseURL`, or `stoplineOptions.suite`.');
          const scenario = unscriptedScenario(title, user, start);
          const visit = await Visit.open(
            async (agent) =>
              vigil.over(
                await attempt(stoplineWorker, { suite, scenario, agent, attempt: 1, unscripted: true }, info),
              ),
            (work) => (isTesting ? offTheClock(info, { suite }, work) : work()),
          );
          visits.push(visit);
          return visit;
        },
        async run(scenario, options = {}) {
          assertOptions('stopline.run', options);
          const { agent = scriptedAgent.name, prompt } = options;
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
          return vigil.over(
            await offTheClock(info, job as Job, () => attempt(stoplineWorker, job as Job, info)),
          );
        },
      });
      isTesting = false;
      // A visit whose test ran out of time is cut short when the worker closes, and has no verdict.
      if (info.status === 'timedOut') return;
      for (const visit of visits) await visit.end();
      if (info.status === 'passed' && vigil.unexcused.length > 0)
        throw new Error(vigil.unexcused.map((record) => renderCard(record)).join('\n'));
    },
    { timeout: CLOSING_MS },
  ],
});
