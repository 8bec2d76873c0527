import { agentNamed } from '../agents/registry.js';
import { scriptedAgent } from '../agents/scripted.js';
import { UserError } from '../base/errors.js';
import { FORMATS } from '../report/formats.js';
import { oneLine } from '../report/words.js';
import { planJobs, type Job } from '../run/plan.js';
import type { RunListener } from '../run/run.js';
import type { RunWriter } from '../store/run-writer.js';
import { isWebAddress, loadSuites } from '../suite/load.js';
import { EXIT, exitCodeFor } from './exit-code.js';
import { storeCard, storeTables } from './outputs.js';
import { Progress } from './progress.js';

export interface RunFlags {
  url?: string;
  agent?: string[];
  grep?: string;
  repeat: number;
  workers: number;
  timeout?: number;
  release?: string;
  revision?: string;
  blockWrites?: boolean;
  allowHost?: string[];
  out: string;
  json?: boolean;
}

/** `stopline run`. Returns the exit code. */
export async function run(targets: string[], flags: RunFlags): Promise<number> {
  const jobs = jobsFor(targets, flags);
  // Bad input is refused before the browser's library is even loaded.
  const { runJobs } = await import('../run/run.js');
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  const signal = interruption(progress);
  const { blockWrites = false, allowHost: allowHosts = [] } = flags;
  const { store, records } = await runJobs(
    jobs,
    { ...flags, blockWrites, allowHosts, signal },
    listenerFor(progress),
  );

  progress.conclude(records, await storeTables(store, records));
  if (flags.json)
    process.stdout.write((await FORMATS.json())({ runDir: store.dir, records, linksFrom: '.' }));
  return signal.aborted ? EXIT.interrupted : exitCodeFor(records);
}

function jobsFor(
  targets: string[],
  { url, agent = [scriptedAgent.name], repeat, grep, timeout }: RunFlags,
): Job[] {
  if (url !== undefined && !isWebAddress(url)) {
    throw new UserError('usage', '--url must be a whole address that starts with http:// or https://.');
  }
  const agents = [...new Set(agent)].map(agentNamed);
  const suites = loadSuites(targets.length > 0 ? targets : ['scenarios'], {
    url,
    scripted: agents.includes(scriptedAgent),
  });
  if (timeout !== undefined) for (const suite of suites) suite.timeouts.attempt = timeout;
  return planJobs(suites, agents, repeat, grep);
}

function listenerFor(progress: Progress): RunListener {
  let store: RunWriter | undefined;
  return {
    planned(plan, writer) {
      store = writer;
      progress.planned(plan);
    },
    started: (planned) => progress.started(planned),
    finished(record) {
      if (store) storeCard(store, record);
      progress.finished(record);
    },
    warn: (message) => progress.say(`Warning: ${oneLine(message)}`),
  };
}

/** The first Ctrl-C ends the run in order. A second doesn't wait for that. */
function interruption(progress: Progress): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      // npm passes on the signal that the terminal has already sent to the whole group.
      if (controller.signal.aborted && Date.now() - firstAt > 500) process.exit(EXIT.interrupted);
      if (controller.signal.aborted) return;
      firstAt = Date.now();
      progress.say('Interrupted. Attempts that have finished are kept.');
      controller.abort();
    });
  }
  return controller.signal;
}
