import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isList, isObject, parseJson, type JsonObject } from '../base/json.js';
import { readLines } from '../base/read-text.js';
import { neverRan, type AttemptRecord } from '../record/record.js';
import type { Tool } from '../trace/events.js';
import {
  FORMAT_VERSION,
  inRun,
  MANIFEST_FILE,
  RECORDS_FILE,
  SEAL_FILE,
  TOOLS_FILE,
  type Manifest,
} from './layout.js';

export interface StoredRun {
  dir: string;
  manifest: Manifest;
  /** One for each planned attempt. An attempt with no stored record is `not_run`. */
  records: AttemptRecord[];
  /** The ids of the attempts with no stored record. */
  unfinished: Set<string>;
  /** Each definition of a tool that was on offer, by its hash. */
  tools: Map<string, Tool>;
  /** A message for each record that could not be read. */
  damage: string[];
}

/** A folder that has lost its manifest still counts, so that a report complains instead of skipping it. */
export function isRun(dir: string): boolean {
  const has = (name: string): boolean => existsSync(path.join(dir, name));
  return has(MANIFEST_FILE) || (has(RECORDS_FILE) && (has(SEAL_FILE) || has('attempts')));
}

export function readRun(dir: string): StoredRun {
  const manifest = readManifest(dir);
  const damage: string[] = [];
  const stored = new Map<string, AttemptRecord>();
  for (const [line, number] of linesOf(dir, RECORDS_FILE)) {
    const record = parseJson(line);
    if (isRecord(record)) stored.set(record.id, { ...record, tracePath: tracePathOf(dir, record) });
    else
      damage.push(
        `${inRun(dir, RECORDS_FILE)}:${number}: this record is damaged, so its attempt counts as not run.`,
      );
  }
  const tools = new Map<string, Tool>();
  for (const [line] of linesOf(dir, TOOLS_FILE)) {
    const entry = parseJson(line);
    if (isObject(entry) && isObject(entry['tool']))
      tools.set(String(entry['version']), entry['tool'] as unknown as Tool);
  }
  const planned = new Set(manifest.plan.map(({ id }) => id));
  const records = [
    ...manifest.plan.map((each) => stored.get(each.id) ?? neverRan(each)),
    // `check` reads its traces one at a time, so it has no plan.
    ...[...stored.values()].filter(({ id }) => !planned.has(id)),
  ];
  const unfinished = new Set([...planned].filter((id) => !stored.has(id)));
  return { dir: inRun(dir, '.'), manifest, records, unfinished, tools, damage };
}

export function finishedRecords({ records, unfinished }: StoredRun): AttemptRecord[] {
  return records.filter(({ id }) => !unfinished.has(id));
}

/** A stored run is untrusted, so its `tracePath` must stay inside the run's `attempts` folder. */
function tracePathOf(dir: string, { tracePath }: AttemptRecord): string | null {
  return /^attempts\/[^./\\][^/\\]*\/[^./\\][^/\\]*$/.test(String(tracePath))
    ? inRun(dir, String(tracePath))
    : null;
}

function* linesOf(dir: string, name: string): Generator<[line: string, number: number]> {
  const file = path.join(dir, name);
  if (!existsSync(file)) return;
  for (const [line, number] of readLines(file, { strict: false }))
    if (line.trim() !== '') yield [line, number];
}

function hasAll(value: JsonObject, keys: string[], test: (item: unknown) => boolean): boolean {
  return keys.every((key) => test(value[key]));
}

const isText = (value: unknown): boolean => typeof value === 'string';

function isPlanned(value: unknown): value is JsonObject {
  return (
    isObject(value) &&
    hasAll(value, ['id', 'suite', 'scenario', 'agent', 'release', 'revision'], isText) &&
    isList(value['tags'])
  );
}

function isRecord(value: unknown): value is AttemptRecord {
  return (
    isPlanned(value) &&
    ['passed', 'failed', 'not_run'].includes(String(value['verdict'])) &&
    hasAll(value, ['findings', 'warnings', 'steps'], (list) => isList(list) && list.every(isObject)) &&
    isList(value['unassessed']) &&
    isObject(value['tools']) &&
    hasAll(value['tools'], ['offered', 'called'], isList)
  );
}

export function readManifest(dir: string): Manifest {
  const file = path.join(dir, MANIFEST_FILE);
  if (!existsSync(file))
    throw new UserError(
      'store',
      `${dir} has no ${MANIFEST_FILE}, so it is no whole run.`,
      isRun(dir) ? 'Restore that file, or move the folder out of the store.' : undefined,
    );
  const manifest = parseJson(Array.from(linesOf(dir, MANIFEST_FILE), ([line]) => line).join('\n'));
  if (isObject(manifest) && Number(manifest['formatVersion']) > FORMAT_VERSION) {
    const message = `${file} has format version ${String(manifest['formatVersion'])}, and this Stopline reads up to ${FORMAT_VERSION}.`;
    throw new UserError('store', message, 'Update Stopline.');
  }
  const isWhole =
    isObject(manifest) &&
    hasAll(manifest, ['id', 'release', 'startedAt'], isText) &&
    isList(manifest['suites']) &&
    isList(manifest['plan']) &&
    manifest['plan'].every(isPlanned);
  if (isWhole) return manifest as unknown as Manifest;
  throw new UserError('store', `${file} is damaged.`, 'Restore it, or move that run out of the folder.');
}
