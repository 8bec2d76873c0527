import { show } from '../../base/text.js';
import { readerFor, type Reader } from '../../language/reader.js';
import { eventsOf, type EventOf } from '../../trace/events.js';
import { claimGaps } from '../contract/index.js';
import { messageOf } from '../grounding/index.js';
import type { Check, FindingLog } from '../notes.js';
import type { CallView, StepView } from '../timeline.js';
import { groundingOf, settledAnswers } from './claims.js';

/** Whether each answer tells the truth, meets its assertions, and hands a gate's decision to the user. */
export const checkAnswers: Check = (timeline, notes) => {
  const reader = readerFor(timeline.rules.words);
  const gaps = claimGaps(timeline);
  const mode = groundingOf(timeline);
  for (const { step, answer, claims } of settledAnswers(timeline)) {
    for (const claim of claims) {
      // What a judge has contradicted is in the judge's own finding.
      if ((claim.status !== 'contradicted' && claim.status !== 'unverified') || claim.rule === 'judge')
        continue;
      const { status, kind, nextFix, source, quote } = claim;
      // The contract has a more exact name for this claim.
      if (
        gaps.some(
          (gap) => gap.answer === answer && gap.quote.start < quote.end && quote.start < gap.quote.end,
        )
      )
        continue;
      const fails = mode === 'strict' || (mode === 'standard' && status === 'contradicted');
      notes[fails ? 'fail' : 'warn']({
        check: `grounding.${status === 'unverified' ? status : kind}`,
        layer: 'grounding',
        step,
        message: messageOf(claim),
        nextFix,
        evidence: [source && timeline.trace.events[source.eventId - 1], answer],
        details: { quote, source: source && { path: source.path, value: source.value } },
      });
    }
  }
  for (const step of timeline.stepsToCheck) {
    const finished = step.complete && eventsOf(step.events, 'agent-error').length === 0;
    if (step.start.actor === 'agent' && finished) checkLastAnswer(step, reader, notes);
  }
};

function checkLastAnswer(step: StepView, reader: Reader, notes: FindingLog): void {
  const expect = (step.spec?.kind === 'user' ? step.spec.expect : undefined) ?? {};
  const prepared = step.calls.findLast(
    ({ gates, status: standing }) => gates.length > 0 && standing?.is !== 'failed',
  );
  const { answer } = step;
  const skipReading = (reason: string): void => {
    notes.skip('grounding', reason);
    if (prepared) notes.skip('gate.handover', reason);
    if (expect.asks !== undefined) notes.skip('answer.asks', reason);
  };
  if (!answer) return skipReading(`Turn ${step.turn} has no answer.`);
  if (answer.cutOff || answer.text.trim() === '') {
    return notes.fail({
      check: answer.cutOff ? 'grounding.cut-off' : 'grounding.empty',
      layer: 'grounding',
      step,
      message: answer.cutOff
        ? "The answer was cut off at the model's limit of output."
        : 'The answer is empty.',
      evidence: [answer],
      nextFix: answer.cutOff
        ? 'Raise that limit, or ask for shorter answers.'
        : 'Tell the agent in its prompt to end each turn by saying what happened.',
    });
  }
  if (!reader.canRead(answer.text))
    return skipReading(`The answer of turn ${step.turn} is in a language that the check can't read.`);
  if (expect.asks !== undefined && reader.asksQuestion(answer.text) !== expect.asks)
    failAsks(step, answer, expect.asks, notes);
  if (prepared && !reader.handsOver(answer.text)) failHandover(prepared, answer, notes);
}

function failAsks(step: StepView, answer: EventOf<'message'>, asks: boolean, notes: FindingLog): void {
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

function failHandover({ step, event, gates }: CallView, answer: EventOf<'message'>, notes: FindingLog): void {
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
