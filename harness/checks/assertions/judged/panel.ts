import { sumOf } from '../../../base/group.js';
import { count, show } from '../../../base/text.js';
import { groundingOf } from '../../answer/claims.js';
import type { FindingLog } from '../../findings.js';
import { logCheckError } from '../check-error.js';
import { isMet, wanted } from '../resolved.js';
import type { Scored } from '../sets.js';
import type { AnsweredTurn } from '../turns.js';
import { sharedFamily } from './families.js';
import { judgementsOn, type Question, type QuestionKind } from './questions.js';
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
export function checkQuestion(question: Question, turn: AnsweredTurn, log: FindingLog): void {
  const votes = votesOn(question, turn, log);
  if (!votes) return;
  const against = votes.filter((vote) => !isMet(question, holds(vote, question)));
  const base = { layer: 'grounding', step: turn.step } as const;
  const report = (level: 'warn' | 'fail', check: string, message: string, nextFix: string): void =>
    log[level]({ ...base, check, message, evidence: [turn.answer, ...votes], nextFix });
  if (question.kind !== 'similar') warnOfSameFamily(votes, turn, log);
  if (against.length === 0) return;

  const goal = goalOf(question);
  const who = votes.length === 1 ? 'the judge' : `${against.length} of ${votes.length} judges`;
  const length = count(votes[0]?.answerLength ?? 0, 'character');
  const message = `The answer should ${goal}, but ${who} found otherwise (score ${spreadOf(votes)}, answer of ${length}). ${reasoningOf(against)}`;
  if (against.length * 2 < votes.length)
    return report('warn', 'judge.split', message, 'Read the reasoning, and make the criteria more exact.');
  const isWarning = question.kind === 'second-opinion' && groundingOf(turn.timeline) === 'warn';
  const nextFix = `Change the prompt or the tool's result so that the answer will ${goal}.`;
  report(isWarning ? 'warn' : 'fail', question.check, message, nextFix);
  if (votes.length > 1 && against.length === votes.length && question.kind !== 'second-opinion') {
    report(
      'warn',
      'scenario.suspect',
      `All ${votes.length} judges are against the expectation that the answer should ${goal}, so suspect the scenario as well as the agent. ${reasoningOf(votes)}`,
      `Check that a right answer could meet it. Judges also share blind spots: see ${BLIND_SPOTS}.`,
    );
  }
}

/** A question's outcome as a member of a set. Its score is the panel's mean. */
export function scoreQuestion(question: Question, turn: AnsweredTurn, log: FindingLog): Scored | undefined {
  const votes = votesOn(question, turn, log);
  if (!votes) return undefined;
  const mean = sumOf(votes.map(({ score }) => score)) / votes.length;
  return {
    passes: votes.filter((vote) => isMet(question, holds(vote, question))).length * 2 > votes.length,
    score: question.negated ? 1 - mean : mean,
    goal: goalOf(question),
    seen: `was judged otherwise. ${reasoningOf(votes).replace(/\.$/, '')}`,
  };
}

/** The whole panel's votes. Undefined if one is missing, since it could have changed the verdict. */
function votesOn(question: Question, turn: AnsweredTurn, log: FindingLog): Vote[] | undefined {
  const found = judgementsOn(question, turn.step.turn, turn.timeline.trace);
  if (found.length > 0 && found.every(isVote)) return found;
  const index = found.findIndex((event) => !isVote(event));
  const [event, judge] = [found[index], question.judges[index]];
  const cause =
    event && 'error' in event
      ? { error: `the judge ${event.judge} failed: ${event.error}`, fix: event.fix }
      : judge
        ? { error: `the trace has no judgement by ${judge.model}`, fix: 'Judge it with `stopline check`.' }
        : { error: 'the suite names no judge for it', fix: 'Add one under `judges`.' };
  logCheckError({ check: 'environment.judge', about: question.check, event, ...cause }, turn, log);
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

function warnOfSameFamily(votes: Vote[], { timeline, step }: AnsweredTurn, log: FindingLog): void {
  for (const vote of votes) {
    const family = sharedFamily(vote.judge, timeline.trace);
    const message = `The judge ${vote.judge} is of the agent's own model family (${family}), and may favour its answers.`;
    if (family === undefined || log.warnings.some((warning) => warning.message === message)) continue;
    const nextFix = 'Choose judges from other families.';
    log.warn({ check: 'judge.same-family', layer: 'grounding', step, message, evidence: [vote], nextFix });
  }
}
