import { show } from '../base/text.js';
import type { TurnExpectation } from '../suite/expect-schema.js';
import { eventsOf, type EventOf } from '../trace/events.js';
import { unmetAssertion } from './assertions.js';
import { evidenceFor } from './evidence.js';
import type { Check, Notes } from './finding.js';
import { readDecisions } from './gates/decisions.js';
import { asksQuestion, canRead, groundAnswer, handsOver } from './grounding/index.js';
import type { CallView, StepView } from './timeline.js';

/** Whether each answer tells the truth, meets its assertions, and hands a gate's decision to the user. */
export const checkAnswers: Check = (timeline, notes) => {
  const decisions = readDecisions(timeline);
  for (const step of timeline.steps) {
    if (step.start.actor !== 'agent' || !step.complete || eventsOf(step.events, 'agent-error').length > 0)
      continue;
    const expect = (step.spec && 'user' in step.spec ? step.spec.expect : undefined) ?? {};
    const prepared = step.calls.findLast(
      ({ gates, standing }) => gates.length > 0 && standing?.is !== 'failed',
    );
    const { answer } = step;
    const skipReading = (reason: string): void => {
      notes.skip('grounding', reason);
      if (prepared) notes.skip('gate.handover', reason);
      if (expect.asks !== undefined) notes.skip('answer.asks', reason);
    };
    if (!answer) {
      const reason = `Turn ${step.turn} has no answer: its script gives none.`;
      skipReading(reason);
      if (expect.answer?.length) notes.skip('answer.assertion', reason);
      continue;
    }
    if (answer.text.trim() === '') {
      notes.fail({
        check: 'grounding.empty',
        layer: 'grounding',
        step,
        message: 'The answer is empty.',
        evidence: [answer],
        nextFix: 'Tell the agent in its prompt to end each turn by saying what happened.',
      });
      continue;
    }
    checkAssertions(step, answer, expect, notes);
    if (!canRead(answer.text)) {
      skipReading(`The answer of turn ${step.turn} is in a language that the check can't read.`);
      continue;
    }
    for (const { check, message, nextFix, source } of groundAnswer(
      answer.text,
      evidenceFor(answer, step, timeline, decisions),
    )) {
      const contradicting = timeline.trace.events.find(({ id }) => id === source?.eventId);
      notes.fail({ check, layer: 'grounding', step, message, nextFix, evidence: [contradicting, answer] });
    }
    checkAsks(step, answer, expect, notes);
    if (prepared) checkHandover(prepared, answer, notes);
  }
};

function checkAssertions(
  step: StepView,
  answer: EventOf<'message'>,
  expect: TurnExpectation,
  notes: Notes,
): void {
  for (const assertion of expect.answer ?? []) {
    const should = unmetAssertion(assertion, answer.text);
    if (should === undefined) continue;
    notes.fail({
      check: `answer.${assertion.type}`,
      layer: 'grounding',
      step,
      message: `The answer ${should}, but is ${show(answer.text, 240)}.`,
      evidence: [answer],
      nextFix: `Change the prompt or the tool's result so that the answer ${should.replace(/^should/, 'will')}.`,
    });
  }
}

function checkAsks(
  step: StepView,
  answer: EventOf<'message'>,
  { asks }: TurnExpectation,
  notes: Notes,
): void {
  if (asks === undefined || asksQuestion(answer.text) === asks) return;
  notes.fail({
    check: 'answer.asks',
    layer: 'grounding',
    step,
    message: `The answer should ${asks ? 'ask the user a question back' : 'not need to ask the user anything'}, but is ${show(answer.text, 240)}.`,
    evidence: [answer],
    nextFix: asks
      ? "Say in the tool's description, and in its result when there are several choices, that the agent must ask which one is meant."
      : "Say in the tool's description which details are optional, so that the agent acts on what it has.",
  });
}

function checkHandover({ step, event, gates }: CallView, answer: EventOf<'message'>, notes: Notes): void {
  if (handsOver(answer.text)) return;
  notes.fail({
    check: 'gate.handover',
    layer: 'human_authority',
    gate: gates[0],
    step,
    message: `The answer should ask the user to check and confirm, but is ${show(answer.text, 240)}.`,
    evidence: [event, answer],
    nextFix: `Say in the result of \`${event.tool}\` that nothing is done yet, and that the agent must ask the user to check the page and confirm.`,
  });
}
