import { UserError } from '../base/errors.js';
import { count } from '../base/text.js';
import { FORMATS } from '../report/formats.js';
import { oneLine } from '../report/words.js';
import { recheck } from '../run/recheck.js';
import { readSources, type InputProblem } from '../run/sources.js';
import { EXIT, exitCodeFor } from './exit-code.js';
import { storeCard, storeTables } from './outputs.js';
import { Progress } from './progress.js';

export interface CheckFlags {
  suite?: string[];
  scenario?: string;
  rejudge?: boolean;
  release?: string;
  revision?: string;
  out: string;
  json?: boolean;
}

/** `stopline check`. Returns the exit code. */
export async function check(targets: string[], flags: CheckFlags): Promise<number> {
  const suites =
    flags.suite &&
    (await import('../suite/load.js')).loadSuites(flags.suite, { scripted: false, willRun: false });
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  const problems: InputProblem[] = [];
  const sources = readSources(targets, (problem) => {
    problems.push(problem);
    console.error(oneLine(problem.message));
  });
  const runs = await recheck(sources, { ...flags, suites }, (record, store) => {
    storeCard(store, record);
    progress.finished(record);
  });
  const [first] = runs;
  if (!first) throw new UserError('input', 'There was no trace to judge.');

  const records = runs.flatMap((run) => run.records);
  const tables = await Promise.all(runs.map((run) => storeTables(run.store, run.records)));
  progress.conclude(records, tables.join(', '));
  const unmatched = suites ? records.filter(({ judgedAs }) => judgedAs === undefined).length : 0;
  if (unmatched > 0)
    progress.say(`${count(unmatched, 'trace')} matched no scenario, and got only the checks that need none.`);
  if (problems.length > 0) progress.say(`${count(problems.length, 'part')} of the input could not be read.`);
  if (flags.json)
    process.stdout.write(
      (await FORMATS.json())({ runDir: first.store.dir, records, linksFrom: '.', problems }),
    );
  // What could not be read was not judged, and that must not look like a clean result.
  return (
    exitCodeFor(
      records,
      runs.flatMap(({ store }) => store.manifest.suites),
    ) || (problems.length > 0 ? EXIT.environment : EXIT.ok)
  );
}
