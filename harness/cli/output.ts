import { pathToFileURL } from 'node:url';
import { firstLineOf } from '../base/errors.js';
import { oneLine } from '../base/escape.js';
import type { ReportData } from '../report/formats/format.js';
import { FORMATS } from '../report/formats/index.js';
import { outputPath } from '../report/outputs.js';
import { shipDecisionOf } from '../report/ship/decision.js';
import { shipLines } from '../report/words.js';
import { CORPUS_RELEASE } from '../store/layout.js';
import type { Progress } from './progress.js';

export interface OutputFlags {
  json?: boolean | undefined;
  open?: boolean | undefined;
}

/** Prints the paths of a run's table and report, then acts on `--json` and `--open`. */
export async function showOutputs(
  data: ReportData,
  { json, open }: OutputFlags,
  progress: Progress,
): Promise<void> {
  const release = data.runs.find(({ dir }) => dir === data.runDir)?.manifest.release;
  // The corpus holds known failures, and is no release.
  if (release !== undefined && release !== CORPUS_RELEASE)
    for (const line of shipLines(shipDecisionOf(data, release))) progress.say(line);
  progress.say(`Verdict table: ${outputPath(data, 'md')}`);
  progress.say(`Report: ${outputPath(data, 'html')}`);
  if (json) process.stdout.write((await FORMATS.json())(data));
  if (open) await openFile(outputPath(data, 'html'));
}

/** Shows a file in the user's own browser. If there is none, it warns and does not throw. */
export async function openFile(file: string): Promise<void> {
  const warn = (error: unknown): void =>
    console.error(oneLine(`${file} could not be opened: ${firstLineOf(error)}`));
  const { default: open } = await import('open');
  await open(pathToFileURL(file).href).then((child) => child.on('error', warn), warn);
}
