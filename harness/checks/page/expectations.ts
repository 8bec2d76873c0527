import { quoteAll, show } from '../../base/text.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import { describePattern, matchesRequest } from '../../suite/patterns/request-pattern.js';
import { describeMismatch, matches, mismatches } from '../../suite/patterns/value-pattern.js';
import { personOf } from '../../suite/steps.js';
import { eventsOf, type EventOf, type Trace } from '../../trace/events.js';
import { requestLine } from '../../trace/request-line.js';
import { lineToExpect } from '../advice.js';
import type { Check, FindingLog } from '../findings.js';
import { causeOf, userMessageOf, type StepView, type Timeline } from '../timeline.js';

/** Checks `expect.catalog`: at the start of a turn, or at the end of any other step. */
export const checkCatalog: Check = ({ stepsToCheck, trace }, log) => {
  for (const step of stepsToCheck) {
    const wanted = step.spec?.expect?.catalog;
    if (!wanted || !step.complete) continue;
    const moment = (step.spec?.kind === 'user' ? userMessageOf(step) : undefined) ?? step.events.at(-1);
    const person = personOf(step.spec);
    const catalog = eventsOf(trace.events, 'catalog').findLast(
      (event) => event.id <= (moment?.id ?? 0) && event.person === person,
    );
    if (!catalog) {
      log.skip('selection.catalog', 'The trace does not say which tools were offered.');
      continue;
    }
    const offered = catalog.tools.map(({ name }) => name);
    const absent = wanted.filter((name) => !offered.includes(name));
    if (absent.length === 0) continue;
    log.fail({
      check: 'selection.catalog',
      step,
      message: `The catalog should offer ${quoteAll(absent)}, but has ${quoteAll(offered)}.`,
      evidence: [catalog],
      nextFix: `Register ${quoteAll(absent)} on this route, also when it is reached without a page load.`,
    });
  }
};

/** Checks what a step expects of the page and the server, unless a finding in the step would explain a mismatch. */
export const checkOutcomes: Check = (timeline, log) => {
  const { stepsToCheck, trace } = timeline;
  for (const step of stepsToCheck) {
    if (!step.complete) continue;
    checkReply(step, log);
    // A wrong answer or a missing hand-over has no effect on the page.
    const explained = log.findings.some(
      (each) => each.step === step && each.layer !== 'grounding' && each.check !== 'gate.handover',
    );
    if (!explained) checkVisible(step, log);
    if (!explained) checkHidden(step, log);
    if (!explained) checkState(step, timeline, log);
    checkFaultUsed(step, trace, log);
  }
};

function checkVisible(step: StepView, log: FindingLog): void {
  const observations = eventsOf(step.events, 'observation');
  for (const locator of (step.spec?.expect?.visible ?? []).map(describeLocator)) {
    const observed = observations.find((event) => event.of === 'visible' && event.locator === locator);
    if (!observed) log.skip('execution.visible', `The trace has no observation of ${locator}.`);
    if (!observed || observed.sight.visible) continue;
    log.fail({
      check: 'execution.visible',
      step,
      message: `A person should see ${locator}, but ${observed.sight.problem}.`,
      evidence: [observed, eventsOf(step.events, 'ui').at(-1)],
      nextFix: `Make the page show ${locator} after this step: what the agent is told, the person must be able to see.`,
    });
  }
}

function checkHidden(step: StepView, log: FindingLog): void {
  const check = 'execution.hidden';
  const observations = eventsOf(step.events, 'observation').filter((event) => event.of === 'hidden');
  for (const locator of (step.spec?.expect?.hidden ?? []).map(describeLocator)) {
    const observed = observations.find((event) => event.locator === locator);
    const evidence = [observed, eventsOf(step.events, 'ui').at(-1)];
    if (!observed) log.skip(check, `The trace has no observation of ${locator}.`);
    else if (observed.sight.visible) {
      const { text } = observed.sight;
      log.fail({
        check,
        step,
        message: `The page should not show ${locator}, but does${text ? `: ${show(text)}` : ''}.`,
        evidence,
        nextFix: `Make the page remove or hide ${locator} after this step. It is not enough to cover it.`,
      });
    } else if (observed.obstacle !== undefined) {
      log.fail({
        check: 'environment.incomplete',
        step,
        message: `Whether ${locator} is hidden could not be seen: ${observed.obstacle}.`,
        evidence,
        nextFix: 'Expect it in a step after which a person can look at the page.',
      });
    } else if (observed.pending) {
      log.skip(check, `${quoteAll(observed.pending)} stayed unanswered, and may yet bring up ${locator}.`);
    }
  }
}

function checkState(step: StepView, timeline: Timeline, log: FindingLog): void {
  const { writes } = timeline;
  for (const [index, { get, ...expected }] of (step.spec?.expect?.state ?? []).entries()) {
    const exchange = eventsOf(step.events, 'exchange').find(
      (event) => event.purpose === 'state' && event.index === index,
    );
    if (!exchange) log.skip('execution.state', `The trace has no reply to GET ${get}.`);
    const problem = exchange && replyProblem(exchange, expected);
    const late = exchange && writes.find((write) => causeOf(write) === step && write.event.id > exchange.id);
    const tooSoon = late && `The state was read before the step's \`${requestLine(late.event)}\` went out.`;
    if (tooSoon && problem === undefined) log.skip('execution.state', tooSoon);
    if (problem === undefined) continue;
    if (tooSoon) {
      log.fail({
        check: 'environment.late-write',
        step,
        message: `${tooSoon} By then, ${problem}.`,
        evidence: [exchange, late.event],
        nextFix: `List that write in this step, with ${lineToExpect(late, timeline)}, so that it is waited for.`,
      });
      continue;
    }
    log.fail({
      check: 'execution.state',
      step,
      message: `The server's state is wrong at \`GET ${get}\`: ${problem}.`,
      evidence: [exchange],
      nextFix: 'Enforce this rule on the server, where the state changes, and add a test for it there.',
    });
  }
}

function checkReply(step: StepView, log: FindingLog): void {
  const { spec } = step;
  if (spec?.kind !== 'request' && spec?.kind !== 'resend') return;
  const exchange = eventsOf(step.events, 'exchange').find((event) => event.purpose === 'request');
  const problem = exchange && replyProblem(exchange, spec.expect ?? {});
  if (!exchange || problem === undefined) return;
  log.fail({
    check: 'execution.reply',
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

function checkFaultUsed(step: StepView, { events }: Trace, log: FindingLog): void {
  if (step.spec?.kind !== 'fault') return;
  const { request } = step.spec.fault;
  const stopped = eventsOf(events, 'request').filter((event) => event.stopped === 'fault');
  if (stopped.some((event) => event.id > step.start.id && matchesRequest(request, event))) return;
  log.warn({
    check: 'scenario.fault-unused',
    layer: 'execution',
    step,
    message: `No request matched the fault \`${describePattern(request)}\`, so it tested nothing.`,
    evidence: [step.start],
    nextFix: 'Correct the pattern, or move the step to before the request.',
  });
}
