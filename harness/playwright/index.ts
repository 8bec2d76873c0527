// `stopline/playwright`. It builds on the project's own `@playwright/test`.
import { expect as base } from '@playwright/test';
import { matchers } from './matchers.js';

/** Playwright's `expect`, with matchers for a visit or an outcome. Each must be awaited. */
export const expect = base.extend(matchers);

export { test, type InlineScenario, type Stopline, type StoplineOptions } from './fixture.js';
export type { Outcome } from './worker.js';
export { testSuites, type SuiteTestOptions } from './suites.js';
export type { Visit } from './fixture-attempt.js';
