import { McpClient } from '../../agents/mcp-client.js';
import { UserError } from '../../base/errors.js';
import { suggest } from '../../base/text.js';
import { withBrowser, type Job } from '../../run/plan/jobs.js';
import { emptySuite, unscriptedScenario } from '../../suite/empty.js';
import { fillEnvironment } from '../../suite/environment.js';
import { loadSuites } from '../../suite/load/index.js';
import { LONGEST_TIMEOUT_MS, type Scenario, type Suite } from '../../suite/schema/suite.js';
import { abortOnInterrupt, execute, type ExecutionFlags } from '../execute.js';
import { EXIT } from '../exit.js';
import { Progress } from '../progress.js';

interface McpFlags extends ExecutionFlags {
  suite?: string[];
  scenario?: string;
  http?: boolean;
  agentBrowser?: boolean;
}

/** Standard output is the client's, so everything else goes to standard error. */
export async function mcp(url: string | undefined, flags: McpFlags): Promise<number> {
  const { suite, scenario } = chooseScenario(url, flags);
  const progress = new Progress(process.stderr);
  const client = new McpClient(
    scenario && fillEnvironment(scenario, `The scenario \`${scenario.id}\``, () => {}),
  );
  const job: Job = {
    suite: { ...suite, timeouts: { ...suite.timeouts, attempt: LONGEST_TIMEOUT_MS } },
    scenario: scenario ?? unscriptedScenario('mcp-session', '(The client has its own user.)'),
    agent: withBrowser(client.agent, suite, flags.agentBrowser),
    attempt: 1,
    unscripted: !scenario,
  };
  // Ctrl-C ends the session but not the run, so the session still gets a verdict.
  abortOnInterrupt(progress, 'Ending the session.').addEventListener('abort', () => client.end());
  try {
    if (flags.http) console.log(await client.serveHttp());
    // Some clients first start a server only to see what it speaks. That is no attempt.
    else if (!(await client.serveStdio())) return EXIT.ok;
    return await execute([job], { ...flags, workers: 1, signal: new AbortController().signal }, progress);
  } finally {
    await client.close();
    process.stdin.destroy();
  }
}

function chooseScenario(
  url: string | undefined,
  { suite: files, scenario: id, storageState }: McpFlags,
): { suite: Suite; scenario?: Scenario } {
  const suites = files ? loadSuites(files, { url, storageState, scripted: false }) : [];
  const all = suites.flatMap((suite) => suite.scenarios.map((scenario) => ({ suite, scenario })));
  if (id !== undefined) {
    const named = all.find(({ scenario }) => scenario.id === id);
    if (named) return named;
    const ids = all.map(({ scenario }) => scenario.id);
    const hint = files ? suggest(id, ids) : 'Name its suite with `--suite`.';
    throw new UserError('usage', `There is no scenario \`${id}\`. ${hint}`);
  }
  const suite = suites[0] ?? (url && emptySuite({ url, storageState }));
  if (!suite) throw new UserError('usage', 'Give the address of a page, or a suite with `--suite`.');
  return { suite };
}
