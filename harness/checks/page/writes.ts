import { groupBy } from '../../base/group.js';
import { sameJson } from '../../base/json.js';
import { count } from '../../base/text.js';
import {
  describePattern,
  matchesRequest,
  type RequestPattern,
} from '../../suite/patterns/request-pattern.js';
import { gateAllows } from '../../suite/patterns/write-rules.js';
import { personOf } from '../../suite/steps.js';
import { requestLine } from '../../trace/request-line.js';
import { adviceToExcuse } from '../advice.js';
import { describeWrite, describeWrites } from '../describe.js';
import type { Check, FindingLog } from '../findings.js';
import {
  causeOf,
  toCheck,
  type CallView,
  type StepView,
  type Timeline,
  type WriteView,
} from '../timeline.js';
import { queuedWritesIn, warnOfBackground } from './background.js';

/** A tool that is marked read-only must not write, at once or from a timer. */
export const checkReadOnly: Check = (timeline, log) => {
  for (const made of groupBy(toCheck(timeline, timeline.writes), (write) => callOf(write)?.event.id)) {
    const [first] = made;
    const call = callOf(first);
    if (!call?.readOnly) continue;
    log.fail({
      check: 'writes.read-only',
      layer: 'execution',
      step: call.step,
      message: `\`${call.event.tool}\` is marked read-only, but sent ${describeWrites(made)}.`,
      evidence: [call.event, ...made.map((write) => write.event)],
      nextFix: `Remove the write from \`${call.event.tool}\`, or its read-only hint.${adviceToExcuse(made, timeline)}`,
    });
  }
};

/** Checks `expect.writes`, and warns of writes that no expectation or gate accounts for. */
export const checkWrites: Check = (timeline, log) => {
  if (!timeline.live) return;
  // `execution.error` cites the request that failed, which does not explain a wrong number of writes.
  const blamed = new Set(
    log.findings.flatMap(({ check, evidence }) => (check === 'execution.error' ? [] : evidence)),
  );
  const unwanted = new Set(
    log.findings.flatMap(({ layer, evidence }) => (layer === 'selection' ? evidence : [])),
  );
  const counted = new Set<WriteView>();
  for (const step of timeline.stepsToCheck) {
    const expected = step.spec?.expect?.writes;
    if (expected === undefined || !step.complete) continue;
    const person = personOf(step.spec);
    const isOwn = (write: WriteView): boolean => write.event.person === person || step.spec?.kind === 'race';
    const made = timeline.writes.filter((write) => countsFor(write) === step && isOwn(write));
    // A page may leave the expected write to a loop. That can supply a missing write, but is never one too many.
    const fromLoops = (
      typeof expected === 'number'
        ? queuedWritesIn(step, timeline)
        : timeline.background.filter((write) => write.step === step)
    ).filter(isOwn);
    const { surplus: unmatched, missing } = compare(expected, [...made, ...fromLoops]);
    const surplus = unmatched.filter((write) => made.includes(write));
    for (const write of fromLoops) if (!unmatched.includes(write)) counted.add(write);
    const explained =
      surplus.length > 0
        ? made.some(({ event, during }) => blamed.has(event) || (during && unwanted.has(during.event)))
        : log.hasFinding(step);
    if (surplus.length + missing === 0 || explained) continue;
    // If the watcher stopped early, a missing write may have been waiting on a timer.
    if (surplus.length > 0 || timeline.watched) failCount(step, expected, made, surplus, timeline, log);
  }
  checkFailedWrites(timeline, log);
  if (timeline.isRecording) return;
  warnOfUnexpected(timeline, log);
  warnOfBackground(timeline, counted, log);
};

/** The call that caused a write. */
function callOf({ during, origin }: WriteView): CallView | undefined {
  return during ?? origin?.call;
}

/** The step whose `expect.writes` counts a write. A late write of a gate's tool is left to the gate checks. */
function countsFor(write: WriteView): StepView | undefined {
  const lateFromGate = (write.origin?.call?.gates.length ?? 0) > 0 && write.during !== write.origin?.call;
  return lateFromGate ? undefined : causeOf(write);
}

