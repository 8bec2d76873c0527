import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { slugOf } from '../base/text.js';
import type { Planned } from '../checks/record.js';
import type { Suite } from '../suite/schema.js';

/** The version of a run folder and of the JSON that commands print. */
export const FORMAT_VERSION = 1;

export const MANIFEST_FILE = 'run.json';
export const RECORDS_FILE = 'records.jsonl';
export const TRACE_FILE = 'trace.jsonl';

/** What a run set out to do. It is written before the first attempt. */
export interface Manifest {
  formatVersion: number;
  id: string;
  release: string;
  startedAt: string;
  harness: string;
  /** Null where none could be started. */
  browser: string | null;
  plan: Planned[];
  suites: Suite[];
}

/** Sorts by time, and differs between two runs that start together. */
export function newRunId(): string {
  return `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomBytes(3).toString('hex')}`;
}

/** `<run>/<attempt's folder>`. The number keeps apart scenarios whose names differ only in what a folder can't hold. */
export function recordId(runId: string, index: number, scenario: string): string {
  return `${runId}/${String(index + 1).padStart(3, '0')}-${slugOf(scenario)}`;
}

export function attemptFolder(id: string): string {
  return path.posix.join('attempts', path.posix.basename(id));
}

/** Whatever could leave the folder or trouble a file system is percent-encoded, so two names never share one. */
export function releaseFolder(out: string, release: string): string {
  const encode = (text: string): string =>
    [...Buffer.from(text)].map((byte) => `%${byte.toString(16).padStart(2, '0').toUpperCase()}`).join('');
  return path.join(out, release.replace(/^\.|\.$|[^\p{L}\p{N}._+@-]/gu, encode));
}

/** A path inside a run's folder as seen from the working folder, with forward slashes. */
export function inRun(runDir: string, file: string): string {
  return path.join(runDir, file).replaceAll(path.sep, '/');
}
