import { show } from '../../base/text.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { describeCall } from '../describe.js';
import type { Check } from '../notes.js';

/** What an uncaught error may be the cause of. */
const EXPLAINED =
  /^(?:selection\.(?:unknown-tool|missing|catalog)|execution\.(?:timeout|error|result|visible|binding)|gate\.not-visible)$/;

/** Runs after the other checks. An uncaught error is added to a finding that it may explain, or else is a warning of its call. */
export const checkPageErrors: Check = ({ calls, steps, trace }, notes) => {
  const errors = eventsOf(trace.events, 'page-error');
  if (errors.length === 0) return;
  const told = new Set<EventOf<'page-error'>>();
  for (const finding of notes.findings.filter(({ check }) => EXPLAINED.test(check))) {
    // A tool may be missing because its page failed as it loaded, in any earlier step.
    const since = finding.layer === 'selection' ? 0 : finding.step.start.id;
    const until = steps[steps.indexOf(finding.step) + 1]?.start.id ?? Infinity;
    const error = errors.findLast(({ id }) => id > since && id < until);
    if (!error || (finding.check === 'selection.missing' && !finding.message.includes('not in the catalog')))
      continue;
    told.add(error);
    if (finding.message.includes(error.message.replace(/\.$/, ''))) continue;
    finding.message += ` The page threw ${error.message}`;
    finding.evidence.push(error);
  }
  for (const call of calls.filter(({ status: standing }) => standing?.is !== 'failed')) {
    const thrown = errors.filter((error) => error.call === call.event.id);
    if (!thrown[0] || thrown.some((error) => told.has(error))) continue;
    notes.warn({
      check: 'execution.page-error',
      layer: 'execution',
      step: call.step,
      message: `During ${describeCall(call)}, the page threw ${thrown[0].message}`,
      evidence: [call.event, ...thrown],
      nextFix: `Mend that error: \`${call.event.tool}\` answered as if nothing had gone wrong.`,
    });
  }
};

/** A page that opens dialogs without end. The hang that comes of that is no second fault. */
export const checkEndlessDialogs: Check = ({ steps, stepsToCheck, calls }, notes) => {
  const dialog = eventsOf(
    stepsToCheck.flatMap(({ events }) => events),
    'dialog',
  ).find(({ endless }) => endless);
  if (!dialog) return;
  const call = calls.findLast(({ event }) => event.id < dialog.id);
  const step = call?.step ?? steps.findLast(({ start }) => start.id < dialog.id);
  if (!step) return;
  notes.withdraw(
    notes.findings.filter((each) => each.step === step && /^execution\.(?:timeout|error)$/.test(each.check)),
  );
  notes.fail({
    check: 'execution.dialogs',
    layer: 'execution',
    step,
    message: `The page opened dialogs without end${call ? ` after ${describeCall(call)}` : ''}: the hundredth said ${show(dialog.text)}.`,
    evidence: [call?.event, dialog],
    nextFix: 'Ask once, and take a dismissed dialog for a no.',
  });
};
