import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { isFolder, pathsIn } from '../../base/paths.js';
import { Source } from '../load/source.js';

/** An entry of the failure corpus is a folder with these files. */
export const ENTRY_FILES = { suite: 'scenario.yaml', trace: 'trace.jsonl', failure: 'failure.yaml' };
export const ENTRY_FORMAT_VERSION = 1;

const failure = z.strictObject({
  formatVersion: z.int().max(ENTRY_FORMAT_VERSION),
  rootCause: z.string().nullable().optional(),
  replay: z.boolean(),
  failureClass: z.string(),
  findings: z.array(z.looseObject({ check: z.string() })).min(1),
  origin: z.record(z.string(), z.unknown()),
});

/** What was wrong with a promoted attempt, and where it came from. */
export type Failure = z.output<typeof failure>;

export function isEntry(folder: string): boolean {
  return existsSync(path.join(folder, ENTRY_FILES.failure));
}

/** The folder itself if it is an entry, or else the entries directly inside it. */
export function entriesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return isEntry(folder) ? [folder] : pathsIn(folder).filter(isEntry);
}

export function readFailure(entry: string): Failure {
  return new Source(path.resolve(entry, ENTRY_FILES.failure)).parse(failure);
}
