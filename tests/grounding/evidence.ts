import {
  groundAnswer,
  messageOf,
  type CallEvidence,
  type Evidence,
  type TextEvidence,
} from '../../harness/checks/grounding/index.js';
import { readerFor } from '../../harness/language/reader.js';

type Step = Omit<CallEvidence, 'eventId' | 'turn'> | Omit<TextEvidence, 'eventId'>;

export const user = (text: string): Step => ({ source: 'user', text });
export const system = (text: string): Step => ({ source: 'system', text });
export const earlier = (text: string): Step => ({ source: 'assistant', text });
export const page = (...lines: string[]): Step => ({ source: 'ui', text: lines.join('\n') });

const call =
  (outcome: CallEvidence['outcome'], readOnly: boolean) =>
  (tool: string, output: unknown, input: unknown = {}): Step => ({ tool, input, output, outcome, readOnly });

export const read = call('succeeded', true);
export const wrote = call('succeeded', false);
export const waiting = call('waiting', false);
export const failed = call('failed', false);

/** Numbers the steps from 1, and starts a turn at each user message. */
export function conversation(...steps: Step[]): Evidence {
  const evidence: Evidence = { calls: [], texts: [], turn: 0 };
  for (const [index, step] of steps.entries()) {
    if ('tool' in step) evidence.calls.push({ ...step, eventId: index + 1, turn: evidence.turn });
    else {
      evidence.texts.push({ ...step, eventId: index + 1 });
      if (step.source === 'user') evidence.turn++;
    }
  }
  return evidence;
}

export const reader = readerFor();
export const { asksQuestion, canRead, handsOver, pageShows } = reader;
export { readerFor };

export function claims(answer: string, evidence: Evidence, using = reader) {
  return groundAnswer(answer, evidence, using);
}

/** The contradicted claims, as the findings that they become. */
export function findings(answer: string, evidence: Evidence, using = reader) {
  return claims(answer, evidence, using).flatMap((claim) => {
    if (claim.status !== 'contradicted') return [];
    const { kind, quote, source, nextFix } = claim;
    return [{ check: `grounding.${kind}`, message: messageOf(claim), quote, source, nextFix }];
  });
}

/** The words that the findings quote. */
export function quotes(answer: string, evidence: Evidence): string[] {
  return findings(answer, evidence).map((finding) => finding.quote.text);
}

/** The names of the checks that fire. */
export function checks(answer: string, evidence: Evidence): string[] {
  return findings(answer, evidence).map((finding) => finding.check);
}

/** The words of the claims that are unverified. */
export function doubts(answer: string, evidence: Evidence): string[] {
  return claims(answer, evidence).flatMap(({ status, quote }) =>
    status === 'unverified' ? [quote.text] : [],
  );
}

export function statuses(answer: string, evidence: Evidence): string[] {
  return claims(answer, evidence).map(({ status }) => status);
}
