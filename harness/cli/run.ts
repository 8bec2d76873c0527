import { scriptedAgent } from '../agents/scripted.js';
import { planJobs, type Selection } from '../run/plan.js';
import { loadSuites } from '../suite/load.js';
import { execute, interruption, type ExecutionFlags } from './execute.js';
import { Progress } from './progress.js';

export interface RunFlags extends ExecutionFlags, Omit<Selection, 'agent'> {
  url?: string;
  agent?: string[];
  workers: number;
  timeout?: number;
}

/** `stopline run`. Returns the exit code. */
export async function run(targets: string[], flags: RunFlags): Promise<number> {
  const { url, agent = [scriptedAgent.name], timeout } = flags;
  const suites = loadSuites(targets.length > 0 ? targets : ['scenarios'], {
    url,
    scripted: agent.includes(scriptedAgent.name),
  });
  if (timeout !== undefined) for (const suite of suites) suite.timeouts.attempt = timeout;
  const jobs = await planJobs(suites, { ...flags, agent });
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  return execute(
    jobs,
    flags,
    progress,
    interruption(progress, 'Interrupted. Attempts that have finished are kept.'),
  );
}
