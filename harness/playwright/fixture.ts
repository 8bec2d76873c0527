import path from 'node:path';
import { test as base } from '@playwright/test';
import { scriptedAgent } from '../agents/scripted.js';
import { UserError } from '../base/errors.js';
import { assertOptions } from '../run/library-options.js';
import { planJobs, type Job } from '../run/plan/jobs.js';
import { DEFAULT_OUT } from '../store/layout.js';
import { unscriptedScenario } from '../suite/empty.js';
import { loadSuites, suiteFrom, type LoadOptions } from '../suite/load/index.js';
import type { Suite } from '../suite/schema/suite.js';
import { OpenAttempt } from './fixture-attempt.js';
import { attemptInTest, OVERHEAD_MS, withTimeoutPaused } from './test-attempt.js';
import type { Outcome, Stopline, StoplineOptions } from './types.js';
import { VerdictGuard } from './verdict-guard.js';
import { StoplineWorker } from './worker.js';

interface WorkerFixtures {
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
    { scope: 'worker', box: true, timeout: OVERHEAD_MS },
  ],
  stopline: [
    async ({ stoplineWorker, stoplineOptions, baseURL, storageState: login }, use, info) => {
      const { suite: file, url, storageState } = stoplineOptions;
      const title = info.titlePath.slice(1).join(' › ');
      const openAttempts: OpenAttempt[] = [];
      const guard = (VerdictGuard.current = new VerdictGuard());
      const attempt = async (job: Job): Promise<Outcome> =>
        guard.watch(await attemptInTest(stoplineWorker, job, info));
      let isTestRunning = true;
      const baseSuite = { extends: file && path.resolve(file) };
      const loadOptions = (scripted: boolean): LoadOptions => {
        const { site } = suiteFrom(baseSuite, info.file);
        const usesLogin =
          typeof login === 'string' && site?.storageState === undefined && (site ?? url ?? baseURL);
        return {
          url: url ?? (site ? undefined : baseURL),
          storageState: storageState ?? (usesLogin ? login : undefined),
          scripted,
        };
      };
      const suiteWith = (scenarios: object[], scripted: boolean): Suite =>
        suiteFrom({ ...baseSuite, scenarios }, info.file, loadOptions(scripted));
      await use({
        async open(start, { user = '(The test is the agent.)' } = {}) {
          const suite = suiteWith([], false);
          if (!suite.site)
            throw new UserError('usage', 'There is no site. Set `baseURL`, or `stoplineOptions.suite`.');
          const scenario = unscriptedScenario(title, user, start);
          const opened = await OpenAttempt.open(
            (agent) => attempt({ suite, scenario, agent, attempt: 1, unscripted: true }),
            (work) => (isTestRunning ? withTimeoutPaused(info, { suite }, work) : work()),
          );
          openAttempts.push(opened);
          return opened;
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
              ? [loadSuites([file ?? ''], loadOptions(scripted)), scenario]
              : [[suiteWith([{ id: title, ...scenario }], scripted)], scenario.id ?? title];
          const [job] = (await planJobs(suites, {
            agent: [agent],
            scenario: [id],
            prompt: prompt === undefined ? undefined : [prompt],
          })) as [Job];
          return withTimeoutPaused(info, job, () => attempt(job));
        },
      });
      isTestRunning = false;
      // If the test timed out, the worker aborts its open attempts when it closes.
      if (info.status === 'timedOut') return;
      for (const opened of openAttempts) await opened.end();
      if (info.status === 'passed') guard.throwIfUnasserted();
    },
    { timeout: OVERHEAD_MS },
  ],
});
