import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { UserError, writeError } from '../../base/errors.js';
import { oneLine } from '../../base/escape.js';
import { makeFolder } from '../../base/paths.js';
import { FORMATS } from '../../report/formats/index.js';
import { readReportData } from '../../report/read-report-data.js';
import type { FormatName } from '../../report/results.js';
import { releasesIn, shipDecisionOf } from '../../report/ship/decision.js';
import { shipLines } from '../../report/words.js';
import { EXIT } from '../exit.js';
import { openFile } from '../output.js';

interface ReportFlags {
  release?: string[];
  format?: FormatName;
  file?: string;
  open?: boolean;
  requireShip?: boolean;
  out: string;
}

const BY_ENDING: Record<string, FormatName> = {
  '.csv': 'csv',
  '.json': 'json',
  '.xml': 'junit',
  '.html': 'html',
};

export async function report({ release, open, out, requireShip, ...flags }: ReportFlags): Promise<number> {
  const format =
    flags.format ?? BY_ENDING[path.extname(flags.file ?? '').toLowerCase()] ?? (open ? 'html' : 'md');
  if (open && format !== 'html')
    throw new UserError('usage', `\`--open\` shows the HTML report, not ${format}.`);
  const file = flags.file ?? (open ? path.join(out, 'report.html') : undefined);
  const data = readReportData(out, release, file === undefined ? '.' : path.dirname(file));
  for (const { message } of data.notices) console.error(`Warning: ${oneLine(message)}`);
  const text = (await FORMATS[format]())(data);
  if (file === undefined) process.stdout.write(text);
  else await writeReport(file, text, open);
  if (!requireShip) return EXIT.ok;
  const decisions = (release ?? releasesIn(data).slice(-1)).map((name) => shipDecisionOf(data, name));
  for (const line of decisions.flatMap(shipLines)) console.error(oneLine(line));
  if (decisions.some(({ ship }) => ship === 'no')) return EXIT.failed;
  return decisions.length > 0 && decisions.every(({ ship }) => ship === 'yes') ? EXIT.ok : EXIT.environment;
}

async function writeReport(file: string, text: string, open: boolean | undefined): Promise<void> {
  try {
    makeFolder(path.dirname(file));
    writeFileSync(file, text);
  } catch (error) {
    throw writeError(file, error);
  }
  if (!open) return;
  console.error(oneLine(`Report: ${file}`));
  await openFile(file);
}
