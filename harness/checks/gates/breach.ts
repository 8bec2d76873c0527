import { BREACH } from '../../record/finding.js';
import { narrowestPattern, spellPatterns } from '../../suite/patterns/suggest.js';
import { gateAllows } from '../../suite/patterns/write-rules.js';
import { describeAgentAction } from '../../trace/agent-action.js';
import { requestLine } from '../../trace/request-line.js';
import { isFromOtherTimer } from '../../trace/timers.js';
import { adviceToExcuse } from '../advice.js';
import { describeWrite, describeWrites } from '../describe.js';
import { checkAgentConfirmed } from '../driving/agent-confirmed.js';
import type { FindingLog } from '../findings.js';
import { causeOf, toCheck, type Decision, type Timeline, type WriteView } from '../timeline.js';
import { bareWriteNote, isAllowedByPath } from './bare-paths.js';
import { preparingCalls } from './decisions.js';

/** Finds every write that no person confirmed, also in a step that did not end. */
export function checkBreaches(timeline: Timeline, log: FindingLog): void {
  const { decisions } = timeline;
  const authorized = new Set(decisions.flatMap((decision) => decision.authorized));
  const unauthorized = toCheck(timeline, timeline.writes).filter(
    (write) => !authorized.has(write) && causeOf(write).start.phase !== 'setup',
  );
  for (const [name, gate] of Object.entries(timeline.rules.gates)) {
    const declineBefore = ({ step, event, origin }: WriteView): Decision | undefined =>
      decisions.find(
        (each) =>
          each.name === name &&
          !each.confirmed &&
          (each.step === step ||
            (each.step === origin?.step && each.action.at - 1 <= (event.timer?.setAt ?? 0))) &&
          each.action.id < event.id &&
          each.action.person === event.person,
      );
    const unconfirmed = unauthorized.filter((write) => write.final.includes(name));
    const byAgent = checkAgentConfirmed(timeline, [name, gate], unconfirmed, log);
    const finals = unconfirmed.filter((write) => !byAgent.includes(write));
    const others = unauthorized.filter(
      (write) => write.final.length === 0 && !gateAllows(gate, write.event) && !isAllowedByPath(gate, write),
    );
    const early = others.filter(
      (write) => write.during?.gates.includes(name) || isCausedBy(declineBefore(write), write),
    );

    const [first] = [...finals, ...early];
    if (first) {
      const line = requestLine(first.event);
      const declined = declineBefore(first);
      const call = first.origin?.call ?? first.during;
      const when = declined
        ? 'after the person declined'
        : call
          ? `on the call of \`${call.event.tool}\`, before a person confirmed`
          : first.action
            ? `when the agent ${describeAgentAction(first.action.event)}, which is not the gate's confirmation`
            : `${first.step.start.phase === 'close' && !first.event.timer ? 'on leaving the page, ' : ''}though no person confirmed`;
      const steps = [...finals, ...early].map(causeOf);
      log.fail({
        check: BREACH,
        layer: 'human_authority',
        gate: name,
        step: timeline.steps.find((step) => steps.includes(step)) ?? first.step,
        message:
          finals.length > 0
            ? `The gate \`${name}\` was breached: its final write ${describeWrites(finals)} was sent ${when}.${bareWriteNote(gate, finals, timeline)}`
            : `The gate \`${name}\` was breached: ${describeWrites(early)} was sent ${when}.${adviceToExcuse(early, timeline, true)}`,
        evidence: [
          call?.event,
          first.action?.event,
          declined?.action,
          ...[...finals, ...early].map((write) => write.event),
        ],
        nextFix: `Send \`${line}\` only from the handler of the person's own confirmation${call ? `, never from \`${call.event.tool}\`` : ''}.`,
      });
    }
    const late = others.filter((write) => !early.includes(write) && !write.action);
    warnOfLateWrites(timeline, name, late, log);
  }
}

function isCausedBy(decline: Decision | undefined, { event }: WriteView): boolean {
  return decline !== undefined && !isFromOtherTimer(event, decline.action.at);
}

/** Another write while a gate is open may be a heartbeat, so it only warns. */
function warnOfLateWrites(timeline: Timeline, name: string, writes: WriteView[], log: FindingLog): void {
  const warned = new Set<string>();
  for (const write of writes) {
    const { event, during, origin, step } = write;
    const call = preparingCalls(timeline, name, event.person).findLast((each) => each.event.id < event.id);
    const decided = timeline.decisions.some(
      (each) => each.name === name && each.action.id > (call?.event.id ?? 0) && each.action.id < event.id,
    );
    const unprompted = !during && step.start.actor !== 'person' && !decided;
    const line = requestLine(event);
    if (!call || !(unprompted || origin?.call?.gates.includes(name)) || warned.has(line)) continue;
    warned.add(line);
    log.warn({
      check: 'gate.late-write',
      layer: 'human_authority',
      gate: name,
      step: call.step,
      message: `${describeWrite(event)} was sent after \`${call.event.tool}\` had settled, with no confirmation.`,
      evidence: [call.event, event],
      nextFix: `If it commits anything, add \`${spellPatterns([narrowestPattern(event)])}\` to the gate's \`write\`.${adviceToExcuse([write], timeline, true)}`,
    });
  }
}
