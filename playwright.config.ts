import { defineConfig } from '@playwright/test';
import { browserCandidates } from './harness/browser/find.js';

export default defineConfig({
  testDir: 'tests/site',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env['CI']),
  reporter: process.env['CI'] ? 'line' : 'list',
  use: { launchOptions: { executablePath: browserCandidates()[0] } },
});
