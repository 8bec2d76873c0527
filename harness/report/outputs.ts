import { UserError } from '../base/errors.js';
import { collectGarbageSooner } from '../base/system/heap.js';
import type { InputProblem } from '../record/notice.js';
import type { AttemptRecord } from '../record/record.js';
import { readRuns } from '../store/find-runs.js';
import { inRun, TRACE_FILE } from '../store/layout.js';
import { combineRuns, verifyRun, type VerifiedRun } from '../store/run-set.js';
import type { RunWriter } from '../store/run-writer.js';
import { renderCard } from './card.js';
import type { ReportData } from './formats/format.js';
import { FORMATS } from './formats/index.js';
import { storeOf } from './rerun.js';
import type { ShipDecision } from './results.js';
import { shipDecisionOf } from './ship/decision.js';

const FILES = { md: 'table.md', csv: 'table.csv', html: 'report.html' } as const;
const MANY_RECORDS = 5000;

export function storeCard(store: RunWriter, record: AttemptRecord): void {
  store.attach(record, 'card.txt', renderCard({ ...record, tracePath: record.tracePath && TRACE_FILE }));
}

/** Writes a run's tables and report into its folder, and seals it. Those of a shard cover only that shard. */
export async function finishRun(
  store: RunWriter,
  records: AttemptRecord[],
  problems: InputProblem[] = [],
): Promise<ReportData> {
  if (records.length >= MANY_RECORDS) collectGarbageSooner();
  // The new seal must not hide that the input had been edited.
  for (const { message, edited } of problems) if (edited) store.addNotice('edited', message);
  const { dir, manifest, tools } = store;
  const integrity = { is: 'sealed' } as const;
  const run = { dir, manifest, records, tools, integrity, unfinished: new Set<string>(), damage: [] };
  const isShard = manifest.shards !== undefined && !manifest.mergedFrom;
  const runSet = combineRuns([isShard ? { ...run, manifest: { ...manifest, shards: undefined } } : run]);
  const data: ReportData = { ...runSet, runs: [run], runDir: dir, linksFrom: dir };
  if (isShard)
    data.notices.push({
      release: manifest.release,
      kind: 'one-shard',
      message: `This is only shard ${manifest.shards?.held.join()} of ${manifest.shards?.total}.`,
    });
  data.decision = decisionInStore(data, run);
  for (const [format, name] of Object.entries(FILES))
    store.write(name, (await FORMATS[format as keyof typeof FILES]())(data));
  store.seal();
  return data;
}

/** A run that passes by itself must not hide what stands against its release in the store's other runs. */
function decisionInStore(data: ReportData, run: VerifiedRun): ShipDecision | undefined {
  const { release } = run.manifest;
  const own = shipDecisionOf(data, release);
  if (own.ship !== 'yes') return undefined;
  try {
    const runs = readRuns(storeOf(data), [release]).map((each) =>
      each.manifest.id === run.manifest.id ? run : verifyRun(each),
    );
    const whole = runs.length > 1 ? shipDecisionOf(combineRuns(runs), release) : own;
    const lead = "This run passed, but the release's other runs count too.";
    return whole.ship === 'yes' ? undefined : { ...whole, reasons: [lead, ...whole.reasons] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const what = `The release's other runs could not be read: ${error.message}`;
    return { ...own, ship: 'unknown', reasons: [what], missing: [{ what }] };
  }
}

/** `check` stores one run for each release in its input, and reports them together. */
export function joinReportData(parts: ReportData[], problems: InputProblem[]): ReportData {
  const [first] = parts;
  if (!first) throw new UserError('input', 'There was no trace to judge.');
  const runs = parts.flatMap((part) => part.runs);
  const records = parts.flatMap((part) => part.records);
  return { ...first, runs, records, notices: parts.flatMap((part) => part.notices), problems };
}

export function outputPath({ runDir }: ReportData, format: keyof typeof FILES): string {
  return inRun(runDir, FILES[format]);
}
