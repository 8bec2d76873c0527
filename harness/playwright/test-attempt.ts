import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { TestInfo } from '@playwright/test';
import type { Job } from '../run/plan/jobs.js';
import type { Outcome } from './types.js';
import type { StoplineWorker } from './worker.js';

/** Time for starting the browser and for running the page's timers at the end, which a suite's limits leave out. */
export const OVERHEAD_MS = 90_000;

const CONTENT_TYPES: Record<string, string> = { '.png': 'image/png', '.zip': 'application/zip' };

/** Makes an attempt, and attaches its files to the test. */
export async function attemptInTest(worker: StoplineWorker, job: Job, info: TestInfo): Promise<Outcome> {
  const { outcome, folder } = await worker.attempt({ ...job, attempt: info.repeatEachIndex + 1 });
  if (folder === undefined) return outcome;
  for (const name of readdirSync(folder)) {
    const contentType = CONTENT_TYPES[path.extname(name)] ?? 'text/plain';
    // Playwright's reports open an attachment of this name in the trace viewer.
    await info.attach(name.endsWith('.zip') ? 'trace' : name, { path: path.join(folder, name), contentType });
  }
  return outcome;
}

/** Pauses the test's timeout during work that has the suite's own time limits. */
export async function withTimeoutPaused<T>(
  info: TestInfo,
  { suite }: Pick<Job, 'suite'>,
  work: () => Promise<T>,
): Promise<T> {
  if (info.timeout === 0) return work();
  const [allowance, startedAt] = [suite.timeouts.start + suite.timeouts.attempt + OVERHEAD_MS, Date.now()];
  info.setTimeout(info.timeout + allowance);
  try {
    return await work();
  } finally {
    info.setTimeout(info.timeout - allowance + Date.now() - startedAt);
  }
}
