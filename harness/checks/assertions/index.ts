import { show } from '../../base/text.js';
import { isWhole } from '../environment/incomplete.js';
import type { Check, FindingLog } from '../notes.js';
import type { AssertionResult } from './handler.js';
import { HANDLERS } from './handlers.js';
import type { JavascriptResults } from './javascript.js';
import { checkQuestion } from './judged/panel.js';
import { questionsOf } from './judged/questions.js';
import { noteObstacle } from './obstacle.js';
import { isMet, resolveAssertion, wanted, type ResolvedAssertion } from './resolved.js';
import { answeredTurns, assertionsOf, finishedTurns, type AnsweredTurn } from './turns.js';

/**
 * Whether each answer meets its assertions. It runs last, since judges count only if all else has passed. `javascript`
 * is undefined in mid-run, when that code has not run yet.
 */
export const checkAssertions =
  (javascript: JavascriptResults | undefined): Check =>
  (timeline, notes) => {
    for (const step of finishedTurns(timeline)) {
      if (!step.answer && assertionsOf(step).length > 0)
        notes.skip('answer.assertion', `Turn ${step.turn} has no answer.`);
    }
    const turns = answeredTurns(timeline);
    for (const turn of turns) {
      for (const assertion of assertionsOf(turn.step)) {
        const demand = resolveAssertion(assertion);
        const reading =
          demand.type === 'javascript'
            ? javascript && (javascript.get(turn.answer)?.get(assertion) ?? NOT_RUN)
            : HANDLERS[demand.type]?.(demand, turn.answer.text, turn);
        if (reading) noteReading(demand, reading, turn, notes);
      }
    }
    if (timeline.isRecording || notes.findings.length > 0 || !isWhole(timeline)) return;
    for (const turn of turns) {
      for (const question of questionsOf(turn)) checkQuestion(question, turn, notes);
    }
  };

const NOT_RUN = { obstacle: 'its code was not run', fix: 'Report it, with this trace.' };

function noteReading(
  demand: ResolvedAssertion,
  reading: AssertionResult,
  turn: AnsweredTurn,
  notes: FindingLog,
): void {
  const { step, answer } = turn;
  if ('unassessed' in reading) return notes.skip(demand.check, reading.unassessed);
  if ('obstacle' in reading)
    return noteObstacle({ check: 'environment.assertion', about: demand.check, ...reading }, turn, notes);
  if (reading.holds !== 'never' && isMet(demand, reading.holds)) return;
  const goal = wanted(demand, reading.should);
  notes.fail({
    check: demand.check,
    layer: 'grounding',
    step,
    message: `The answer should ${goal}, but ${reading.seen ?? `is ${show(answer.text, 240)}`}.`,
    evidence: [answer],
    nextFix: `Change the prompt or the tool's result so that the answer will ${goal}.`,
  });
}
