import { availableParallelism } from 'node:os';

/** An attempt spends much of its time waiting for the site, so two for each core keep them busy. */
export const DEFAULT_WORKERS = Math.min(8, 2 * availableParallelism());
