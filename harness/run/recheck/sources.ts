import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { isFolder, pathsIn } from '../../base/paths.js';
import type { InputProblem } from '../../record/notice.js';
import { describeEdits } from '../../store/run-set.js';
import { isRun, readRun } from '../../store/run-reader.js';
import { integrityOf } from '../../store/seal.js';
import { withKind } from '../../suite/schema/step.js';
import { mapSteps } from '../../suite/steps.js';
import { parseTrace } from '../../trace/format.js';
import { importFile } from '../../trace/importers/index.js';
import type { Source } from './source.js';

type Report = (problem: InputProblem) => void;
type Sources = Generator<Source, void, undefined>;

const TRACE_FILE = /\.(?:jsonl?|ndjson|txt|log)$/i;

/** Everything in the named runs, folders and files, one at a time. What can't be read is reported, and the rest goes on. */
export async function readSources(targets: string[], report: Report): Promise<Iterable<Source>> {
  for (const target of targets) {
    if (!existsSync(target)) throw new UserError('input', `${target}: there is no such file or folder.`);
  }
  const entries = new Map<string, Source[]>();
  // The suite loader is slow to import, and only a corpus needs it.
  for (const target of targets.filter((each) => isFolder(each) && !isRun(each)))
    entries.set(target, (await import('./corpus.js')).corpusSources(target));
  return (function* () {
    for (const target of new Set(targets)) {
      const own = entries.get(target) ?? [];
      yield* own.length > 0 ? own : reportingErrors(target, report, () => sourcesIn(target, report));
    }
  })();
}

function* sourcesIn(target: string, report: Report): Sources {
  if (isRun(target)) return yield* attemptsOf(target, report);
  if (isFolder(target)) {
    const wanted = pathsIn(target).filter(
      (each) => isRun(each) || (TRACE_FILE.test(each) && statSync(each).isFile()),
    );
    if (wanted.length === 0)
      throw new UserError('input', `${target}: this folder holds no run and no trace file.`);
    for (const each of wanted) yield* reportingErrors(each, report, () => sourcesIn(each, report));
    return;
  }
  // A trace inside a run's folder is read through that run, which has its scenario.
  const run = path.join(target, '..', '..', '..');
  if (isRun(run)) return yield* attemptsOf(run, report, target);
  for (const item of importFile(target)) {
    if ('trace' in item) yield { imported: item, file: target };
    else
      report({
        file: target,
        line: item.line,
        message: `${target}${item.line === undefined ? '' : `:${item.line}`}: ${item.problem}.`,
      });
  }
}

function* attemptsOf(dir: string, report: Report, only?: string): Sources {
  const { manifest, records, damage } = readRun(dir);
  for (const message of damage) report({ file: dir, message });
  const integrity = integrityOf(dir);
  if (integrity.is === 'edited')
    report({ file: dir, message: describeEdits(manifest.id, integrity.files), edited: true });
  const suites = manifest.suites.map((suite) => mapSteps(suite, withKind));
  for (const stored of records) {
    const { tracePath } = stored;
    if (only !== undefined && (tracePath === null || path.resolve(tracePath) !== path.resolve(only)))
      continue;
    const suite = suites.find(({ name }) => name === stored.suite);
    yield* reportingErrors(tracePath ?? dir, report, function* () {
      yield {
        stored,
        suite,
        file: tracePath ?? dir,
        imported: tracePath === null ? undefined : { trace: parseTrace(tracePath) },
      };
    });
  }
}

function* reportingErrors(file: string, report: Report, read: () => Sources): Sources {
  try {
    yield* read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report({ file, message: [error.message, error.next].filter(Boolean).join(' ') });
  }
}
