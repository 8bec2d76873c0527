import { oneLine } from '../base/escape.js';
import type { ReportData } from '../report/formats/format.js';
import { FORMATS } from '../report/formats/index.js';
import { outputPath } from '../report/outputs.js';
import { openFile } from './open.js';
import type { Progress } from './progress.js';

export interface OutputFlags {
  json?: boolean | undefined;
  open?: boolean | undefined;
}

/** Says where a stored run's tables are, and prints or opens what the flags ask for. */
export async function present(
  table: ReportData,
  { json, open }: OutputFlags,
  progress: Progress,
): Promise<void> {
  progress.say(oneLine(`Verdict table: ${outputPath(table, 'md')}`));
  progress.say(oneLine(`Report: ${outputPath(table, 'html')}`));
  if (json) process.stdout.write((await FORMATS.json())(table));
  if (open) await openFile(outputPath(table, 'html'));
}
