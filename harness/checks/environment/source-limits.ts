import { distinct } from '../../base/group.js';
import { labelOf } from '../../suite/steps.js';
import { eventsOf } from '../../trace/events.js';
import { REDACTED } from '../../trace/secrets.js';
import type { Check } from '../notes.js';

const MOST_UNREAD_NAMED = 10;

/** Lists what a trace can't show by its nature, so that no check passes for want of evidence. */
export const noteSourceLimits: Check = ({ live, steps, calls, scenario, trace }, notes) => {
  const hidden = (value: unknown): boolean => JSON.stringify(value ?? '').includes(REDACTED);
  if (
    trace.header.redacted &&
    calls.some(
      ({ event, result, step }) =>
        hidden(event.input) || (hidden(result) && /"result"/.test(JSON.stringify(step.spec ?? ''))),
    )
  ) {
    notes.skip(
      'secrets',
      "A call's secrets were removed before the trace was stored, so they can't be compared again.",
    );
  }
  if (live) return;
  const unwatched = 'Only a run in a browser shows network traffic.';
  // With no site there is nothing to write to, unless the scenario says otherwise.
  if (trace.header.source !== 'static' || steps.some(({ spec }) => spec?.expect?.writes !== undefined))
    notes.skip('writes', unwatched);
  if (calls.some((call) => call.gates.length > 0)) notes.skip('gate.breach', unwatched);
  if (calls.some((call) => call.catalog === undefined)) {
    for (const check of ['selection.unknown-tool', 'arguments.schema'])
      notes.skip(check, 'The trace does not say which tools were offered.');
  }
  const unplayed = scenario?.steps.filter((step) => step.kind !== 'user') ?? [];
  if (unplayed.length > 0)
    notes.skip('steps', `An imported trace shows only turns, not: ${unplayed.map(labelOf).join('; ')}.`);
  const unanswered = steps.flatMap((step) => step.calls).filter((call) => !call.result);
  if (unanswered.length > 0) notes.skip('execution.error', 'The trace has a call with no result.');
  const unread = distinct(eventsOf(trace.events, 'unread').map(({ message }) => message));
  const more = unread.length > MOST_UNREAD_NAMED ? `; and ${unread.length - MOST_UNREAD_NAMED} more` : '';
  if (unread.length > 0)
    notes.skip('content', `Not read: ${unread.slice(0, MOST_UNREAD_NAMED).join('; ')}${more}.`);
};
