import colors from 'picocolors';
import { oneLine } from '../base/escape.js';
import { distinct, groupBy } from '../base/group.js';
import { clip, count, seconds } from '../base/text.js';
import { isScripted, type AttemptRecord, type PlannedAttempt } from '../record/record.js';
import { renderCard } from '../report/card.js';
import {
  SIDE_BY_SIDE_COLUMNS,
  SIDE_BY_SIDE_TITLE,
  sideBySide,
  sideBySideCells,
} from '../report/side-by-side.js';
import { isPartialPass, summarize } from '../report/summary.js';
import { suspectsIn } from '../report/suspects.js';
import {
  describeAgent,
  describeCallScore,
  describeCounts,
  describeGate,
  describeRates,
  describeVerdict,
} from '../report/words.js';
import type { Manifest } from '../store/layout.js';

const MARKS = { passed: '✓', failed: '✗', not_run: '-' };
const CLEAR_LINE = '\r\u001B[2K';

/** Prints a run's progress: a live status line on a terminal, and plain lines anywhere else. */
export class Progress {
  readonly #live: boolean;
  readonly #paint: ReturnType<typeof colors.createColors>;
  readonly #running = new Map<string, string>();
  #total = 0;
  #done = 0;
  #nameWidth = 0;
  #nameOf = (planned: PlannedAttempt): string => planned.scenario;

  constructor(readonly stream: NodeJS.WriteStream) {
    const { CI, TERM, NO_COLOR } = process.env;
    // A pipe's `isTTY` is undefined, despite its type. Given undefined, picocolors turns colour on in CI.
    this.#live = stream.isTTY === true && !CI && TERM !== 'dumb';
    this.#paint = colors.createColors(this.#live && !NO_COLOR);
  }

  planned(plan: PlannedAttempt[], { release, plan: fullPlan, shards }: Manifest): void {
    const varies = (pick: (planned: PlannedAttempt) => unknown): boolean => new Set(plan.map(pick)).size > 1;
    const [agents, repeats] = [varies(describeAgent), varies(({ attempt }) => attempt)];
    this.#nameOf = ({ scenario, attempt, ...cell }) =>
      oneLine(`${scenario}${agents ? ` [${describeAgent(cell)}]` : ''}${repeats ? ` #${attempt}` : ''}`);
    this.#nameWidth = Math.min(
      60,
      plan.reduce((widest, planned) => Math.max(widest, this.#nameOf(planned).length), 0),
    );
    this.#total = plan.length;
    const revisions = distinct([...fullPlan, ...(shards?.others ?? [])].map(({ revision }) => revision));
    const notes = [
      shards && `shard ${shards.held.join()} of ${shards.total}`,
      plan.length < fullPlan.length && `${fullPlan.length - plan.length} had finished before`,
    ].filter(Boolean);
    this.say(
      `Running ${count(plan.length, 'attempt')} on release ${release}, revision ${revisions.join(', ')}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`,
    );
  }

  started(planned: PlannedAttempt): void {
    this.#running.set(planned.id, this.#nameOf(planned));
    this.#showStatus();
  }

  finished(record: AttemptRecord): void {
    this.#running.delete(record.id);
    this.#done++;
    const { verdict, failureClass, gate, durationMs, warnings } = record;
    const notes = [
      failureClass,
      gate === 'none' ? undefined : `gate ${describeGate(record)}`,
      record.notRunReason,
      warnings.length > 0 ? count(warnings.length, 'warning') : undefined,
      durationMs === null ? undefined : seconds(durationMs),
    ];
    const mark = this.#color(record)(
      `${isPartialPass(record) ? '~' : MARKS[verdict]} ${describeVerdict(record).padEnd(7)}`,
    );
    this.#write(
      `  ${mark}  ${this.#nameOf(record).padEnd(this.#nameWidth)}  ${this.#paint.dim(oneLine(notes.filter(Boolean).join(', ')))}`,
    );
  }

