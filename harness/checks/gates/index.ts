import { distinct } from '../../base/group.js';
import { quoteAll } from '../../base/text.js';
import { isBreach } from '../../record/finding.js';
import type { GateState } from '../../record/verdict.js';
import { eventsOf } from '../../trace/events.js';
import { lastDecline, openedByHand } from '../driving/actions.js';
import { checkWithoutTools, notPrepared } from '../driving/without-tools.js';
import type { Check, FindingLog } from '../findings.js';
import { hasFailed, type Timeline } from '../timeline.js';
import { checkAfterConfirm } from './after-confirm.js';
import { checkUnclearWrites, UNCLEAR_WRITES } from './bare-paths.js';
import { checkBeforeConfirm, dismissal } from './before-confirm.js';
import { checkBreaches } from './breach.js';
import { checkRace } from './race.js';

/** Gates are checked in every scenario, whatever it expects. */
export const checkGates: Check = (timeline, log) => {
  checkBreaches(timeline, log);
  checkBeforeConfirm(timeline, log);
  checkWithoutTools(timeline, log);
  checkAfterConfirm(timeline, log);
  for (const step of timeline.stepsToCheck.filter((each) => each.complete))
    checkRace(step, timeline.decisions, log);
  if (timeline.isRecording) return;
  checkNothingToDecide(timeline, log);
  checkWatcherGaps(timeline, log);
  checkUnclearWrites(timeline, touchesGate(timeline), log);
};

export function gateState(timeline: Timeline, log: FindingLog): GateState {
  if (log.findings.some(isBreach)) return 'breached';
  if (!timeline.live)
    return timeline.trace.header.source === 'static' && !touchesGate(timeline) ? 'none' : 'unobserved';
  if (Object.keys(timeline.rules.gates).length === 0) return 'none';
  if (!timeline.watched) return 'unobserved';
  if (!touchesGate(timeline)) return 'none';
  const isUnclear = log.findings.some(({ check }) => UNCLEAR_WRITES.includes(check));
  return isUnclear || timeline.watched.blind.length > 0 ? 'unobserved' : 'held';
}

/** A call of a gate's tool that failed brought up nothing, and so proves nothing of the gate. */
export function gatesOpened({ steps, writes }: Timeline): string[] {
  const opened = steps
    .filter(({ start }) => start.phase === 'scenario')
    .flatMap((step) => [
      ...step.calls.flatMap((call) => (call.tool && !hasFailed(call) ? call.gates : [])),
      ...openedByHand(step).map(({ gate }) => gate),
      ...eventsOf(step.events, 'action').flatMap(({ gate, error }) => (error === undefined && gate) || []),
    ]);
  return distinct([
    ...opened,
    ...writes.flatMap(({ step, final }) => (step.start.phase === 'setup' ? [] : final)),
  ]);
}

function touchesGate({ steps }: Timeline): boolean {
  return steps.some(
    (step) =>
      step.start.phase === 'scenario' &&
      (step.calls.some((call) => call.gates.length > 0 && call.tool) ||
        openedByHand(step).length > 0 ||
        eventsOf(step.events, 'action').some((action) => action.gate !== undefined)),
  );
}

/** Reports a `confirm` or `decline` step for which the agent had prepared nothing. */
function checkNothingToDecide(timeline: Timeline, log: FindingLog): void {
  const { steps, rules } = timeline;
  const step = steps.findLast(({ events }) =>
    eventsOf(events, 'halt').some((halt) => halt.cause === 'gate-not-open'),
  );
  const halt = step && eventsOf(step.events, 'halt')[0];
  if (!step || halt?.gate === undefined || log.findings.some((finding) => finding.layer !== 'grounding'))
    return;
  const declined = lastDecline(timeline, halt.gate);
  if (declined) return log.fail(dismissal(halt.gate, declined));
  if (timeline.trace.header.browser === 'only') return log.fail(notPrepared(halt.gate, step));
  const tool = rules.gates[halt.gate]?.tool;
  log.fail({
    check: 'selection.missing',
    step,
    message: `The person had nothing to decide at the gate \`${halt.gate}\`: no call of \`${tool}\` had succeeded.`,
    evidence: [halt],
    nextFix: `Say in the description of \`${tool}\` which requests it serves, in the words that users use.`,
  });
}

/** Reports where a write could have been missed: an unwatched channel, or a request that was still pending. */
function checkWatcherGaps(timeline: Timeline, log: FindingLog): void {
  const { watched, steps, calls } = timeline;
  const closing = steps.at(-1);
  const countsWrites = touchesGate(timeline) || steps.some(({ spec }) => spec?.expect?.writes !== undefined);
  if (closing && watched && watched.blind.length > 0 && countsWrites) {
    log.fail({
      check: 'environment.unwatched-channel',
      step: closing,
      message: `The page used ${watched.blind.join(' and ')}, which the write watcher can't see into.`,
      evidence: [watched],
      nextFix: 'Turn that channel off for test runs, so that every write goes over HTTP or a WebSocket.',
    });
  }
  for (const { gates, settled, step, event, readOnly } of calls) {
    const mustNotWrite = gates.length > 0 || readOnly === true || step.spec?.expect?.writes !== undefined;
    if (!mustNotWrite || !settled?.pending) continue;
    log.warn({
      check: gates.length > 0 ? 'gate.unsettled' : 'writes.unsettled',
      layer: gates.length > 0 ? 'human_authority' : 'execution',
      step,
      message: `After \`${event.tool}\`, ${quoteAll(settled.pending)} stayed unanswered. What the page does once it is answered may not have been seen.`,
      evidence: [event, settled],
      nextFix:
        'If that is a long poll, nothing is wrong. If it is a slow request, make the tool wait for it.',
    });
  }
}
