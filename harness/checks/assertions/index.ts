import { show } from '../../base/text.js';
import { isComplete } from '../environment/incomplete.js';
import type { Check, FindingLog } from '../findings.js';
import type { AssertionResult } from './handler.js';
import { HANDLERS } from './handlers.js';
import type { JavascriptResults } from './javascript.js';
import { checkQuestion } from './judged/panel.js';
import { questionsOf } from './judged/questions.js';
import { logCheckError } from './check-error.js';
import { isMet, resolveAssertion, wanted, type ResolvedAssertion } from './resolved.js';
import { answeredTurns, assertionsOf, finishedTurns, type AnsweredTurn } from './turns.js';

/**
 * Checks each answer's assertions. It runs late, because judgements count only if all else has passed. `javascript` is
 * undefined in mid-run, before that code has run.
 */
export const checkAssertions =
  (javascript: JavascriptResults | undefined): Check =>
  (timeline, log) => {
    for (const step of finishedTurns(timeline)) {
      if (!step.answer && assertionsOf(step).length > 0)
        log.skip('answer.assertion', `Turn ${step.turn} has no answer.`);
    }
    const turns = answeredTurns(timeline);
    for (const turn of turns) {
      for (const written of assertionsOf(turn.step)) {
        const assertion = resolveAssertion(written);
        const result =
          assertion.type === 'javascript'
            ? javascript && (javascript.get(turn.answer)?.get(written) ?? NOT_RUN)
            : HANDLERS[assertion.type]?.(assertion, turn.answer.text, turn);
        if (result) logResult(assertion, result, turn, log);
      }
    }
    if (timeline.isRecording || log.findings.length > 0 || !isComplete(timeline)) return;
    for (const turn of turns) {
      for (const question of questionsOf(turn)) checkQuestion(question, turn, log);
    }
  };

const NOT_RUN = { error: 'its code was not run', fix: 'Report it, with this trace.' };

function logResult(
  assertion: ResolvedAssertion,
  result: AssertionResult,
  turn: AnsweredTurn,
  log: FindingLog,
): void {
  const { step, answer } = turn;
  if ('unassessed' in result) return log.skip(assertion.check, result.unassessed);
  if ('error' in result)
    return logCheckError({ check: 'environment.assertion', about: assertion.check, ...result }, turn, log);
  if (result.holds !== 'never' && isMet(assertion, result.holds)) return;
  const goal = wanted(assertion, result.should);
  log.fail({
    check: assertion.check,
    layer: 'grounding',
    step,
    message: `The answer should ${goal}, but ${result.seen ?? `is ${show(answer.text, 240)}`}.`,
    evidence: [answer],
    nextFix: `Change the prompt or the tool's result so that the answer will ${goal}.`,
  });
}
