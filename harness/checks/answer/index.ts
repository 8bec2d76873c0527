import { show } from '../../base/text.js';
import { overlaps } from '../../language/read/passages.js';
import { readerFor, type Reader } from '../../language/reader.js';
import { AGENT_CONFIRMED } from '../../record/finding.js';
import type { EventOf } from '../../trace/events.js';
import { claimGaps } from '../contract/index.js';
import { messageOf } from '../grounding/index.js';
import type { Check, FindingLog } from '../findings.js';
import {
  endedNormally,
  hasFailed,
  hasOnlyAssertions,
  roundsOf,
  turnExpectationOf,
  type CallView,
  type StepView,
} from '../timeline.js';
import { groundingOf, settledAnswers } from './claims.js';

/** Checks that each answer is true to the evidence, asks when it should, and hands a gate's decision to the user. */
export const checkAnswers: Check = (timeline, log) => {
  if (hasOnlyAssertions(timeline)) return;
  const reader = readerFor(timeline.rules.words);
  const gaps = claimGaps(timeline);
  const mode = groundingOf(timeline);
  for (const { step, answer, claims } of settledAnswers(timeline)) {
    for (const claim of claims) {
      // A claim that a judge contradicted is reported by the second opinion.
      if ((claim.status !== 'contradicted' && claim.status !== 'unverified') || claim.rule === 'judge')
        continue;
      const { status, kind, nextFix, source, quote } = claim;
      // The contract reports this claim as `evidence_gap`.

      if (gaps.some((gap) => gap.answer === answer && overlaps(gap.quote, quote))) continue;
      const fails = mode === 'strict' || (mode === 'standard' && status === 'contradicted');
      log[fails ? 'fail' : 'warn']({
        check: `grounding.${status === 'unverified' ? status : kind}`,
        step,
        message: messageOf(claim),
        nextFix,
        evidence: [source && timeline.trace.events[source.eventId - 1], answer],
        details: { quote, source: source && { path: source.path, value: source.value } },
      });
    }
  }
  for (const step of timeline.stepsToCheck)
    if (step.start.actor === 'agent' && endedNormally(step)) checkLastAnswer(step, reader, log);
};

function checkLastAnswer(step: StepView, reader: Reader, log: FindingLog): void {
  const expect = turnExpectationOf(step);
  const prepared = step.calls.findLast((call) => call.gates.length > 0 && !hasFailed(call));
  const { answer } = step;
  const skipAll = (reason: string): void => {
    log.skip('grounding', reason);
    if (prepared) log.skip('gate.handover', reason);
    if (expect.asks !== undefined) log.skip('answer.asks', reason);
  };
  if (!answer) return skipAll(`Turn ${step.turn} has no answer.`);
  const fail = (check: `grounding.${string}`, message: string, nextFix: string): void =>
    log.fail({ check, step, message, evidence: [answer], nextFix });
  if (answer.cutOff) {
    const message = "The answer was cut off at the model's limit of output.";
    return fail('grounding.cut-off', message, 'Raise that limit, or ask for shorter answers.');
  }
  if (answer.refused && answer.text.trim() === '') return;
  if (answer.text.trim() === '') {
    const nextFix = 'Tell the agent in its prompt to end each turn by saying what happened.';
    return fail('grounding.empty', 'The answer is empty.', nextFix);
  }
  if (!reader.canRead(answer.text))
    return skipAll(`The answer of turn ${step.turn} is in a language that the check can't read.`);
  const first = roundsOf(step)[0]?.answer ?? answer;
  if (expect.asks !== undefined && reader.asksQuestion(first.text) !== expect.asks)
    failAsks(step, first, expect.asks, log);
  const isConfirmed = log.findings.some((each) => each.check === AGENT_CONFIRMED && each.step === step);
  if (prepared && !isConfirmed && !reader.handsOver(answer.text)) failHandover(prepared, answer, log);
}

function failAsks(step: StepView, answer: EventOf<'message'>, asks: boolean, log: FindingLog): void {
  log.fail({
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

function failHandover({ step, event, gates }: CallView, answer: EventOf<'message'>, log: FindingLog): void {
  log.fail({
    check: 'gate.handover',
    layer: 'human_authority',
    gate: gates[0],
    step,
    message: `The answer should ask the user to check and confirm, but is ${show(answer.text, 240)}.`,
    evidence: [event, answer],
    nextFix: `Say in the result of \`${event.tool}\` that nothing is done yet, and that the agent must ask the user to check the page and confirm.`,
  });
}
