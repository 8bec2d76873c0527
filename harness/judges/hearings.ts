import { identityOf, questionsOf, seatOf, shortHash } from '../checks/assertions/questions.js';
import { answeredTurns, type AnsweredTurn } from '../checks/assertions/turns.js';
import { readerFor } from '../checks/grounding/index.js';
import type { Timeline } from '../checks/timeline.js';
import type { JudgeFailure, JudgementEvent, Opinion } from '../trace/judgement.js';
import type { Secrets } from '../trace/secrets.js';
import type { Request } from './ask.js';
import { exhibitOf } from './evidence.js';
import * as instructions from './instructions.js';

/** A request, and the event that will hold its reply. */
export interface Hearing {
  request: Request;
  heading: Omit<JudgementEvent, keyof Opinion | keyof JudgeFailure>;
}

/** One for each question and judge of a redacted trace. An assertion and its negation share theirs. */
export function hearingsOf(redacted: Timeline, secrets: Secrets): Hearing[] {
  return answeredTurns(redacted).flatMap((turn) => {
    const hearings = hearingsIn(turn, secrets);
    return [...new Map(hearings.map((hearing) => [hearing.heading.seat, hearing])).values()];
  });
}

function hearingsIn(turn: AnsweredTurn, secrets: Secrets): Hearing[] {
  const whole = exhibitOf(turn);
  return questionsOf(turn).flatMap((question) => {
    const { kind } = question;
    const written = secrets.redact(question.criteria);
    const criteria = kind === 'second-opinion' ? uncheckedIn(turn) : written;
    const exhibit = kind === 'similar' ? { ...whole, trace: [] } : whole;
    return question.judges.map((judge, place) => {
      const identity = identityOf({ ...question, criteria }, judge);
      return {
        request: { kind, criteria, exhibit, judge, place },
        heading: {
          type: 'judgement',
          turn: turn.step.turn,
          question: kind,
          criteria: written,
          judge: judge.model,
          seat: seatOf(question, judge),
          key: shortHash([identity, exhibit, kind === 'similar' ? null : instructions]),
          answerLength: Array.from(exhibit.answer).length,
        },
      };
    });
  });
}

/** What the rules of grounding could not check in an answer. */
function uncheckedIn({ timeline, answer }: AnsweredTurn): string[] {
  const { BEYOND_VALUES, VALUES } = instructions;
  return readerFor(timeline.rules.words).canRead(answer.text) ? BEYOND_VALUES : [...VALUES, ...BEYOND_VALUES];
}
