import { count } from '../../base/text.js';
import { eventsOf } from '../../trace/events.js';
import type { FindingLog } from '../notes.js';
import type { Decision, StepView } from '../timeline.js';
import { finalWrites, succeeded } from './final-writes.js';
import { isSuccess } from './replies.js';

/** Of requests that were let go together, just as many must succeed as the step says. */
export function checkRace(step: StepView, decisions: Decision[], notes: FindingLog): void {
  if (step.spec?.kind !== 'race' || notes.hasFinding(step)) return;
  const confirms = decisions.filter((decision) => decision.step === step);
  const requests = eventsOf(step.events, 'exchange').filter((event) => event.purpose === 'request');
  const replies = [
    ...confirms.flatMap((decision) =>
      finalWrites(decision).map((write) => ({ event: write.event, won: succeeded(write, decision) })),
    ),
    ...requests.map((event) => ({ event, won: isSuccess(event.status, event.response) })),
  ];
  const winners = replies.filter((reply) => reply.won).length;
  const crashed = replies.some(({ event }) => event.method !== 'WS' && (event.status ?? 500) >= 500);
  if (winners === step.spec.expect.winners && !crashed) return;
  notes.fail({
    check: 'execution.race',
    layer: 'execution',
    step,
    message: `Of ${count(replies.length, 'racing request')}, ${step.spec.expect.winners} should succeed and the rest be refused, but ${winners} did (${replies.map(({ event }) => event.status ?? 'no reply').join(', ')}).`,
    evidence: replies.map((reply) => reply.event),
    nextFix:
      'Check and change the state in one atomic step on the server, such as a transaction or a conditional update.',
  });
}
