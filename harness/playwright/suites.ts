import type { Agent } from '../agents/agent.js';
import { scriptedAgent } from '../agents/scripted.js';
import { wasSkipped } from '../record/record.js';
import { renderCard } from '../report/card.js';
import { describeAgent } from '../report/words.js';
import { assertOptions } from '../run/library-options.js';
import { planJobs } from '../run/plan/jobs.js';
import { isExclusive } from '../run/site/pool.js';
import { loadSuites } from '../suite/load/index.js';
import type { Suite } from '../suite/schema/suite.js';
import { test } from './fixture.js';
import { attemptInTest, withTimeoutPaused } from './test-attempt.js';
import type { StoplineOptions, SuiteTestOptions } from './types.js';

/** Declares a test for each scenario, agent and system prompt of these suites. A scenario's tags become the test's. */
export function testSuites(targets: string | string[] = 'scenarios', options: SuiteTestOptions = {}): void {
  assertOptions('testSuites', options);
  const { agents = [scriptedAgent.name], checks } = options;
  const scripted = agents.includes(scriptedAgent.name);
  const load = ({ url, storageState }: StoplineOptions): Suite[] =>
    loadSuites([targets].flat(), {
      url: options.url ?? (options.tools === undefined ? url : undefined),
      storageState: options.storageState ?? storageState,
      tools: options.tools,
      scripted,
    }).map((suite) => ({ ...suite, checks }));
  for (const suite of load({})) {
    // The project's options are not known until a test runs.
    const reload = (projectOptions: StoplineOptions): Suite[] =>
      (projectOptions.url ?? projectOptions.storageState) === undefined
        ? [suite]
        : load(projectOptions).filter(({ name }) => name === suite.name);
    test.describe(suite.name, () => {
      test.describe.configure({ mode: needsOneWorker(suite) ? 'default' : 'parallel' });
      for (const agent of options.agents ?? suite.defaultAgents ?? agents) declareTests(suite, agent, reload);
    });
  }
}

/** Workers are separate processes, so they can't share a fixed port, or a server that is reset between attempts. */
function needsOneWorker({ site }: Suite): boolean {
  return site !== undefined && (site.start === undefined ? isExclusive(site) : !site.url.includes('{port}'));
}

function declareTests(
  suite: Suite,
  agent: string | Agent,
  reload: (projectOptions: StoplineOptions) => Suite[],
): void {
  const name = typeof agent === 'string' ? agent : agent.name;
  const followsScript = [scriptedAgent.name, 'replay'].includes(name);
  const prompts =
    followsScript || Object.keys(suite.prompts).length === 0 ? [undefined] : Object.keys(suite.prompts);
  for (const { id, tags } of suite.scenarios) {
    for (const prompt of prompts) {
      const title = name === scriptedAgent.name ? id : `${id} [${describeAgent({ agent: name, prompt })}]`;
      test(
        title,
        { tag: tags.map((tag) => `@${tag.replace(/\s+/g, '-')}`) },
        async ({ stoplineWorker, stoplineOptions }, info) => {
          for (const job of await planJobs(reload(stoplineOptions), {
            agent: [agent],
            scenario: [id],
            prompt: prompt === undefined ? undefined : [prompt],
          })) {
            const { record } = await withTimeoutPaused(info, job, () =>
              attemptInTest(stoplineWorker, job, info),
            );
            test.skip(wasSkipped(record), record.notRunReason);
            if (record.verdict !== 'passed')
              throw Object.assign(new Error(`\n${renderCard(record)}`), { stack: undefined });
          }
        },
      );
    }
  }
}