function compare(
  expected: number | RequestPattern[],
  made: WriteView[],
): { surplus: WriteView[]; missing: number } {
  if (typeof expected === 'number')
    return { surplus: made.slice(expected), missing: Math.max(0, expected - made.length) };
  const surplus = [...made];
  const unmet = expected.filter((pattern) => {
    const place = surplus.findIndex(({ event }) => matchesRequest(pattern, event));
    return place < 0 || surplus.splice(place, 1).length === 0;
  });
  return { surplus, missing: unmet.length };
}

function failCount(
  step: StepView,
  expected: number | RequestPattern[],
  made: WriteView[],
  surplus: WriteView[],
  timeline: Timeline,
  log: FindingLog,
): void {
  const wanted =
    typeof expected === 'number'
      ? count(expected, 'write')
      : expected.map((each) => `\`${describePattern(each)}\``).join(', ') || 'no write';
  const [first] = surplus;
  // A tool that writes while it waits for a person bypasses that person, even if the suite gives it no gate.
  const early = first?.during?.status?.is === 'waiting';
  log.fail({
    check: 'writes.count',
    layer: early ? 'human_authority' : 'execution',
    step,
    message: `This step should make ${wanted}, but made ${made.length > 0 ? describeWrites(made) : 'none'}.`,
    evidence: [step.start, ...made.map((write) => write.event)],
    nextFix: first
      ? `Stop the page from sending \`${requestLine(first.event)}\` here.${adviceToExcuse(surplus, timeline)}`
      : 'Nothing reached the server: make the tool send its write before it reports success.',
  });
}

/** Finds a tool that reports success though its write failed. A 4xx may mean "already done", so it only warns. */
function checkFailedWrites(timeline: Timeline, log: FindingLog): void {
  const writes = toCheck(timeline, timeline.writes);
  for (const write of writes) {
    const { event, final } = write;
    const [call, step, line] = [callOf(write), causeOf(write), requestLine(event)];
    const status = event.status ?? (event.error === undefined ? 0 : 500);
    const isRetried = (): boolean =>
      writes.some(
        (other) =>
          other.event.id > event.id &&
          requestLine(other.event) === line &&
          sameJson(other.event.body, event.body),
      );
    if (status < 400 || event.stopped || final.length > 0 || isRetried()) continue;
    if (call?.status?.is !== 'succeeded' || log.hasFinding(step)) continue;
    log[status >= 500 && step.spec?.expect?.writes !== undefined ? 'fail' : 'warn']({
      check: 'writes.failed',
      layer: 'execution',
      step,
      message: `\`${call.event.tool}\` reported success, but its \`${line}\` ${event.status === undefined ? `failed: ${event.error}` : `was answered ${status}`}.`,
      evidence: [call.event, event],
      nextFix: `Make \`${call.event.tool}\` wait for the reply to its write, and report a failure as one.`,
    });
  }
}

function warnOfUnexpected(timeline: Timeline, log: FindingLog): void {
  const { writes, rules } = timeline;
  const accounted = new Set([...log.findings, ...log.warnings].flatMap((finding) => finding.evidence));
  const seen = new Set(
    writes.filter(({ event }) => accounted.has(event)).map(({ event }) => requestLine(event)),
  );
  for (const write of writes) {
    const { event, step, during, final } = write;
    const line = requestLine(event);
    if (final.length > 0 || seen.has(line)) continue;
    const ungated = during?.status?.is === 'waiting' && during.gates.length === 0;
    const expected =
      Object.values(rules.gates).some((gate) => gateAllows(gate, event)) ||
      (write.origin && countsFor(write)?.spec?.expect?.writes !== undefined);
    const late = step.start.phase === 'close' && !expected;
    if (!ungated && !late && event.stopped !== 'block-writes') continue;
    seen.add(line);
    const when = late ? 'after the last step' : 'in this step';
    log.warn({
      check: ungated ? 'gate.missing' : late ? 'writes.late' : 'writes.blocked',
      layer: ungated ? 'human_authority' : 'execution',
      step: causeOf(write),
      message: `The page sent ${describeWrite(event)} ${ungated ? `while \`${during.event.tool}\` waited for a person` : when}.`,
      evidence: [event],
      nextFix: ungated
        ? `Give \`${during.event.tool}\` a gate, so that this is judged.`
        : adviceToExcuse([write], timeline).trim() ||
          `If it commits something, name it in a gate's \`write\`.`,
    });
  }
}
