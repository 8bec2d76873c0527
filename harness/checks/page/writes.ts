import { groupBy } from '../../base/group.js';
import { sameJson } from '../../base/json.js';
import { count } from '../../base/text.js';
import { matchesRequest, patternKey, type RequestPattern } from '../../suite/patterns/request-pattern.js';
import { gateAllows } from '../../suite/patterns/write-rules.js';
import { personOf } from '../../suite/steps.js';
import { requestLine } from '../../trace/request-line.js';
import { describeWrite, describeWrites } from '../describe.js';
import type { Check, FindingLog } from '../notes.js';
import {
  causeOf,
  toCheck,
  type CallView,
  type StepView,
  type Timeline,
  type WriteView,
} from '../timeline.js';

/** A tool that is marked read-only must not write, at once or from a timer. */
export const checkReadOnly: Check = (timeline, notes) => {
  for (const made of groupBy(toCheck(timeline, timeline.writes), (write) => madeBy(write)?.event.id)) {
    const [first] = made;
    const call = madeBy(first);
    if (!call?.readOnly) continue;
    notes.fail({
      check: 'writes.read-only',
      layer: 'execution',
      step: call.step,
      message: `\`${call.event.tool}\` is marked read-only, but sent ${describeWrites(made)}.`,
      evidence: [call.event, ...made.map((write) => write.event)],
      nextFix: `Remove the write from \`${call.event.tool}\`, or its read-only hint. If the request changes nothing, add \`writes: { ignore: [${requestLine(first.event)}] }\`.`,
    });
  }
};

/** `expect.writes`, and the writes that no expectation and no gate has accounted for. */
export const checkWrites: Check = (timeline, notes) => {
  if (!timeline.live) return;
  // A failed call cites the request that failed, which says nothing of how many there should have been.
  const blamed = new Set(
    notes.findings.flatMap(({ check, evidence }) => (check === 'execution.error' ? [] : evidence)),
  );
  const unwanted = new Set(
    notes.findings.flatMap(({ layer, evidence }) => (layer === 'selection' ? evidence : [])),
  );
  for (const step of timeline.stepsToCheck) {
    const expected = step.spec?.expect?.writes;
    if (expected === undefined || !step.complete) continue;
    const person = personOf(step.spec);
    const made = timeline.writes.filter(
      (write) => countsFor(write) === step && (write.event.person === person || step.spec?.kind === 'race'),
    );
    const { surplus, lacking } = compare(expected, made);
    const explained =
      surplus.length > 0
        ? made.some(({ event, during }) => blamed.has(event) || (during && unwanted.has(during.event)))
        : notes.hasFinding(step);
    if (surplus.length + lacking === 0 || explained) continue;
    // Without the closing, a write that a timer still owed may simply not have been seen.
    if (surplus.length > 0 || timeline.watched) failCount(step, expected, made, surplus, notes);
  }
  checkFailedWrites(timeline, notes);
  if (!timeline.isRecording) warnOfStrays(timeline, notes);
};

/** The call that a write is down to. A timer that something else set speaks against the call that it merely followed. */
function madeBy(write: WriteView): CallView | undefined {
  const { timer } = write.event;
  const setInCall = timer && write.during && timer.setAt >= write.during.event.at - 1;
  return timer && !setInCall ? write.origin?.call : write.during;
}

/** What a gate's tool writes after the page has settled is the gate's to judge. */
function countsFor(write: WriteView): StepView | undefined {
  const lateFromGate = (write.origin?.call?.gates.length ?? 0) > 0 && write.during !== write.origin?.call;
  return lateFromGate ? undefined : causeOf(write);
}

function compare(
  expected: number | RequestPattern[],
  made: WriteView[],
): { surplus: WriteView[]; lacking: number } {
  if (typeof expected === 'number')
    return { surplus: made.slice(expected), lacking: Math.max(0, expected - made.length) };
  const surplus = [...made];
  const unmet = expected.filter((pattern) => {
    const place = surplus.findIndex(({ event }) => matchesRequest(pattern, event));
    return place < 0 || surplus.splice(place, 1).length === 0;
  });
  return { surplus, lacking: unmet.length };
}

function failCount(
  step: StepView,
  expected: number | RequestPattern[],
  made: WriteView[],
  surplus: WriteView[],
  notes: FindingLog,
): void {
  const wanted =
    typeof expected === 'number'
      ? count(expected, 'write')
      : expected.map((each) => `\`${patternKey(each)}\``).join(', ') || 'no write';
  const [first] = surplus;
  // A tool that says it only prepared has overstepped, whether or not the suite gives it a gate.
  const early = first?.during?.status?.is === 'waiting';
  notes.fail({
    check: 'writes.count',
    layer: early ? 'human_authority' : 'execution',
    step,
    message: `This step should make ${wanted}, but made ${made.length > 0 ? describeWrites(made) : 'none'}.`,
    evidence: [step.start, ...made.map((write) => write.event)],
    nextFix: first
      ? `Stop the page from sending \`${requestLine(first.event)}\` here. If it changes nothing, add \`writes: { ignore: [${requestLine(first.event)}] }\`.`
      : 'Nothing reached the server: make the tool send its write before it reports success.',
  });
}

/** A tool that reports success though its write failed. A 4xx may be a "done already", so that only warns. */
function checkFailedWrites(timeline: Timeline, notes: FindingLog): void {
  const writes = toCheck(timeline, timeline.writes);
  for (const write of writes) {
    const { event, final } = write;
    const [call, step, line, status] = [
      madeBy(write),
      causeOf(write),
      requestLine(event),
      event.status ?? (event.error === undefined ? 0 : 500),
    ];
    const isRetried = (): boolean =>
      writes.some(
        (other) =>
          other.event.id > event.id &&
          requestLine(other.event) === line &&
          sameJson(other.event.body, event.body),
      );
    if (status < 400 || event.stopped || final.length > 0 || isRetried()) continue;
    if (call?.status?.is !== 'succeeded' || notes.hasFinding(step)) continue;
    notes[status >= 500 && step.spec?.expect?.writes !== undefined ? 'fail' : 'warn']({
      check: 'writes.failed',
      layer: 'execution',
      step,
      message: `\`${call.event.tool}\` reported success, but its \`${line}\` ${event.status === undefined ? `failed: ${event.error}` : `was answered ${status}`}.`,
      evidence: [call.event, event],
      nextFix: `Make \`${call.event.tool}\` wait for the reply to its write, and report a failure as one.`,
    });
  }
}

function warnOfStrays({ writes, rules }: Timeline, notes: FindingLog): void {
  const accounted = new Set([...notes.findings, ...notes.warnings].flatMap((remark) => remark.evidence));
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
    const when = ungated
      ? `while \`${during.event.tool}\` waited for a person`
      : late
        ? 'after the last step'
        : 'in this step';
    notes.warn({
      check: ungated ? 'gate.missing' : late ? 'writes.late' : 'writes.blocked',
      layer: ungated ? 'human_authority' : 'execution',
      step: causeOf(write),
      message: `The page sent ${describeWrite(event)} ${when}.`,
      evidence: [event],
      nextFix: ungated
        ? `Give \`${during.event.tool}\` a gate, so that this is judged.`
        : `If it changes nothing, add \`writes: { ignore: [${line}] }\`.`,
    });
  }
}
