import colors from 'picocolors';
import type { Diagnosis } from '../../authoring/doctor/diagnosis.js';
import { diagnose, type DoctorOptions } from '../../authoring/doctor/index.js';
import { oneLine } from '../../base/escape.js';
import { count } from '../../base/text.js';
import { ensureBrowser } from '../../browser/chromium/install.js';
import { EXIT, exitOnInterrupt } from '../exit.js';

interface DoctorFlags extends DoctorOptions {
  install?: boolean;
}

const paint = colors.createColors(process.stdout.isTTY === true && colors.isColorSupported);
const MARKS: Record<Diagnosis['state'], string> = {
  fine: paint.green('✓'),
  note: '-',
  warning: paint.yellow('!'),
  problem: paint.red('✗'),
};
const SUBJECT_WIDTH = 12;

export async function doctor(url: string | undefined, flags: DoctorFlags): Promise<number> {
  exitOnInterrupt();
  if (flags.install) await ensureBrowser((line) => console.log(line));
  const states: Diagnosis['state'][] = [];
  const fixes = new Set<string>();
  for await (const { subject, state, message, fix } of diagnose(url, flags)) {
    states.push(state);
    console.log(`${MARKS[state]} ${subject.padEnd(SUBJECT_WIDTH)} ${oneLine(message)}`);
    if (fix === undefined || fixes.has(fix)) continue;
    fixes.add(fix);
    console.log(
      `  ${''.padEnd(SUBJECT_WIDTH)} ${paint.dim(oneLine(state === 'note' ? fix : `Fix: ${fix}`))}`,
    );
  }
  const countOf = (state: Diagnosis['state']): number => states.filter((each) => each === state).length;
  console.log(`\n${count(countOf('problem'), 'problem')}, ${count(countOf('warning'), 'warning')}.`);
  return countOf('problem') > 0 ? EXIT.environment : EXIT.ok;
}
