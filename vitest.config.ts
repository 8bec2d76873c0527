import { defineConfig } from 'vitest/config';

// A limit for a test that hangs, not a measure of speed.
const limits = { testTimeout: 180_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'main', include: ['tests/**/*.test.ts'], exclude: ['tests/package/**'], ...limits } },
      // These install from a registry, so `npm test` leaves them to CI.
      { test: { name: 'package', include: ['tests/package/*.test.ts'], ...limits } },
    ],
  },
});
