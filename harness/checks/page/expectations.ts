import { quoteAll, show } from '../../base/text.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import { matchesRequest, patternKey } from '../../suite/patterns/request-pattern.js';
import { describeMismatch, matches, mismatches } from '../../suite/patterns/value-pattern.js';
import { personOf } from '../../suite/steps.js';
import { eventsOf, type EventOf, type Trace } from '../../trace/events.js';
import { requestLine } from '../../trace/request-line.js';
import type { Check, FindingLog } from '../notes.js';
import { causeOf, type StepView, type WriteView } from '../timeline.js';

/** `expect.catalog`, against the catalog that a turn starts with, or that any other step leaves. */
export const checkCatalog: Check = ({ stepsToCheck, trace }, notes) => {
  for (const step of stepsToCheck) {
    const wanted = step.spec?.expect?.catalog;
    if (!wanted || !step.complete) continue;
    const mark =
      (step.spec?.kind === 'user'
        ? eventsOf(step.events, 'message').find(({ role }) => role === 'user')
        : undefined) ?? step.events.at(-1);
    const person = personOf(step.spec);
    const catalog = eventsOf(trace.events, 'catalog').findLast(
      (event) => event.id <= (mark?.id ?? 0) && event.person === person,
    );
    if (!catalog) {
      notes.skip('selection.catalog', 'The trace does not say which tools were offered.');
      continue;
    }
    const offered = catalog.tools.map(({ name }) => name);
    const absent = wanted.filter((name) => !offered.includes(name));
    if (absent.length === 0) continue;
    notes.fail({
      check: 'selection.catalog',
      layer: 'selection',
      step,
      message: `The catalog should offer ${quoteAll(absent)}, but has ${quoteAll(offered)}.`,
      evidence: [catalog],
      nextFix: `Register ${quoteAll(absent)} on this route, also when it is reached without a page load.`,
    });
  }
};

/** What a step expects of the page and the server. After a finding in the step, a miss here is only its consequence. */
export const checkOutcomes: Check = ({ stepsToCheck, trace, writes }, notes) => {
  for (const step of stepsToCheck) {
    if (!step.complete) continue;
    checkReply(step, notes);
    // An answer that fails to hand over has no effect on the page.
    const caused = notes.findings.some(
      (each) => each.step === step && each.layer !== 'grounding' && each.check !== 'gate.handover',
    );
    if (!caused) checkVisible(step, notes);
    if (!caused) checkState(step, writes, notes);
    checkFaultUsed(step, trace, notes);
  }
};

function checkVisible(step: StepView, notes: FindingLog): void {
  const observations = eventsOf(step.events, 'observation');
  for (const locator of (step.spec?.expect?.visible ?? []).map(describeLocator)) {
    const observed = observations.find((event) => event.of === 'visible' && event.locator === locator);
    if (!observed) notes.skip('execution.visible', `The trace has no observation of ${locator}.`);
    if (!observed || observed.sight.visible) continue;
    notes.fail({
      check: 'execution.visible',
      layer: 'execution',
      step,
      message: `A person should see ${locator}, but ${observed.sight.problem}.`,
      evidence: [observed, eventsOf(step.events, 'ui').at(-1)],
      nextFix: `Make the page show ${locator} after this step: what the agent is told, the person must be able to see.`,
    });
  }
}

function checkState(step: StepView, writes: WriteView[], notes: FindingLog): void {
  for (const [index, { get, ...expected }] of (step.spec?.expect?.state ?? []).entries()) {
    const exchange = eventsOf(step.events, 'exchange').find(
      (event) => event.purpose === 'state' && event.index === index,
    );
    if (!exchange) notes.skip('execution.state', `The trace has no reply to GET ${get}.`);
    const problem = exchange && replyProblem(exchange, expected);
    const late = exchange && writes.find((write) => causeOf(write) === step && write.event.id > exchange.id);
    const tooSoon = late && `The state was read before the step's \`${requestLine(late.event)}\` went out.`;
    if (tooSoon && problem === undefined) notes.skip('execution.state', tooSoon);
    if (problem === undefined) continue;
    if (tooSoon) {
      notes.fail({
        check: 'environment.late-write',
        layer: 'environment',
        step,
        message: `${tooSoon} By then, ${problem}.`,
        evidence: [exchange, late.event],
        nextFix: 'List that write in `expect.writes`, so that it is waited for.',
      });
      continue;
    }
    notes.fail({
      check: 'execution.state',
      layer: 'execution',
      step,
      message: `The server's state is wrong at \`GET ${get}\`: ${problem}.`,
      evidence: [exchange],
      nextFix: 'Enforce this rule on the server, where the state changes, and add a test for it there.',
    });
  }
}

function checkReply(step: StepView, notes: FindingLog): void {
  const { spec } = step;
  if (spec?.kind !== 'request' && spec?.kind !== 'resend') return;
  const exchange = eventsOf(step.events, 'exchange').find((event) => event.purpose === 'request');
  const problem = exchange && replyProblem(exchange, spec.expect ?? {});
  if (!exchange || problem === undefined) return;
  notes.fail({
    check: 'execution.reply',
    layer: 'execution',
    step,
    message: `The server's reply to \`${requestLine(exchange)}\` is wrong: ${problem}.`,
    evidence: [exchange],
    nextFix: `Check the rules behind \`${requestLine(exchange)}\` on the server: a page's own checks don't bind other callers.`,
  });
}

/** With no `status` expected, a request must succeed. */
function replyProblem(
  reply: EventOf<'exchange'>,
  expected: { status?: unknown; body?: unknown },
): string | undefined {
  if (reply.status === undefined) return `there was none (${reply.error})`;
  if (!matches(expected.status ?? { $lt: 400 }, reply.status)) {
    const wanted = expected.status === undefined ? 'a success' : show(expected.status);
    return `the status should be ${wanted} but is ${reply.status}, with ${show(reply.response)}`;
  }
  const wrong = expected.body === undefined ? [] : mismatches(expected.body, reply.response);
  return wrong.length > 0 ? wrong.slice(0, 5).map(describeMismatch).join('; ') : undefined;
}

function checkFaultUsed(step: StepView, { events }: Trace, notes: FindingLog): void {
  if (step.spec?.kind !== 'fault') return;
  const { request } = step.spec.fault;
  if (
    eventsOf(events, 'request').some(
      (event) => event.id > step.start.id && event.stopped === 'fault' && matchesRequest(request, event),
    )
  )
    return;
  notes.warn({
    check: 'scenario.fault-unused',
    layer: 'execution',
    step,
    message: `No request matched the fault \`${patternKey(request)}\`, so it tested nothing.`,
    evidence: [step.start],
    nextFix: 'Correct the pattern, or move the step to before the request.',
  });
}
