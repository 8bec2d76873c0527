import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { fingerprint } from '../base/hash.js';
import { slugOf } from '../base/text.js';
import type { Notice } from '../record/notice.js';
import type { PlannedAttempt } from '../record/record.js';
import type { PlainSuite } from '../suite/schema/suite.js';
import type { SuiteScope } from './scope.js';

/** The version of a run folder and of the JSON that commands print. */
export const FORMAT_VERSION = 1;

export const DEFAULT_OUT = 'reports';

/** The release under which `check` stores entries of the failure corpus, which are meant to fail. */
export const CORPUS_RELEASE = 'regressions';

export const MANIFEST_FILE = 'run.json';
export const RECORDS_FILE = 'records.jsonl';
/** The folder that `run` reads when no suite is named. */
export const DEFAULT_SUITES = 'scenarios';
export const TOOLS_FILE = 'tools.jsonl';
export const SEAL_FILE = 'seal.json';
export const LOCK_FILE = 'running.json';
export const TRACE_FILE = 'trace.jsonl';

/** A run's plan and settings. It is written before the first attempt. */
export interface Manifest {
  formatVersion: number;
  id: string;
  release: string;
  startedAt: string;
  harness: string;
  /** Null if no browser could be started. */
  browser: string | null;
  /** The attempts that this run is to make. */
  plan: PlannedAttempt[];
  suites: PlainSuite[];
  /** Only in a run of `stopline run`, and not in one of release 0.1.0. */
  scope?: SuiteScope[] | undefined;
  request?: RunRequest;
  shards?: Shards;
  /** The runs that `merge` made this one from. */
  mergedFrom?: string[];
  /** One entry for each `--resume`. */
  resumed?: { at: string; harness: string; browser: string | null }[];
  /** Warnings for reports, such as that the revision of the site changed. */
  notices?: Omit<Notice, 'release'>[];
}

export function isUntrusted({ kind }: Notice): boolean {
  return ['edited', 'damaged', 'seal-lost'].includes(kind);
}

/** The flags of `run`, kept so that the run can be resumed and an attempt repeated. */
export interface RunRequest {
  targets: string[];
  url?: string;
  tools?: string;
  storageState?: string;
  agent?: string[];
  agentCwd?: string;
  agentBrowser?: boolean;
  prompt?: string[];
  scenario?: string[];
  tag?: string[];
  grep?: string;
  repeat?: number;
  timeout?: number;
  release?: string;
  revision?: string;
  blockWrites?: boolean;
  allowHost?: string[];
  shard?: Shard;
}

export interface Shard {
  /** Counts from 1. */
  index: number;
  total: number;
}

/** A run's part in a plan that several machines share. */
export interface Shards {
  /** A hash of the whole plan, which all its shards have in common. */
  key: string;
  total: number;
  /** The shards that this run holds: one, or several after `merge`. */
  held: number[];
  /** The other shards' attempts, so that a missing shard is noticed. */
  others: PlannedAttempt[];
}

/** Attempts go to the shards round-robin, so that each shard gets a share of every suite. */
export function shardOf({ id }: PlannedAttempt, total: number): number {
  return ((placeInPlan(id) - 1) % total) + 1;
}

/** An attempt's number in the whole plan, from 1. */
export function placeInPlan(id: string): number {
  return Number.parseInt(path.posix.basename(id), 10);
}

/** Sorts by time, and differs between two runs that start together. */
export function newRunId(): string {
  return `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomBytes(3).toString('hex')}`;
}

/** `<run>/<attempt's folder>`. The number separates scenarios whose names have the same slug. */
export function recordId(runId: string, index: number, scenario: string): string {
  return `${runId}/${String(index + 1).padStart(3, '0')}-${slugOf(scenario)}`;
}

export function attemptFolder(id: string): string {
  return path.posix.join('attempts', path.posix.basename(id));
}

const LONGEST_NAME_BYTES = 220;

/** Percent-encodes characters that are unsafe in a path, so that two releases never share a folder. */
export function releaseFolder(out: string, release: string): string {
  const encode = (text: string): string =>
    [...Buffer.from(text)].map((byte) => `%${byte.toString(16).padStart(2, '0').toUpperCase()}`).join('');
  const name = release.replace(
    /^\.|\.$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).|[^\p{L}\p{N}._+@-]/giu,
    encode,
  );
  const fits = Buffer.byteLength(name) <= LONGEST_NAME_BYTES;
  return path.join(out, fits ? name : `${slugOf(release)}~${fingerprint(release)}`);
}

/** A path inside a run's folder as seen from the working folder, with forward slashes. */
export function inRun(runDir: string, file: string): string {
  return path.join(runDir, file).replaceAll(path.sep, '/');
}
