import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { headline, UserError } from '../base/errors.js';
import { FORMATS, type FormatName } from '../report/formats.js';
import { oneLine } from '../report/words.js';
import { attemptsIn, readRelease } from '../store/run-reader.js';

export interface ReportFlags {
  release?: string;
  format: FormatName;
  file?: string;
  out: string;
}

/** `stopline report`. */
export async function report({ release, format, file, out }: ReportFlags): Promise<void> {
  const runs = readRelease(out, release, (message) => console.error(`Warning: ${oneLine(message)}`));
  const records = attemptsIn(runs);
  const linksFrom = file === undefined ? '.' : path.dirname(file);
  const text = (await FORMATS[format]())({ runDir: runs.at(-1)?.dir ?? out, records, linksFrom });
  if (file === undefined) return void process.stdout.write(text);
  try {
    mkdirSync(linksFrom, { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw new UserError('usage', `${file} can't be written: ${headline(error)}`);
  }
}
