import { scriptedAgent } from '../../agents/scripted.js';
import type { BudgetLimits } from '../../run/budget.js';
import { planJobs } from '../../run/plan/jobs.js';
import { suitesFor } from '../../run/plan/suites.js';
import type { RunRequest } from '../../store/layout.js';
import { abortOnInterrupt, execute, type ExecutionFlags } from '../execute.js';
import { Progress } from '../progress.js';

interface RunFlags extends ExecutionFlags, BudgetLimits, Omit<RunRequest, 'targets'> {
  workers: number;
  resume?: string;
}

export async function run(targets: string[], flags: RunFlags): Promise<number> {
  const { workers, resume, out, json, open, headed, trace, maxCost, maxTokens, ...rest } = flags;
  const given = { ...rest, targets };
  const { request = given, resuming } =
    resume === undefined ? {} : (await import('../../run/plan/resume.js')).resumeOf(resume, given);
  const { agent = [scriptedAgent.name] } = request;
  const loaded = suitesFor(request, agent);
  const jobs = await planJobs(loaded, request);
  const progress = new Progress(json ? process.stderr : process.stdout);
  const signal = abortOnInterrupt(progress, 'Interrupted. Attempts that have finished are kept.');
  return execute(
    jobs,
    {
      ...request,
      request,
      loaded,
      resuming,
      workers,
      out,
      json,
      open,
      headed,
      trace,
      maxCost,
      maxTokens,
      signal,
    },
    progress,
  );
}
