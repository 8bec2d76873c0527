import { oneLine } from '../../base/escape.js';
import { count, quoteAll } from '../../base/text.js';
import type { InputProblem } from '../../record/notice.js';
import type { AttemptRecord } from '../../record/record.js';
import { finishRun, joinReportData, storeCard } from '../../report/outputs.js';
import { recheck, type RecheckOptions } from '../../run/recheck/index.js';
import { readSources } from '../../run/recheck/sources.js';
import { EXIT } from '../exit.js';
import { exitCodeFor } from '../exit-code.js';
import { showOutputs, type OutputFlags } from '../output.js';
import { Progress } from '../progress.js';

interface CheckFlags extends OutputFlags, Omit<RecheckOptions, 'suites'> {
  suite?: string[];
}

export async function check(targets: string[], flags: CheckFlags): Promise<number> {
  const suites =
    flags.suite &&
    (await import('../../suite/load/index.js')).loadSuites(flags.suite, { scripted: false, willRun: false });
  const progress = new Progress(flags.json ? process.stderr : process.stdout);
  const problems: InputProblem[] = [];
  const sources = await readSources(targets, (problem) => {
    problems.push(problem);
    console.error(oneLine(problem.message));
  });
  /** For each entry of the failure corpus, the checks that fail to catch it. */
  const missed = new Map<AttemptRecord, string[]>();
  const runs = await recheck(sources, { ...flags, suites }, (record, store, source) => {
    storeCard(store, record);
    progress.finished(record);
    if (source.stored || !source.failure) return;
    const found = record.findings.map((finding) => finding.check);
    missed.set(
      record,
      source.failure.findings.map((finding) => finding.check).filter((name) => !found.includes(name)),
    );
  });
  const parts = await Promise.all(runs.map((run) => finishRun(run.store, run.records, problems)));
  const joined = joinReportData(parts, problems);
  const { records } = joined;
  const others = records.filter((record) => !missed.has(record));
  progress.printSummary(others);
  const uncaught = [...missed].filter(([, checks]) => checks.length > 0);
  for (const [{ scenario }, checks] of uncaught)
    progress.say(`No longer caught: ${scenario}, by ${quoteAll(checks)}.`);
  if (missed.size > 0)
    progress.say(
      `${missed.size - uncaught.length} of ${count(missed.size, 'promoted failure')} still caught.`,
    );
  for (const line of describeGaps(records)) progress.say(line);
  const unread = problems.filter(({ edited }) => !edited).length;
  if (unread > 0) progress.say(`${count(unread, 'part')} of the input could not be read.`);
  await showOutputs(joined, flags, progress);
  for (const part of parts.slice(1)) await showOutputs(part, {}, progress);
  // An entry of the corpus is expected to fail. The command fails when one is not caught.
  if (uncaught.length > 0) return EXIT.failed;
  const usedSuites = runs.flatMap(({ store }) => store.manifest.suites);
  const code = others.length > 0 ? exitCodeFor(others, usedSuites) : EXIT.ok;
  // Input that could not be read was not checked, so it must not exit with 0.
  return code || (problems.length > 0 ? EXIT.environment : EXIT.ok);
}

/** Lists the traces with unread content or no scenario. They may pass, and a pass prints no card. */
function describeGaps(records: AttemptRecord[]): string[] {
  const nameOf = ({ scenario, source }: AttemptRecord): string =>
    `${scenario} (${[source?.file, source?.line].filter(Boolean).join(':')})`;
  const withUnassessed = (check: string): AttemptRecord[] =>
    records.filter(({ unassessed }) => unassessed.includes(check));
  const unmatched = withUnassessed('scenario');
  const lines = [
    ...withUnassessed('content').map((record) => `${nameOf(record)}: ${record.unassessedReasons['content']}`),
    ...unmatched.map((record) => `${nameOf(record)}: No scenario matches it.`),
  ];
  if (unmatched.length > 0)
    lines.push(
      `${count(unmatched.length, 'trace')} matched no scenario, and got only the checks that need none. Add a scenario with the same first user message, or name one with \`--scenario\`.`,
    );
  return lines;
}
