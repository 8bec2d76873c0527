import { show } from '../../base/text.js';
import type { Check, Notes } from '../finding.js';
import { isWhole } from '../whole-attempt.js';
import { demandOf, isMet, wanted, type Demand } from './demand.js';
import { HANDLERS } from './handlers.js';
import { noteObstacle } from './obstacle.js';
import { checkQuestion } from './panel.js';
import { questionsOf } from './questions.js';
import { answeredTurns, assertionsOf, finishedTurns, type AnsweredTurn } from './turns.js';

export { digestJudgements } from './opinions.js';

/** Whether each answer meets its assertions. It runs last, since judges are heard only if all else has passed. */
export const checkAssertions: Check = (timeline, notes) => {
  for (const step of finishedTurns(timeline)) {
    if (!step.answer && assertionsOf(step).length > 0)
      notes.skip('answer.assertion', `Turn ${step.turn} has no answer.`);
  }
  const turns = answeredTurns(timeline);
  for (const turn of turns) {
    for (const assertion of assertionsOf(turn.step)) checkDemand(demandOf(assertion), turn, notes);
  }
  if (notes.findings.length > 0 || !isWhole(timeline)) return;
  for (const turn of turns) {
    for (const question of questionsOf(turn)) checkQuestion(question, turn, notes);
  }
};

function checkDemand(demand: Demand, turn: AnsweredTurn, notes: Notes): void {
  const { step, answer } = turn;
  const reading = HANDLERS[demand.type]?.(demand, answer.text, turn);
  if (!reading) return;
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
