import { eventsOf } from '../../trace/events.js';
import type { Check, FindingLog } from '../notes.js';
import type { Timeline } from '../timeline.js';
import { checkArguments } from './arguments.js';
import { checkExecution } from './execution.js';
import { checkSelection } from './selection.js';
import { readTurnCalls, type TurnCalls } from './turn-calls.js';

/** Selection, arguments and execution, for every step in which tools can be called. */
export const checkCalls: Check = (timeline, notes) => {
  for (const turn of readTurnCalls(timeline)) {
    const strays = checkSelection(turn, notes);
    checkExecution(turn, new Set([...strays, ...checkArguments(turn, notes)]), notes);
    checkTemplates(turn, timeline, notes);
  }
};

/** An expectation that rests on a value which no result has can't be met or missed. An earlier fault may be why. */
function checkTemplates(
  { step, unfilled: [template] }: TurnCalls,
  { trace }: Timeline,
  notes: FindingLog,
): void {
  if (
    template === undefined ||
    !step.complete ||
    notes.findings.some((each) => each.step.start.phase === 'scenario')
  )
    return;
  if (eventsOf(step.events, 'agent-error').length > 0) return;
  const message = `No result has a value for \`${template}\`, so an expected call could not be judged.`;
  if (!['live', 'static'].includes(trace.header.source)) return notes.skip('arguments', message);
  notes.fail({
    check: 'environment.template',
    layer: 'environment',
    step,
    message,
    evidence: [step.start],
    nextFix:
      'Correct the path, in which results count the required calls of `expect.calls`. If the site should have returned that value, say so in the `result` of its call.',
  });
}
