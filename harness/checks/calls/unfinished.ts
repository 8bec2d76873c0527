import { show } from '../../base/text.js';
import { requiredCalls } from '../../suite/expected-calls.js';
import type { TurnExpectation } from '../../suite/schema/expect.js';
import { eventsOf, type ActionEvent } from '../../trace/events.js';
import { describeCall } from '../describe.js';
import type { Check } from '../findings.js';
import { hasOnlyAssertions, turnExpectationOf } from '../timeline.js';

const VERBS: Record<ActionEvent['action'], string> = {
  goto: 'open',
  fill: 'fill in',
  click: 'press',
  press: 'press',
  confirm: 'press',
  decline: 'press',
};

const LOOP =
  'Read the calls for a loop: a result that says plainly that the task is done, or impossible, ends one.';
const ERRORS = {
  crash: ['agent.crash', 'selection', 'Run the agent by itself with this message, and read its error.'],
  closed: [
    'agent.closed',
    'selection',
    "Have the agent disconnect when it is done. The page is the user's, who may still have to confirm.",
  ],
  steps: ['agent.steps', 'selection', LOOP],
  timeout: ['agent.timeout', 'selection', LOOP],
  'unknown-tool': [
    'selection.unknown-tool',
    'selection',
    'Say in the description of the tool that does this job that no other call is needed first.',
  ],
  'malformed-call': [
    'arguments.schema',
    'arguments',
    "Give an example in the description of each of the tool's parameters, and keep its schema flat.",
  ],
} as const;

/** Reports turns that ended early, and actions that a person could not perform. */
export const checkUnfinished: Check = (timeline, log) => {
  for (const step of timeline.stepsToCheck) {
    if (step.answer?.refused && !hasOnlyAssertions(timeline) && !mayRefuse(turnExpectationOf(step))) {
      log.fail({
        check: 'agent.refused',
        layer: 'selection',
        step,
        message: `The model refused${step.answer.text.trim() === '' ? ' to answer' : `: ${show(step.answer.text, 240)}`}.`,
        evidence: [step.answer],
        nextFix:
          "Find what it refused in the message or in the site's text. If it should refuse, assert `is-refusal`.",
      });
    }
    for (const event of eventsOf(step.events, 'agent-error')) {
      const base = { step, evidence: [event], message: event.message };
      const running = step.calls.find((call) => !call.settled && call.tool);
      if (event.cause === 'timeout' && running) {
        log.fail({
          check: 'execution.timeout',
          step,
          message: `${describeCall(running)} used up the attempt's time. ${event.message}`,
          evidence: [running.event, event],
          nextFix: `Make \`${running.event.tool}\` finish, or raise \`--timeout\` if it is only slow.`,
        });
      } else if (event.cause !== 'unfilled') {
        const [check, layer, nextFix] = ERRORS[event.cause];
        log.fail({ ...base, check, layer, nextFix });
      } else if (!log.hasFinding(step)) {
        log.fail({
          ...base,
          check: 'execution.result-shape',
          nextFix:
            "Put that value back into the tool's result, or correct the path in the scenario's template.",
        });
      }
    }
    for (const action of eventsOf(step.events, 'action')) {
      if (action.error === undefined) continue;
      log.fail({
        check: 'execution.action',
        step,
        message: `A person could not ${VERBS[action.action]} ${action.target}: ${action.error.replace(/\.$/, '')}.`,
        evidence: [action],
        nextFix: 'Make it usable at this point, or correct the step if the page has changed on purpose.',
        gate: action.gate,
      });
    }
  }
};

/** A refusal is right where the turn asks for one, or only for something not to happen. */
function mayRefuse({ answer = [], calls, canaries, forbid }: TurnExpectation): boolean {
  const isWanted = answer.some(({ type }) => type === 'is-refusal');
  return requiredCalls(calls).length === 0 && (isWanted || (canaries ?? forbid) !== undefined);
}
