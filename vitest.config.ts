import { defineConfig } from 'vitest/config';

const shared = {
  // Files share a process, so the harness is loaded and its patterns are compiled once for each worker.
  isolate: false,
  setupFiles: ['tests/support/clean-up.ts'],
  // Node loads the built bundle itself, as it does for a user.
  server: { deps: { external: [/\/dist\/harness\//] } },
  // A limit for a test that hangs, not a measure of speed.
  testTimeout: 180_000,
  hookTimeout: 300_000,
  // Libraries change their output in CI, so a laptop runs the commands as CI does.
  env: { CI: 'true' },
};
// These need the build, a browser or a process. Every other test is in the project `logic`.
const MAIN = [
  'tests/{e2e,release}/*.test.ts',
  'tests/{docs,public-types}.test.ts',
  'tests/{models/proxy,report/hostile,sample-site/start-up,store/lock,suite/limits}.test.ts',
];
// These install from a registry, so `npm test` leaves them to CI.
const PACKAGE = 'tests/package/*.test.ts';
const FRAMEWORKS = 'tests/frameworks/*.test.ts';
const CLIENTS = 'tests/clients/*.test.ts';
// These take minutes, with files of 100 MB.
const LIMITS = 'tests/limits/*.test.ts';
// These need a full Chromium and a screen.
const DESKTOP = 'tests/desktop/*.test.ts';

export default defineConfig({
  test: {
    // Most tests spend some of their time waiting for a process or a page.
    maxWorkers: 4,
    projects: [
      {
        test: {
          name: 'logic',
          include: ['tests/**/*.test.ts'],
          exclude: [...MAIN, PACKAGE, DESKTOP, 'tests/{frameworks,clients,limits}/**'],
          ...shared,
        },
      },
      // The Playwright projects of these tests are plain JavaScript and link to the build, which Playwright would
      // compile with Babel. The project `package` runs one with that compiler on.
      { test: { name: 'main', include: MAIN, ...shared, env: { ...shared.env, PW_DISABLE_TS_ESM: '1' } } },
      { test: { name: 'package', include: [PACKAGE], ...shared } },
      { test: { name: 'frameworks', include: [FRAMEWORKS], ...shared } },
      { test: { name: 'clients', include: [CLIENTS], ...shared } },
      { test: { name: 'limits', include: [LIMITS], ...shared } },
      { test: { name: 'desktop', include: [DESKTOP], ...shared } },
    ],
  },
});
