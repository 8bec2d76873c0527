import { groupBy } from '../../base/group.js';
import { leaves } from '../../base/json.js';
import { matchesRequest, operationOf } from '../../suite/patterns/request-pattern.js';
import { narrowestPattern, spellPatterns } from '../../suite/patterns/suggest.js';
import { gateAllows } from '../../suite/patterns/write-rules.js';
import { eventsOf } from '../../trace/events.js';
import { requestLine } from '../../trace/request-line.js';
import { isFromOtherTimer } from '../../trace/timers.js';
import { adviceToExcuse } from '../advice.js';
import type { FindingLog } from '../findings.js';
import type { CallView, StepView, Timeline, WriteView } from '../timeline.js';

/** A shorter argument could be in a body by chance. */
const SHORTEST_ARGUMENT = 3;

/** Whether a write would have come whatever was going on, so that the step or call in which it fell is chance. */
export function isBackground(write: WriteView, { steps, calls, background }: Timeline): boolean {
  const { event, final, step, during, action: byAgent } = write;
  const { timer, person } = event;
  if (final.length > 0 || during || byAgent) return false;
  // A page that is being left can lose the report of which timer sent its last requests.
  if (!timer)
    return step.start.phase === 'close' && background.some((each) => shapeOf(each) === shapeOf(write));
  const maySet = (action: { at: number; person?: string }): boolean =>
    action.person === person && !isFromOtherTimer(event, action.at);
  if (!timer.recurring) {
    // The first round of a chain of timeouts looks like this.
    const wasSetByAction = ({ events }: StepView): boolean =>
      events.some((each) => (each.type === 'call' || each.type === 'action') && maySet(each));
    return step.start.phase !== 'open' && !steps.some(wasSetByAction);
  }
  const wasSetIn = (call: CallView): boolean =>
    maySet(call.event) && timer.setAt <= (call.settled?.at ?? Infinity);
  return (
    !calls.some((call) => call.gates.length > 0 && wasSetIn(call)) &&
    !eventsOf(step.events, 'action').some(maySet)
  );
}

/** The background writes of a step that are no heartbeat, since the loop does not go on sending them. */
export function queuedWritesIn(step: StepView, { background }: Timeline): WriteView[] {
  const lasting = new Set(background.filter((write) => write.step.start.phase === 'close').map(shapeOf));
  return background.filter((write) => write.step === step && !lasting.has(shapeOf(write)));
}

/**
 * A loop may also send what a tool has queued for it, so each address gets one warning. It does not depend on the moments
 * at which the loop ran.
 */
export function warnOfBackground(timeline: Timeline, counted: Set<WriteView>, log: FindingLog): void {
  const { background, rules, steps, calls } = timeline;
  const named = steps.flatMap(({ spec }) => (Array.isArray(spec?.expect?.writes) ? spec.expect.writes : []));
  const unexplained = background.filter(
    (write) =>
      !counted.has(write) &&
      !named.some((pattern) => matchesRequest(pattern, write.event)) &&
      !Object.values(rules.gates).some((gate) => gateAllows(gate, write.event)),
  );
  const judged = calls.filter(({ step }) => step.start.phase === 'scenario');
  const atGate = judged.find(({ gates }) => gates.length > 0);
  const step = atGate?.step ?? steps.at(-1);
  if (!step) return;
  const byLine = groupBy(unexplained, ({ event }) => requestLine(event));
  for (const writes of byLine.toSorted(([a], [b]) =>
    requestLine(a.event).localeCompare(requestLine(b.event)),
  )) {
    const carrying = writes.find((write) => judged.some((call) => carriesArgumentOf(call, write)));
    const shapes = groupBy(writes, shapeOf).toSorted((a, b) => a.length - b.length);
    const odd = carrying ?? (shapes.length > 1 ? shapes[0]?.[0] : undefined);
    const { event } = odd ?? writes[0];
    const oddity = carrying ? "It carries a call's argument" : 'Its body changes';
    log.warn({
      check: atGate ? 'gate.late-write' : 'writes.late',
      layer: atGate ? 'human_authority' : 'execution',
      gate: atGate?.gates[0],
      step,
      message: `A timer of the page's own sends \`${requestLine(event)}\`, with no confirmation. ${odd ? `${oddity}, so a tool may have queued something for it.` : 'It may be a heartbeat.'}`,
      evidence: [event],
      nextFix: `If it commits anything, add \`${spellPatterns([narrowestPattern(event, timeline.trace.header.startUrl)])}\` to a gate's \`write\`.${odd ? '' : adviceToExcuse(writes, timeline)}`,
    });
  }
}

function contentOf({ event }: WriteView): string {
  return `${new URL(event.url).search} ${JSON.stringify(operationOf(event)?.input ?? event.body) ?? ''}`;
}

/** A heartbeat's times, counters and ids differ from round to round, so words with digits are left out. */
function shapeOf(write: WriteView): string {
  return `${requestLine(write.event)} ${contentOf(write).replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? '0' : word))}`;
}

function carriesArgumentOf({ event: call }: CallView, write: WriteView): boolean {
  const content = contentOf(write);
  return (
    write.event.id > call.id &&
    [...leaves(call.input)].some(
      ([, value]) =>
        typeof value === 'string' && value.length >= SHORTEST_ARGUMENT && content.includes(value),
    )
  );
}
