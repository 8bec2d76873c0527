import { distinctBy } from '../../base/group.js';
import { collapseSpaces, show } from '../../base/text.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { describeCall } from '../describe.js';
import type { Check } from '../findings.js';
import { hasFailed } from '../timeline.js';

/** The findings that an uncaught error can explain. */
const EXPLAINED =
  /^(?:selection\.(?:unknown-tool|missing|catalog)|execution\.(?:timeout|error|result|visible|hidden|binding)|gate\.not-visible|confirm\.(?:no-write|result))$/;

const MOST_MESSAGES = 3;

/** Runs after the other checks. Adds an uncaught error to a finding that it may explain, or else warns of it. */
export const checkPageErrors: Check = ({ calls, steps, trace }, log) => {
  const errors = eventsOf(trace.events, 'page-error');
  if (errors.length === 0) return;
  const reported = new Set<EventOf<'page-error'>>();
  for (const finding of log.findings.filter(({ check }) => EXPLAINED.test(check))) {
    // A tool may be missing because its page failed as it loaded, in any earlier step.
    const since = finding.layer === 'selection' ? 0 : finding.step.start.id;
    const until = steps[steps.indexOf(finding.step) + 1]?.start.id ?? Infinity;
    const error = errors.findLast(({ id }) => id > since && id < until);
    if (!error || (finding.check === 'selection.missing' && !finding.notInCatalog)) continue;
    reported.add(error);
    if (finding.message.includes(error.message.replace(/\.$/, ''))) continue;
    finding.message += ` The page threw ${error.message}`;
    finding.evidence.push(error);
  }
  for (const call of calls.filter((each) => !hasFailed(each))) {
    const thrown = errors.filter((error) => error.call === call.event.id);
    if (!thrown[0] || thrown.some((error) => reported.has(error))) continue;
    log.warn({
      check: 'execution.page-error',
      step: call.step,
      message: `During ${describeCall(call)}, the page threw ${thrown[0].message}`,
      evidence: [call.event, ...thrown],
      nextFix: `Mend that error: \`${call.event.tool}\` answered as if nothing had gone wrong.`,
    });
  }
};

/** Runs after the other checks. Adds to a finding of the site what the page said of a failure in the same call or step. */
export const addPageMessages: Check = ({ trace }, log) => {
  for (const finding of log.findings.filter(
    ({ layer, check }) => layer !== 'selection' && EXPLAINED.test(check),
  )) {
    const { events, start } = finding.step;
    const call = eventsOf(events, 'call').find((event) => finding.evidence.includes(event));
    const logged = eventsOf(events, 'console').filter(
      (event) => !call || (event.call ?? call.id) === call.id,
    );
    const errors = logged.filter(({ level }) => level === 'error');
    const oldAlerts = alertsIn(eventsOf(trace.events.slice(0, start.id), 'ui').at(-1)?.tree ?? '');
    const said = [
      ...(errors.length > 0 ? errors : logged).map((event) => ({
        event,
        how: 'logged',
        text: event.message,
      })),
      ...eventsOf(events, 'dialog').flatMap((event) =>
        event.kind === 'alert' ? { event, how: 'alerted', text: event.text } : [],
      ),
      ...eventsOf(events, 'ui')
        .slice(-1)
        .flatMap((event) =>
          alertsIn(event.tree)
            .filter((text) => !oldAlerts.includes(text))
            .map((text) => ({ event, how: 'showed the alert', text })),
        ),
    ].filter(({ text }) => !finding.message.includes(text.replace(/\.$/, '')));
    for (const { event, how, text } of distinctBy(said, (each) => each.text).slice(0, MOST_MESSAGES)) {
      finding.message += ` The page ${how} ${show(text, 240)}.`;
      finding.evidence.push(event);
    }
  }
};

/** The text of each element of a page's tree that has the role `alert`. */
function alertsIn(tree: string): string[] {
  const blocks = tree.matchAll(/^( *)- alert\b(.*(?:\n\1 +.*)*)/gm);
  return Array.from(blocks, ([, , block = '']) =>
    collapseSpaces(block.replace(/^:|\n *- \w+:?/g, ' ')),
  ).filter(Boolean);
}

/** Finds a page that keeps opening dialogs, and removes the time-out or error that they caused. */
export const checkEndlessDialogs: Check = ({ steps, stepsToCheck, calls }, log) => {
  const dialog = stepsToCheck
    .flatMap(({ events }) => eventsOf(events, 'dialog'))
    .find(({ endless }) => endless);
  if (!dialog) return;
  const call = calls.findLast(({ event }) => event.id < dialog.id);
  const step = call?.step ?? steps.findLast(({ start }) => start.id < dialog.id);
  if (!step) return;
  log.withdraw(
    log.findings.filter((each) => each.step === step && /^execution\.(?:timeout|error)$/.test(each.check)),
  );
  log.fail({
    check: 'execution.dialogs',
    step,
    message: `The page opened dialogs without end${call ? ` after ${describeCall(call)}` : ''}: the hundredth said ${show(dialog.text)}.`,
    evidence: [call?.event, dialog],
    nextFix: 'Ask once, and take a dismissed dialog for a no.',
  });
};
