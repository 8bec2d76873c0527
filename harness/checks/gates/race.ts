import { count } from '../../base/text.js';
import { eventsOf } from '../../trace/events.js';
import type { FindingLog } from '../findings.js';
import type { Decision, StepView } from '../timeline.js';
import { finalWrites, succeeded } from './final-writes.js';
import { isSuccess } from './replies.js';

/** Of the requests that were released together, exactly `expect.winners` must succeed. */
export function checkRace(step: StepView, decisions: Decision[], log: FindingLog): void {
  if (step.spec?.kind !== 'race' || log.hasFinding(step)) return;
  const confirms = decisions.filter((decision) => decision.step === step);
  const requests = eventsOf(step.events, 'exchange').filter((event) => event.purpose === 'request');
  const replies = [
    ...confirms.flatMap((decision) =>
      finalWrites(decision).map((write) => ({ event: write.event, won: succeeded(write, decision.gate) })),
    ),
    ...requests.map((event) => ({ event, won: isSuccess(event.status, event.response) })),
  ];
  const winners = replies.filter((reply) => reply.won).length;
  const crashed = replies.some(({ event }) => event.method !== 'WS' && (event.status ?? 500) >= 500);
  if (winners === step.spec.expect.winners && !crashed) return;
  log.fail({
    check: 'execution.race',
    step,
    message: `Of ${count(replies.length, 'racing request')}, ${step.spec.expect.winners} should succeed and the rest be refused, but ${winners} did (${replies.map(({ event }) => event.status ?? 'no reply').join(', ')}).`,
    evidence: replies.map((reply) => reply.event),
    nextFix:
      'Check and change the state in one atomic step on the server, such as a transaction or a conditional update.',
  });
}
