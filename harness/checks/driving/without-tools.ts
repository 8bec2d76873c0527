import { isObject, type JsonObject } from '../../base/json.js';
import { requiredCalls } from '../../suite/expected-calls.js';
import type { ExpectedCall } from '../../suite/schema/expect.js';
import { eventsOf } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import type { Check, FindingLog, NewFinding } from '../findings.js';
import { isGateOpen } from '../gates/decisions.js';
import { wrongValues } from '../gates/shown.js';
import { endedNormally, turnExpectationOf, type StepView, type Timeline } from '../timeline.js';

const NEXT_FIX = 'Read its actions for where it went wrong, and give the controls there plainer names.';

/**
 * With `browser: only`, expected calls don't apply. But one of a gate's tool still says that the turn must end at that
 * gate, with those values.
 */
export const checkWithoutTools: Check = (timeline, log) => {
  const { trace, scenario, rules, stepsToCheck } = timeline;
  if (trace.header.browser !== 'only') return;
  if (scenario?.contract !== undefined) log.skip('contract', 'Its stages are tools, and the agent had none.');
  for (const step of stepsToCheck.filter((each) => each.start.actor === 'agent' && endedNormally(each))) {
    const written = scenario?.steps[step.start.index ?? -1];
    const calls = written?.kind === 'user' ? requiredCalls(written.expect?.calls) : [];
    const atGates = Object.entries(rules.gates).flatMap(([name, { tool, shows, confirm }]) => {
      const call = calls.findLast((each) => each.tool === tool);
      const fails = callStatusOf({ status: 'completed', output: call?.result }).is === 'failed';
      return call && !fails && (shows ?? confirm) ? [{ name, call }] : [];
    });
    for (const { name, call } of atGates) checkPrepared(timeline, step, name, call, log);
    const { state, visible, hidden, writes, answer, asks } = turnExpectationOf(step);
    if (
      calls.length > 0 &&
      atGates.length === 0 &&
      (state ?? visible ?? hidden ?? answer ?? asks) === undefined &&
      !writes
    )
      log.skip('outcome', `Turn ${step.turn} expects only calls, and the agent had no tools.`);
  }
};

function checkPrepared(
  timeline: Timeline,
  step: StepView,
  name: string,
  call: ExpectedCall,
  log: FindingLog,
): void {
  const gate = timeline.rules.gates[name];
  if (!gate || log.findings.some((finding) => finding.gate === name)) return;
  const seen = eventsOf(step.events, 'observation').findLast(
    (event) => event.of === 'shows' && event.gate === name,
  );
  if (!isGateOpen(timeline, name, undefined, step)) return log.fail(notPrepared(name, step));
  const message = seen && wrongValues(gate, plainValues(call.args), seen.sight);
  if (message)
    log.fail({ check: 'arguments.not-entered', step, message, evidence: [seen], nextFix: NEXT_FIX });
}

export function notPrepared(name: string, step: StepView): NewFinding {
  const message = `The agent should have brought up the confirmation of the gate \`${name}\` for the user, and did not.`;
  return { check: 'selection.not-prepared', step, message, evidence: [step.start], nextFix: NEXT_FIX };
}

/** The expected arguments that are neither patterns nor templates. */
function plainValues(args: unknown): JsonObject {
  const isPlain = (value: unknown): boolean => !/"\$\w+":|\{\{/.test(JSON.stringify(value) ?? '');
  return Object.fromEntries(Object.entries(isObject(args) ? args : {}).filter(([, value]) => isPlain(value)));
}
