import { count } from '../../base/text.js';
import { finishRun } from '../../report/outputs.js';
import { missingAttempts } from '../../report/ship/gaps.js';
import { mergeRuns, runsToMerge } from '../../store/merge.js';
import { readRun } from '../../store/run-reader.js';
import { EXIT } from '../exit.js';
import { exitCodeFor } from '../exit-code.js';
import { showOutputs, type OutputFlags } from '../output.js';
import { Progress } from '../progress.js';

interface MergeFlags extends OutputFlags {
  release?: string;
  out: string;
}

export async function merge(folders: string[], flags: MergeFlags): Promise<number> {
  const runs = runsToMerge(folders.length > 0 ? folders : [flags.out], flags.release);
  const store = mergeRuns(runs, flags.out);
  const data = await finishRun(store, readRun(store.dir).records);
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  progress.say(`Merged ${count(runs.length, 'run')}.`);
  for (const { message } of data.notices) progress.warn(message);
  progress.printSummary(data.records);
  await showOutputs(data, flags, progress);
  const code = exitCodeFor(data.records, store.manifest.suites);
  return code || (missingAttempts(data.records).length > 0 ? EXIT.environment : EXIT.ok);
}
