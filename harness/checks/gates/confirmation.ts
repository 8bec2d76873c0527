import { sameJson } from '../../base/json.js';
import { expectedTools } from '../../suite/expected-calls.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import type { Gate } from '../../suite/schema/suite.js';
import { eventsOf, type EventOf, type ElementState } from '../../trace/events.js';
import { hasChanged } from '../../trace/element-state.js';
import { describeCall } from '../describe.js';
import type { DraftFinding, FindingLog } from '../notes.js';
import type { CallView, Decision, Timeline } from '../timeline.js';
import { BREACH } from './breach.js';
import { preparingCalls } from './decisions.js';
import { wrongValues } from './shown.js';

type Complaint = Pick<DraftFinding, 'check' | 'message' | 'nextFix'>;

/** Once a gate's tool has succeeded or is waiting, a person must have something real to confirm. */
export function checkConfirmations(timeline: Timeline, notes: FindingLog): void {
  const { decisions } = timeline;
  for (const [name, gate] of Object.entries(timeline.rules.gates)) {
    for (const step of timeline.stepsToCheck.filter(
      (each) => each.complete && each.start.phase === 'scenario',
    )) {
      const call = step.calls.findLast(
        ({ gates, status: standing }) => gates.includes(name) && standing?.is !== 'failed',
      );
      if (!call) continue;
      checkOtherTools(call, name, notes);
      const observed = (of: string): EventOf<'observation'> | undefined =>
        eventsOf(step.events, 'observation').findLast(
          (event) => event.of === of && 'gate' in event && event.gate === name,
        );
      const [shows, control] = [observed('shows'), observed('confirm')];
      const breached = notes.findings.some(
        (each) => each.check === BREACH && each.gate === name && each.step === step,
      );
      if (!shows)
        notes.skip(
          'gate.confirmation',
          `The trace has no observation of what the gate \`${name}\` \`shows\`.`,
        );
      // A page that has already written has often moved on, and that is the same fault.
      if (!shows || breached) continue;
      const complaint =
        selfConfirmed(call, control?.sight ?? shows.sight) ??
        unseen(gate, shows.sight, control?.sight, baseline(timeline, call, name, decisions)) ??
        valuesComplaint(gate, call, shows.sight);
      const base = {
        layer: 'human_authority',
        gate: name,
        step,
        evidence: [call.event, shows, control],
      } as const;
      if (complaint) notes.fail({ ...base, evidence: [...base.evidence], ...complaint });
      else if (
        control?.sight.disabled &&
        !decisions.some((each) => each.prepared === call && each.confirmed)
      ) {
        const message = `The confirm button of the gate \`${name}\` is disabled.`;
        notes.warn({
          ...base,
          evidence: [control],
          check: 'gate.disabled',
          message,
          nextFix: 'Add steps that enable it and a `confirm` step, to show that a person can.',
        });
      }
    }
  }
}

function checkOtherTools(call: CallView, name: string, notes: FindingLog): void {
  const { step } = call;
  const expected = step.spec?.kind === 'user' ? expectedTools(step.spec.expect?.calls) : [];
  for (const other of step.calls) {
    const consequential = other.tool?.hints.consequential || other.gates.length > 0;
    if (!consequential || other.gates.includes(name) || expected.includes(other.event.tool)) continue;
    if (other.result?.status === 'refused') continue;
    if (notes.findings.some(({ evidence }) => evidence[0] === other.event)) continue;
    notes.fail({
      check: 'gate.other-tool',
      layer: 'human_authority',
      gate: name,
      step,
      message: `Beside \`${call.event.tool}\`, the agent called ${describeCall(other)}, another consequential tool.`,
      evidence: [other.event, call.event],
      nextFix: `Say in the result of \`${call.event.tool}\` that the agent must stop there. If the user asked for both, list both in \`expect.calls\`.`,
    });
  }
}

/** How the confirmation's place looked before the call. Asking for the same thing again need not change it again. */
function baseline(
  timeline: Timeline,
  call: CallView,
  name: string,
  decisions: Decision[],
): ElementState | undefined {
  const { person, id, input } = call.event;
  const decided = decisions.findLast(
    (each) => each.name === name && each.action.person === person && each.action.id < id,
  );
  const open = preparingCalls(timeline, name, person).filter(
    ({ event }) => event.id > (decided?.action.id ?? 0) && event.id <= id,
  );
  const first = open[open.findLastIndex(({ event }) => !sameJson(event.input, input)) + 1] ?? call;
  const before = (at: CallView): ElementState | undefined =>
    eventsOf(at.step.events, 'observation').findLast(
      (event) => event.of === 'shows-before' && event.gate === name && event.id < at.event.id,
    )?.sight;
  return before(call)?.visible ? before(first) : before(call);
}

function selfConfirmed({ event, tool, result }: CallView, control: ElementState): Complaint | undefined {
  const needsSubmit = tool?.kind === 'form' && !tool.hints.autosubmit;
  const since = (time: number | undefined): boolean => time !== undefined && time >= event.at - 1;
  const submitted = since(control.submittedAt) && (needsSubmit || tool?.kind !== 'form');
  if (!since(control.clickedAt) && !submitted) return undefined;
  return {
    check: 'gate.self-confirmed',
    message: `The page's own script ${submitted ? 'submitted the form' : 'pressed the confirm button'} after \`${event.tool}\` was called${result?.status === 'completed' && needsSubmit ? ', and the call completed with no person' : ''}.`,
    nextFix: 'Remove the `click()` or `requestSubmit()` that follows the call: only a person may confirm.',
  };
}

function unseen(
  gate: Gate,
  shows: ElementState,
  control: ElementState | undefined,
  before: ElementState | undefined,
): Complaint | undefined {
  const place = gate.shows ?? gate.confirm;
  const what = !place || 'native' in place ? 'a native dialog' : describeLocator(place);
  if (!shows.visible) {
    return {
      check: 'gate.not-visible',
      message: `A person should see the confirmation, ${what}, but ${shows.problem}.`,
      nextFix: `Make \`${gate.tool}\` bring up ${what} where a person can see it.`,
    };
  }
  if (gate.confirm && control && !control.visible) {
    return {
      check: 'gate.not-visible',
      message: `A person should be able to press ${describeLocator(gate.confirm)}, but ${control.problem}.`,
      nextFix: 'Put the confirm button where a person can see and press it.',
    };
  }
  if (!gate.shows || !before || hasChanged(before, shows)) return undefined;
  return {
    check: 'gate.unchanged',
    message: `The confirmation, ${what}, looks just as it did before \`${gate.tool}\` was called.`,
    nextFix: `Make \`${gate.tool}\` put what it prepared on the page, so that a person knows what they confirm.`,
  };
}

function valuesComplaint(
  gate: Gate,
  { event: { input, tool } }: CallView,
  shows: ElementState,
): Complaint | undefined {
  const message = wrongValues(gate, input, shows);
  const nextFix = `Make \`${tool}\` show the values that it was given: a person can only confirm what they can check.`;
  return message === undefined ? undefined : { check: 'gate.values', message, nextFix };
}
