import { show } from '../../base/text.js';
import { needsJudge, runsCode, type Assertion } from '../../suite/schema/assertion.js';
import { isComplete } from '../environment/incomplete.js';
import type { Check, FindingLog } from '../findings.js';
import { roundsOf } from '../timeline.js';
import { logCheckError } from './check-error.js';
import { HANDLERS } from './handlers.js';
import type { JavascriptResults } from './javascript.js';
import { checkQuestion, scoreQuestion } from './judged/panel.js';
import { questionFor, secondOpinionOf } from './judged/questions.js';
import { isMet, resolveAssertion, wanted } from './resolved.js';
import { scoreSet, type Scored } from './sets.js';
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
    const check = (written: Assertion, turn: AnsweredTurn): void =>
      report(written, scoreOf(written, turn, javascript, log), turn, log);
    for (const turn of turns) {
      for (const written of assertionsOf(turn.step).filter((each) => !needsJudge(each)))
        for (const answered of answersFor(written, turn)) check(written, answered);
    }
    if (timeline.isRecording || log.findings.length > 0 || !isComplete(timeline)) return;
    for (const turn of turns) {
      for (const written of assertionsOf(turn.step).filter(needsJudge)) {
        if (written.assert || written.weight === 0) check(written, turn);
        else checkQuestion(questionFor(written, turn), turn, log);
      }
      for (const question of secondOpinionOf(turn)) checkQuestion(question, turn, log);
    }
  };

const NOT_RUN = { error: 'its code was not run', fix: 'Report it, with this trace.' };

/** What must not be said is looked for in every answer of a turn, and the rest in its last. */
function answersFor(written: Assertion, turn: AnsweredTurn): AnsweredTurn[] {
  if (!written.type.startsWith('not-') || runsCode(written)) return [turn];
  return roundsOf(turn.step).flatMap(({ answer }) => (answer ? { ...turn, answer } : []));
}

/** Undefined if it can't be scored. That is logged, unless its code has only not run yet. */
function scoreOf(
  written: Assertion,
  turn: AnsweredTurn,
  javascript: JavascriptResults | undefined,
  log: FindingLog,
): Scored | undefined {
  if (written.assert) {
    const members = written.assert.map((member) => scoreOf(member, turn, javascript, log));
    return members.every((member) => member !== undefined) ? scoreSet(written, members) : undefined;
  }
  if (needsJudge(written)) return scoreQuestion(questionFor(written, turn), turn, log);
  const assertion = resolveAssertion(written);
  const result = runsCode(written)
    ? javascript && (javascript.get(turn.answer)?.get(written) ?? NOT_RUN)
    : HANDLERS[assertion.type]?.(assertion, turn.answer.text, turn);
  if (result && 'unassessed' in result) log.skip(assertion.check, result.unassessed);
  if (result && 'error' in result)
    logCheckError({ check: 'environment.assertion', about: assertion.check, ...result }, turn, log);
  if (!result || !('holds' in result)) return undefined;
  const passes = result.holds !== 'never' && isMet(assertion, result.holds);
  return {
    passes,
    score: result.score ?? Number(passes),
    goal: wanted(assertion, result.should),
    seen: result.seen,
  };
}

/** An assertion of weight 0 only warns. */
function report(
  { type, weight }: Assertion,
  scored: Scored | undefined,
  { step, answer }: AnsweredTurn,
  log: FindingLog,
): void {
  if (!scored || scored.passes) return;
  log[weight === 0 ? 'warn' : 'fail']({
    check: `answer.${type}`,
    layer: 'grounding',
    step,
    message: `The answer should ${scored.goal}, but ${scored.seen ?? `is ${show(answer.text, 240)}`}.`,
    evidence: [answer],
    nextFix: `Change the prompt or the tool's result so that the answer will ${scored.goal}.`,
  });
}
