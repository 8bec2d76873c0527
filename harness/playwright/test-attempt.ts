import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { TestInfo } from '@playwright/test';
import type { Job } from '../run/plan/jobs.js';
import type { Outcome, StoplineWorker } from './worker.js';

/** Starting the browser, and running the page's timers at the end, have limits of their own. */
export const CLOSING_MS = 90_000;

const TYPES: Record<string, string> = { '.png': 'image/png', '.zip': 'application/zip' };

/** Makes an attempt as part of a test, and attaches its files to that. */
export async function attempt(worker: StoplineWorker, job: Job, info: TestInfo): Promise<Outcome> {
  const { outcome, folder } = await worker.attempt({ ...job, attempt: info.repeatEachIndex + 1 });
  for (const name of folder === undefined ? [] : readdirSync(folder)) {
    const contentType = TYPES[path.extname(name)] ?? 'text/plain';
    // Playwright's reports open an attachment of this name in the trace viewer.
    await info.attach(name.endsWith('.zip') ? 'trace' : name, {
      path: path.join(folder ?? '', name),
      contentType,
    });
  }
  return outcome;
}

/** Stops the test's clock for work that the suite's own limits bound. */
export async function offTheClock<T>(
  info: TestInfo,
  { suite }: Pick<Job, 'suite'>,
  work: () => Promise<T>,
): Promise<T> {
  if (info.timeout === 0) return work();
  const [most, since] = [suite.timeouts.start + suite.timeouts.attempt + CLOSING_MS, Date.now()];
  info.setTimeout(info.timeout + most);
  try {
    return await work();
  } finally {
    info.setTimeout(info.timeout - most + Date.now() - since);
  }
}
