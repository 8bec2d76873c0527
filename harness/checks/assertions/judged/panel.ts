import { count, show } from '../../../base/text.js';
import { eventsOf } from '../../../trace/events.js';
import { groundingOf } from '../../answer/claims.js';
import type { DraftFinding, FindingLog } from '../../notes.js';
import { noteObstacle } from '../obstacle.js';
import { isMet, wanted } from '../resolved.js';
import type { AnsweredTurn } from '../turns.js';
import { sharedFamily } from './families.js';
import { judgeSlotOf, type Question, type QuestionKind } from './questions.js';
import { isVote, reasoningOf, spreadOf, type Vote } from './votes.js';

const BLIND_SPOTS = 'docs/assertions.md#blind-spots';

/** Each completes "The answer should…". */
const GOALS: Record<QuestionKind, (criteria: string) => string> = {
  'llm-rubric': (criteria) => `meet the rubric ${criteria}`,
  'g-eval': (criteria) => `meet the criteria ${criteria}`,
  similar: (criteria) => `be similar to ${criteria}`,
  'second-opinion': () => 'claim only what the trace supports',
};

/** Decides a question from the judgements in the trace. It takes a majority to pass, so a tie fails. */
export function checkQuestion(question: Question, turn: AnsweredTurn, notes: FindingLog): void {
  const votes = votesOn(question, turn, notes);
  if (!votes) return;
  const against = votes.filter((vote) => !isMet(question, holds(vote, question)));
  const remark = (check: string, message: string, nextFix: string): DraftFinding => {
    return {
      check,
      layer: 'grounding',
      step: turn.step,
      message,
      evidence: [turn.answer, ...votes],
      nextFix,
    };
  };
  if (question.kind !== 'similar') warnOfKin(votes, turn, notes);
  if (against.length === 0) return;

  const goal = goalOf(question);
  const who = votes.length === 1 ? 'the judge' : `${against.length} of ${votes.length} judges`;
  const length = count(votes[0]?.answerLength ?? 0, 'character');
  const message = `The answer should ${goal}, but ${who} found otherwise (score ${spreadOf(votes)}, answer of ${length}). ${reasoningOf(against)}`;
  if (against.length * 2 < votes.length)
    return notes.warn(
      remark('judge.split', message, 'Read the reasoning, and make the criteria more exact.'),
    );
  const isWarning = question.kind === 'second-opinion' && groundingOf(turn.timeline) === 'warn';
  notes[isWarning ? 'warn' : 'fail'](
    remark(
      question.check,
      message,
      `Change the prompt or the tool's result so that the answer will ${goal}.`,
    ),
  );
  if (votes.length > 1 && against.length === votes.length && question.kind !== 'second-opinion') {
    notes.warn(
      remark(
        'scenario.suspect',
        `All ${votes.length} judges are against the expectation that the answer should ${goal}, so suspect the scenario as well as the agent. ${reasoningOf(votes)}`,
        `Check that a right answer could meet it. Judges also share blind spots: see ${BLIND_SPOTS}.`,
      ),
    );
  }
}

/** The whole panel's votes. If one is lacking there are none, since it might have turned the verdict. */
function votesOn(question: Question, turn: AnsweredTurn, notes: FindingLog): Vote[] | undefined {
  const stored = eventsOf(turn.timeline.trace.events, 'judgement').filter(
    (event) => event.turn === turn.step.turn,
  );
  const found = question.judges.map((judge) => {
    const seat = judgeSlotOf(question, judge);
    return stored.findLast((event) => event.seat === seat);
  });
  if (found.length > 0 && found.every(isVote)) return found;
  const index = found.findIndex((event) => !isVote(event));
  const [event, judge] = [found[index], question.judges[index]];
  const cause =
    event && 'error' in event
      ? { obstacle: `the judge ${event.judge} failed: ${event.error}`, fix: event.fix }
      : judge
        ? { obstacle: `the trace has no judgement by ${judge.model}`, fix: 'Judge it with `stopline check`.' }
        : { obstacle: 'the suite names no judge for it', fix: 'Add one under `judges`.' };
  noteObstacle({ check: 'environment.judge', about: question.check, event, ...cause }, turn, notes);
  return undefined;
}

function holds({ verdict, score }: Vote, { threshold = 0 }: Question): boolean {
  return verdict !== 'fail' && score >= threshold;
}

function goalOf(question: Question): string {
  const { kind, criteria, threshold } = question;
  const goal = GOALS[kind](show(criteria.length === 1 ? criteria[0] : criteria));
  return wanted(question, threshold === undefined ? goal : `${goal} with a score of at least ${threshold}`);
}

function warnOfKin(votes: Vote[], { timeline, step }: AnsweredTurn, notes: FindingLog): void {
  for (const vote of votes) {
    const family = sharedFamily(vote.judge, timeline.trace);
    const message = `The judge ${vote.judge} is of the agent's own model family (${family}), and may favour its answers.`;
    if (family === undefined || notes.warnings.some((warning) => warning.message === message)) continue;
    const nextFix = 'Choose judges from other families.';
    notes.warn({ check: 'judge.same-family', layer: 'grounding', step, message, evidence: [vote], nextFix });
  }
}
