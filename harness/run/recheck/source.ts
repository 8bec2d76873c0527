import { hash } from 'node:crypto';
import type { AttemptRecord } from '../../record/record.js';
import type { Failure } from '../../suite/formats/corpus-entry.js';
import type { Suite } from '../../suite/schema/suite.js';
import type { Imported } from '../../trace/importers/importer.js';

/** Something to evaluate again: an attempt of a stored run, a trace from elsewhere, or a corpus entry with its `failure`. */
export type Source =
  | { stored: AttemptRecord; suite: Suite | undefined; imported: Imported | undefined; file: string }
  | { stored?: undefined; suite?: Suite; imported: Imported; file: string; failure?: Failure };

/** Identifies the recorded attempt, so that evaluating it again doesn't count it twice. */
export function attemptKey(source: Source): string {
  if (source.stored) return source.stored.source?.attempt ?? source.stored.id;
  const { trace, line, attempt } = source.imported;
  return hash('sha256', JSON.stringify([trace, line, attempt])).slice(0, 16);
}
