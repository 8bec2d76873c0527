import { defineConfig } from 'vitest/config';

const shared = {
  // A limit for a test that hangs, not a measure of speed.
  testTimeout: 180_000,
  hookTimeout: 300_000,
  // Libraries change their output in CI, so a laptop runs the commands as CI does.
  env: { CI: 'true' },
};
// These keep no state and write no file, so they can share a process and its compiled patterns.
const LOGIC = 'tests/{checks,grounding}/*.test.ts';
// These install from a registry, so `npm test` leaves them to CI.
const PACKAGE = 'tests/package/*.test.ts';

export default defineConfig({
  test: {
    // Most tests spend some of their time waiting for a process or a page.
    maxWorkers: 3,
    projects: [
      { test: { name: 'logic', include: [LOGIC], isolate: false, ...shared } },
      { test: { name: 'main', include: ['tests/**/*.test.ts'], exclude: [LOGIC, PACKAGE], ...shared } },
      { test: { name: 'package', include: [PACKAGE], ...shared } },
    ],
  },
});
