import { defineConfig } from '@playwright/test';
import type { StoplineOptions } from 'stopline/playwright';
import { browserCandidates } from './harness/browser/chromium/find.js';

const executablePath = browserCandidates()[0];

export default defineConfig<object, { stoplineOptions: StoplineOptions }>({
  testDir: 'tests',
  testMatch: '*.spec.ts',
  // The bundle needs no compiling, and is large.
  build: { external: ['**/dist/**'] },
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env['CI']),
  reporter: process.env['CI'] ? 'line' : 'list',
  projects: [
    {
      name: 'scenarios',
      testMatch: 'scenarios.spec.ts',
      use: { stoplineOptions: { out: 'test-results/reports' } },
    },
    {
      name: 'person',
      testDir: 'tests/site',
      testIgnore: 'tools.spec.ts',
      use: { launchOptions: { executablePath } },
    },
    {
      name: 'report',
      testDir: 'tests/report',
      fullyParallel: false,
      use: { launchOptions: { executablePath } },
    },
    {
      name: 'agent',
      testMatch: 'tools.spec.ts',
      use: { launchOptions: { executablePath, args: ['--enable-features=WebMCP'] } },
    },
  ],
});
