import { finishRun, storeCard } from '../report/outputs.js';
import type { Job } from '../run/plan/jobs.js';
import type { RunSettings } from '../run/resources.js';
import { runJobs, type RunOptions } from '../run/run.js';
import { EXIT, INTERRUPTS } from './exit.js';
import { exitCodeFor } from './exit-code.js';
import { showOutputs, type OutputFlags } from './output.js';
import type { Progress } from './progress.js';

export interface ExecutionFlags extends OutputFlags, Omit<RunSettings, 'signal'> {
  storageState?: string | undefined;
}

/** Makes the attempts, stores and prints the result, and returns the exit code. */
export async function execute(
  jobs: Job[],
  options: RunOptions & OutputFlags,
  progress: Progress,
): Promise<number> {
  const { store, records, limitReached } = await runJobs(jobs, options, {
    planned: (plan, store) => progress.planned(plan, store.manifest),
    started: (planned) => progress.started(planned),
    finished(record, store) {
      storeCard(store, record);
      progress.finished(record);
    },
    warn: (message) => progress.warn(message),
  });
  const data = await finishRun(store, records);
  progress.printSummary(records);
  await showOutputs(data, options, progress);
  const code = exitCodeFor(records, store.manifest.suites);
  if (!options.signal.aborted && limitReached === undefined) {
    if (options.request && records.some(({ id }) => store.needsAttempt(id)))
      progress.say(`To make again what the environment stopped: stopline run --resume ${store.dir}`);
    return code;
  }
  progress.say(`To run the rest: stopline run --resume ${store.dir}`);
  if (options.signal.aborted) return EXIT.interrupted;
  return code === EXIT.ok ? EXIT.environment : code;
}

/** The first Ctrl-C aborts the signal, for an orderly stop. A second exits at once. */
export function abortOnInterrupt(progress: Progress, notice: string): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of INTERRUPTS) {
    process.on(name, () => {
      // npm passes on the signal that the terminal has already sent to the whole group.
      if (controller.signal.aborted && Date.now() - firstAt > 500) process.exit(EXIT.interrupted);
      if (controller.signal.aborted) return;
      firstAt = Date.now();
      progress.say(notice);
      controller.abort();
    });
  }
  return controller.signal;
}
