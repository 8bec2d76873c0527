import { quoteLongNumbers } from '../../base/long-numbers.js';
import { installClickLog, CLICK_LOG_KEY } from './click-log.js';
import { installClosedRoots, SHADOW_ROOTS_KEY } from './shadow-roots.js';
import { installToolHooks, TOOL_HOOKS_KEY } from './tool-hooks.js';
import { installTracker, SEND_BINDING, TRACKER_KEY } from './tracker.js';
import { installWorkerHooks, WORKERS_KEY } from './workers.js';

const call = (install: (...args: never[]) => void, ...args: string[]): string =>
  `(${install.toString()})(${args.map((arg) => JSON.stringify(arg)).join(', ')});`;

/** An expression for the value that one of these scripts keeps under `key`. */
export const pageGlobal = (key: string): string => `globalThis[Symbol.for(${JSON.stringify(key)})]`;

/** Stopline's scripts have this name in a stack trace, which tells them from the page's and from an agent's. */
export const OWN_SCRIPT = 'stopline-own-script';
export const asOwnScript = (source: string): string => `${source}\n//# sourceURL=${OWN_SCRIPT}\n`;

const TRACKER_SOURCE = call(installTracker, TRACKER_KEY, SEND_BINDING);

/** Runs in a worker before its own script. It is one line, so that the script's line numbers stay as they are. */
export const WORKER_SOURCE = TRACKER_SOURCE.replace(/^\s*\/\/.*$/gm, '').replace(/\s*\n\s*/g, ' ');

/** Runs in every document before its own scripts. */
export const DOCUMENT_SOURCE =
  TRACKER_SOURCE +
  call(installClickLog, CLICK_LOG_KEY) +
  `(${installToolHooks.toString()})(${JSON.stringify(TOOL_HOOKS_KEY)}, ${pageGlobal(CLICK_LOG_KEY)}, ${quoteLongNumbers.toString()});` +
  call(installClosedRoots, SHADOW_ROOTS_KEY, CLICK_LOG_KEY) +
  call(installWorkerHooks, WORKERS_KEY, WORKER_SOURCE, TRACKER_KEY);
