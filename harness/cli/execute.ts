import { FORMATS } from '../report/formats.js';
import { oneLine } from '../report/words.js';
import type { Job } from '../run/plan.js';
import { runJobs, type RunListener } from '../run/run.js';
import type { RunWriter } from '../store/run-writer.js';
import { EXIT, exitCodeFor } from './exit-code.js';
import { storeCard, storeTables } from './outputs.js';
import type { Progress } from './progress.js';

export interface ExecutionFlags {
  release?: string;
  revision?: string;
  blockWrites?: boolean;
  allowHost?: string[];
  out: string;
  json?: boolean;
}

/** Makes the attempts, stores and prints the result, and returns the exit code. */
export async function execute(
  jobs: Job[],
  flags: ExecutionFlags & { workers: number },
  progress: Progress,
  signal: AbortSignal,
): Promise<number> {
  const { blockWrites = false, allowHost: allowHosts = [] } = flags;
  const { store, records } = await runJobs(
    jobs,
    { ...flags, blockWrites, allowHosts, signal },
    listenerFor(progress),
  );
  progress.conclude(records, await storeTables(store, records));
  if (flags.json)
    process.stdout.write((await FORMATS.json())({ runDir: store.dir, records, linksFrom: '.' }));
  return signal.aborted ? EXIT.interrupted : exitCodeFor(records, store.manifest.suites);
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

/** The first Ctrl-C ends things in order. A second doesn't wait for that. */
export function interruption(progress: Progress, notice: string): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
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
