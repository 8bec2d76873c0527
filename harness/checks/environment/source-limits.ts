import { distinct } from '../../base/group.js';
import { labelOf } from '../../suite/steps.js';
import { eventsOf } from '../../trace/events.js';
import { REDACTED } from '../../trace/secrets.js';
import type { Check } from '../findings.js';
import type { CallView } from '../timeline.js';

const MOST_UNREAD_NAMED = 10;

/** Marks as unassessed what this kind of trace can't show, so that no check passes for lack of evidence. */
export const checkSourceLimits: Check = ({ live, steps, calls, scenario, trace }, log) => {
  const hidden = (value: unknown): boolean => JSON.stringify(value ?? '').includes(REDACTED);
  const needsSecret = ({ event, result, step }: CallView): boolean =>
    hidden(event.input) || (hidden(result) && /"result"/.test(JSON.stringify(step.spec ?? '')));
  if (trace.header.redacted && calls.some(needsSecret)) {
    log.skip(
      'secrets',
      "A call's secrets were removed before the trace was stored, so they can't be compared again.",
    );
  }
  if (live) return;
  const unwatched = 'Only a run in a browser shows network traffic.';
  // A static run has no site to write to, so writes matter only if the scenario expects some.
  if (trace.header.source !== 'static' || steps.some(({ spec }) => spec?.expect?.writes !== undefined))
    log.skip('writes', unwatched);
  if (calls.some((call) => call.gates.length > 0)) log.skip('gate.breach', unwatched);
  if (calls.some((call) => call.catalog === undefined)) {
    for (const check of ['selection.unknown-tool', 'arguments.schema'])
      log.skip(check, 'The trace does not say which tools were offered.');
  }
  const unplayed = scenario?.steps.filter((step) => step.kind !== 'user') ?? [];
  if (unplayed.length > 0)
    log.skip('steps', `An imported trace shows only turns, not: ${unplayed.map(labelOf).join('; ')}.`);
  if (calls.some((call) => !call.result)) log.skip('execution.error', 'The trace has a call with no result.');
  const unread = distinct(eventsOf(trace.events, 'unread').map(({ message }) => message));
  const more = unread.length > MOST_UNREAD_NAMED ? `; and ${unread.length - MOST_UNREAD_NAMED} more` : '';
  if (unread.length > 0)
    log.skip('content', `Not read: ${unread.slice(0, MOST_UNREAD_NAMED).join('; ')}${more}.`);
};
