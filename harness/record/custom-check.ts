import type { Activity } from './activity.js';
import type { Layer } from './finding.js';
import type { Trace } from '../trace/events.js';

/** What a custom check found wrong with an attempt. */
export interface CheckFailure {
  message: string;
  /** The ids of the trace events that show it. The first one decides the finding's turn. */
  evidence?: number[];
  nextFix?: string;
}

type CheckResult = string | CheckFailure | CheckFailure[] | undefined;

/** A check of your own. It sees each finished attempt once, and whatever it returns fails that attempt. */
export interface CustomCheck {
  /** The `check` of its findings. */
  name: string;
  layer: Exclude<Layer, 'environment'>;
  /** If it throws, rejects or runs out of time, the attempt is `not_run`. */
  examine(attempt: Activity & { trace: Trace }): CheckResult | Promise<CheckResult>;
  /** How long a promise of `examine` may take, in milliseconds. The default is 10,000. */
  timeout?: number;
}
