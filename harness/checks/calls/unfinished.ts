import { eventsOf, type ActionEvent } from '../../trace/events.js';
import { describeCall } from '../describe.js';
import type { Check } from '../findings.js';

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
const FIXES = {
  crash: 'Run the agent by itself with this message, and read its error.',
  closed: "Have the agent disconnect when it is done. The page is the user's, who may still have to confirm.",
  steps: LOOP,
  timeout: LOOP,
};

/** Reports turns that ended early, and actions that a person could not perform. */
export const checkUnfinished: Check = ({ stepsToCheck }, log) => {
  for (const step of stepsToCheck) {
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
        log.fail({
          ...base,
          check: `agent.${event.cause}`,
          layer: 'selection',
          nextFix: FIXES[event.cause],
        });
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
