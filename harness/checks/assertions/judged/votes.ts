import { distinct } from '../../../base/group.js';
import { canonical } from '../../../base/json.js';
import { clip, collapseSpaces, count } from '../../../base/text.js';
import { eventsOf, type EventOf, type Trace } from '../../../trace/events.js';
import type { Opinion } from '../../../trace/judgement.js';

const LONGEST_REASONING = 600;

export type Vote = EventOf<'judgement'> & Opinion;

export function isVote(event: EventOf<'judgement'> | undefined): event is Vote {
  return event !== undefined && !('error' in event);
}

/** One line for each judgement of a turn: the judge, its score, the answer's length and its reasoning. */
export function digestJudgements(trace: Trace, turn: number): string[] {
  const judgements = eventsOf(trace.events, 'judgement').filter((event) => event.turn === turn);
  const asked = ({ question, criteria }: EventOf<'judgement'>): string => canonical([question, criteria]);
  return judgements.map((event) => {
    const about = event.criteria.length > 0 ? ` "${excerpt(event.criteria.join('; '), 60)}"` : '';
    const head = `${event.question}${about}, ${event.judge}:`;
    if ('error' in event) return `${head} no judgement. ${excerpt(event.error, LONGEST_REASONING)}`;
    const panel = judgements.filter((other) => asked(other) === asked(event)).filter(isVote);
    const spread = panel.length > 1 ? ` (panel ${spreadOf(panel)})` : '';
    const length = count(event.answerLength, 'character');
    return `${head} ${markOf(event)}${spread}, answer of ${length}. ${excerpt(event.reasoning, LONGEST_REASONING)}`;
  });
}

export function reasoningOf(votes: Vote[]): string {
  return votes
    .map((vote) => `${vote.judge} (${markOf(vote)}): ${excerpt(vote.reasoning, LONGEST_REASONING)}`)
    .join(' ');
}

export function spreadOf(votes: Vote[]): string {
  const scores = votes.map(({ score }) => score);
  return distinct([Math.min(...scores), Math.max(...scores)].map((score) => score.toFixed(2))).join('–');
}

function markOf({ verdict, score }: Opinion): string {
  return `${verdict ? `${verdict}, ` : ''}score ${score.toFixed(2)}`;
}

function excerpt(text: string, limit: number): string {
  return clip(collapseSpaces(text), limit);
}
