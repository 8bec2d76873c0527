// Test files share a process, so a hook at the top of a support module would serve only the first file to import it.
// Vitest runs this module again for each file.
import { afterAll, afterEach, vi } from 'vitest';
import { removeProjects } from './cli.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
afterAll(removeProjects);
