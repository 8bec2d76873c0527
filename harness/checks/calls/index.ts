import type { Check, FindingLog } from '../findings.js';
import { endedNormally, isImported, type Timeline } from '../timeline.js';
import { checkArguments } from './arguments.js';
import { checkExecution } from './execution.js';
import { checkSelection } from './selection.js';
import { readTurnCalls, type TurnCalls } from './turn-calls.js';

/** Selection, arguments and execution, for every step in which tools can be called. */
export const checkCalls: Check = (timeline, log) => {
  for (const turn of readTurnCalls(timeline)) {
    const unwanted = checkSelection(turn, log);
    checkExecution(turn, new Set([...unwanted, ...checkArguments(turn, timeline, log)]), log);
    checkTemplates(turn, timeline, log);
  }
};

/** Reports an expected call whose template no result fills, unless another finding may be the cause. */
function checkTemplates({ step, unfilled }: TurnCalls, timeline: Timeline, log: FindingLog): void {
  const [template] = unfilled;
  if (template === undefined || !endedNormally(step)) return;
  if (log.findings.some((each) => each.step.start.phase === 'scenario')) return;
  const message = `No result has a value for \`${template}\`, so an expected call could not be judged.`;
  if (isImported(timeline)) return log.skip('arguments', message);
  log.fail({
    check: 'environment.template',
    step,
    message,
    evidence: [step.start],
    nextFix:
      'Correct the path, in which results count the required calls of `expect.calls`. If the site should have returned that value, say so in the `result` of its call.',
  });
}