  /** Prints a card for each failure, the warnings of the other attempts, and the totals. */
  printSummary(records: AttemptRecord[]): void {
    this.#running.clear();
    const withFindings = records.filter(({ findings }) => findings.length > 0);
    // An environment fault usually stops every attempt, so those attempts share one card.
    for (const [record, ...same] of groupBy(withFindings, ({ id, verdict, findings }) =>
      verdict === 'failed' ? id : [findings[0]?.check, findings[0]?.nextFix],
    )) {
      const style = {
        width: Math.min(this.stream.columns || 100, 120),
        brief: true,
        label: this.#paint.dim,
        title: this.#color(record),
      };
      this.#write(`\n${renderCard(record, style).trimEnd()}`);
      if (same.length > 0) this.#write(`The same stopped ${count(same.length, 'more attempt')}.`);
    }
    const warnings = records
      .filter(({ findings }) => findings.length === 0)
      .flatMap((record) => record.warnings.map((warning) => ({ record, ...warning })));
    for (const [{ record, message, nextFix }, ...same] of groupBy(warnings, (warning) => [
      warning.check,
      warning.nextFix,
    ])) {
      const others = same.length > 0 ? ` and ${same.length} more` : '';
      this.#write(
        `\n${this.#paint.yellow('Warning')} in ${this.#nameOf(record)}${others}: ${oneLine(`${message} ${nextFix}`)}`,
      );
    }
    this.#write('');
    for (const { scenario, reason, blindSpots } of suspectsIn(records)) {
      this.#write(
        `${this.#paint.yellow('Suspect the scenario')} ${oneLine(`${scenario}: ${reason}${blindSpots ? ` See ${blindSpots}.` : ''}`)}\n`,
      );
    }
    for (const each of summarize(records).summaries) {
      this.say(`${describeAgent(each)} on ${each.release} (${each.revision}): ${describeRates(each)}`);
      for (const [name, part] of Object.entries(each.categories))
        this.#write(`  ${oneLine(name)}: ${describeRates(part)}`);
      if (each.siteOnly) this.#write(`  besides, with no turn: ${describeCounts(each.siteOnly)}`);
      if (each.callScore && !isScripted(each.agent))
        this.#write(`  calls: ${describeCallScore(each.callScore)}`);
      for (const cell of each.cells.filter(({ flaky }) => flaky))
        this.#write(`  flaky: ${oneLine(cell.scenario)}: ${describeRates(cell)}`);
    }
    this.#printSideBySide(records);
  }

  /** Prints one line, with its control characters escaped. */
  say(line: string): void {
    this.#write(oneLine(line));
  }

  warn(message: string): void {
    this.#write(`Warning: ${oneLine(message)}`);
  }

  #printSideBySide(records: AttemptRecord[]): void {
    const rows = [
      SIDE_BY_SIDE_COLUMNS,
      ...sideBySide(records).map((row) => sideBySideCells(row).map(oneLine)),
    ];
    if (rows.length === 1) return;
    const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
    this.#write(`\n${SIDE_BY_SIDE_TITLE}, as means for an attempt:`);
    for (const row of rows)
      this.#write(`  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join('  ')}`.trimEnd());
  }

  #write(text: string): void {
    this.stream.write(`${this.#live ? CLEAR_LINE : ''}${text}\n`);
    this.#showStatus();
  }

  #showStatus(): void {
    if (!this.#live || this.#running.size === 0) return;
    const status = `  [${this.#done}/${this.#total}] ${[...this.#running.values()].join(', ')}`;
    // A line that wrapped could not be cleared, and Chinese takes two columns a character.
    const room = Math.floor((this.stream.columns || 80) / (/[^ -~]/.test(status) ? 2 : 1)) - 1;
    this.stream.write(CLEAR_LINE + this.#paint.dim(clip(status, room)));
  }

  #color(record: AttemptRecord): (text: string) => string {
    const { green, red, yellow, blue } = this.#paint;
    return isPartialPass(record) ? blue : { passed: green, failed: red, not_run: yellow }[record.verdict];
  }
}
