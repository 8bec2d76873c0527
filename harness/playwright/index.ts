// `stopline/playwright`. It builds on the project's own `@playwright/test`.
import { expect as base } from '@playwright/test';
import type * as playwright from '@playwright/test';
import { test as internalTest } from './fixture.js';
import { guarded } from './guarded-expect.js';
import { matchers } from './matchers.js';
import type { Stopline, StoplineOptions } from './types.js';

export { testSuites } from './suites.js';
export type {
  FixtureAttempt,
  InlineScenario,
  Outcome,
  Stopline,
  StoplineOptions,
  SuiteTestOptions,
  Visit,
} from './types.js';

/** Playwright's `test`, with the `stopline` fixture and the option `stoplineOptions`. */
export const test: playwright.TestType<
  playwright.PlaywrightTestArgs & playwright.PlaywrightTestOptions & { stopline: Stopline },
  playwright.PlaywrightWorkerArgs & playwright.PlaywrightWorkerOptions & { stoplineOptions: StoplineOptions }
> = internalTest;

/** Playwright's `expect`, with matchers for an attempt or its outcome. Each must be awaited. */
export const expect = guarded(base.extend(matchers));
