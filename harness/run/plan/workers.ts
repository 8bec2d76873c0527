import { availableParallelism } from 'node:os';

/** An attempt spends part of its time waiting, so one more than there are cores keeps them busy. */
export const DEFAULT_WORKERS = Math.min(8, availableParallelism() + 1);
