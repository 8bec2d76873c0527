import { clip } from '../base/text.js';
import {
  identityOf,
  judgeSlotOf,
  questionsOf,
  shortHash,
  type Question,
} from '../checks/assertions/judged/questions.js';
import { answeredTurns, type AnsweredTurn } from '../checks/assertions/turns.js';
import { driftQuestions, type DriftQuestion } from '../checks/detectors/drift.js';
import { LONGEST_ANSWER } from '../checks/digest.js';
import type { StepView, Timeline } from '../checks/timeline.js';
import { readerFor } from '../language/reader.js';
import type { JudgeFailure, JudgementEvent, Opinion } from '../trace/judgement.js';
import type { Secrets } from '../trace/secrets.js';
import type { Request } from './ask.js';
import { openClaimsOf } from './claims.js';
import { judgeInputOf } from './input.js';
import * as instructions from './instructions.js';

/** A request, and the fields of the event that will hold its reply. */
interface JudgeRequest {
  request: Request;
  fields: Omit<JudgementEvent, keyof Opinion | keyof JudgeFailure>;
}

/** The answers that a turn got in the baseline release. */
export type Baseline = (turn: number) => string[];

/** A question about one turn, and the texts that its judges are given with it. */
interface JudgeQuestion {
  question: Pick<Question, 'criteria' | 'judges'> & { kind: Question['kind'] | DriftQuestion['kind'] };
  step: StepView;
  criteria: string[];
}

/** One request for each question and judge. An assertion and its negation share one. */
export function judgeRequestsOf(redacted: Timeline, secrets: Secrets, baseline: Baseline): JudgeRequest[] {
  const asserted = answeredTurns(redacted).flatMap((turn) =>
    questionsOf(turn).map((question): JudgeQuestion => {
      const criteria =
        question.kind === 'second-opinion' ? uncheckedIn(turn) : secrets.redact(question.criteria);
      return { question, step: turn.step, criteria };
    }),
  );
  const drifts = driftQuestions(redacted).flatMap((question): JudgeQuestion[] => {
    const criteria = question.kind === 'goal-drift' ? instructions.ON_COURSE : baseline(question.step.turn);
    return criteria.length > 0 ? [{ question, step: question.step, criteria }] : [];
  });
  const requests = [...asserted, ...drifts].flatMap((question) => requestsFor(question, redacted, secrets));
  return [...new Map(requests.map((each) => [`${each.fields.turn} ${each.fields.seat}`, each])).values()];
}

function requestsFor(
  { question, step, criteria }: JudgeQuestion,
  redacted: Timeline,
  secrets: Secrets,
): JudgeRequest[] {
  const isDrift = question.kind === 'embedding-drift';
  const kind = question.kind === 'embedding-drift' ? 'similar' : question.kind;
  const whole = judgeInputOf(redacted, step);
  // The baseline's records hold clipped answers, so this one is clipped too.
  const answer = isDrift ? clip(whole.answer, LONGEST_ANSWER) : whole.answer;
  const input = kind === 'similar' ? { trace: [], answer } : whole;
  // The claims are derived from the input, so they are left out of the key by which a judgement is reused.
  const claims = kind === 'second-opinion' ? openClaimsOf(redacted, step) : [];
  return question.judges.map((judge, place) => ({
    request: { kind, criteria, input: claims.length > 0 ? { ...input, claims } : input, judge, place },
    fields: {
      type: 'judgement',
      turn: step.turn,
      question: question.kind,
      criteria: secrets.redact(question.criteria),
      judge: judge.model,
      seat: judgeSlotOf(question, judge),
      key: shortHash([
        identityOf({ kind, criteria }, judge),
        input,
        kind === 'similar' ? null : instructions,
      ]),
      answerLength: Array.from(whole.answer).length,
    },
  }));
}

/** What the rules of grounding could not check in an answer. */
function uncheckedIn({ timeline, answer }: AnsweredTurn): string[] {
  const { BEYOND_VALUES, VALUES } = instructions;
  return readerFor(timeline.rules.words).canRead(answer.text) ? BEYOND_VALUES : [...VALUES, ...BEYOND_VALUES];
}
