import { inspect } from 'node:util';
import { isList, isObject, mapValues } from '../base/json.js';
import type { AttemptRecord } from '../record/record.js';
import { renderCard } from '../report/card.js';
import type { Outcome } from './types.js';

/** The fields of a record that show a failure, as they are in a passed attempt. */
const PASSED = {
  verdict: 'passed',
  failureClass: null,
  gate: 'held',
  outcome: null,
  findings: [],
  nextFix: null,
  notRunReason: undefined,
} satisfies Partial<AttemptRecord>;

/** Deep enough for a list of outcomes. It also ends the walk of a value that contains itself. */
const MAX_DEPTH = 4;

/** Fails a test that has an attempt which didn't pass, unless the test asserts that failure. */
export class VerdictGuard {
  /** The guard of the running test. A worker runs one test at a time. */
  static current: VerdictGuard | undefined;

  /** The stored record behind each copy that the test was given. */
  readonly #originals = new Map<AttemptRecord, AttemptRecord>();
  readonly #unasserted = new Set<AttemptRecord>();
  /** The records whose failure the test has read, the latest first. This tells two equal verdicts apart. */
  #read: AttemptRecord[] = [];

  /** The outcome to give to the test. A failed record is copied, with getters that note each read. */
  watch(outcome: Outcome): Outcome {
    const { record } = outcome;
    if (record.verdict === 'passed') return outcome;
    const copy = Object.defineProperty({ ...record }, inspect.custom, { value: () => record });
    for (const [key, value] of Object.entries(record).filter(([name]) => name in PASSED))
      Object.defineProperty(copy, key, {
        get: (): unknown => {
          this.#read = [record, ...this.#read.filter((each) => each !== record)];
          return value;
        },
      });
    this.#originals.set(copy, record);
    this.#unasserted.add(record);
    return { ...outcome, record: copy };
  }

  /** The record without its getters, for code that is not the test's. */
  original(record: AttemptRecord): AttemptRecord {
    return this.#originals.get(record) ?? record;
  }

  markAsserted(record: AttemptRecord): void {
    this.#unasserted.delete(record);
    this.#read = this.#read.filter((each) => each !== record);
  }

  /** Whether the subject of an `expect` shows a failure that has not been asserted. */
  showsFailure(subject: unknown): boolean {
    return [...this.#unasserted].some((record) => !Object.is(this.#asPassed(subject, record), subject));
  }

  /** Takes note of an assertion that held. It asserts an attempt's failure if it would fail had that attempt passed. */
  noteAssertion(subject: unknown, failsFor: (subject: unknown) => boolean): void {
    const shown = this.#read
      .map((record) => ({ record, passed: this.#asPassed(subject, record) }))
      .filter(({ passed }) => passed !== subject);
    // One string comes from one record. A list may hold the verdicts of several.
    for (const { record, passed } of typeof subject === 'string' ? shown.slice(0, 1) : shown)
      if (this.#unasserted.has(record) && failsFor(passed)) this.markAsserted(record);
  }

  throwIfUnasserted(): void {
    if (this.#unasserted.size > 0) throw new Error([...this.#unasserted].map(describeUnasserted).join('\n'));
  }

  /** What a value would be had this attempt passed. A value that shows nothing of its failure is returned as it is. */
  #asPassed(subject: unknown, record: AttemptRecord): unknown {
    const fields = Object.entries(PASSED)
      .filter(([key]) => key !== 'gate' || record.gate === 'breached')
      .filter(([key]) => record[key as keyof typeof PASSED]);
    const replacements = new Map<unknown, unknown>([
      ...record.findings
        .flatMap((finding) => [finding, finding.check, finding.layer, finding.message])
        .map((part) => [part, undefined] as const),
      ...fields.map(([key, value]) => [record[key as keyof typeof PASSED], value] as const),
    ]);
    const visit = (value: unknown, depth: number): unknown => {
      if (replacements.has(value)) return replacements.get(value);
      const original = this.#originals.get(value as AttemptRecord);
      if (original) return original === record ? { ...record, ...Object.fromEntries(fields) } : value;
      const isData = isList(value) || (isObject(value) && Object.getPrototypeOf(value) === Object.prototype);
      if (!isData || depth === MAX_DEPTH) return value;
      let isChanged = false;
      const visitItem = (item: unknown): unknown => {
        const passed = visit(item, depth + 1);
        isChanged ||= !Object.is(passed, item);
        return passed;
      };
      const copy = isList(value)
        ? value.map(visitItem).filter((item) => item !== undefined)
        : mapValues(value, visitItem);
      return isChanged ? copy : value;
    };
    return visit(subject, 0);
  }
}

function describeUnasserted(record: AttemptRecord): string {
  const matcher = record.verdict === 'failed' ? '`await expect(outcome).not.toHavePassed()` or ' : '';
  return (
    `This attempt did not pass, and the test does not assert that. If it is expected, write ${matcher}` +
    `\`expect(outcome.record.verdict).toBe('${record.verdict}')\`, with the \`expect\` of \`stopline/playwright\`.\n` +
    renderCard(record)
  );
}
