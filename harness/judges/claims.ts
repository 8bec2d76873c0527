import { isList, type JsonObject } from '../base/json.js';
import { groundAnswers, isUnsettled } from '../checks/answer/claims.js';
import type { StepView, Timeline } from '../checks/timeline.js';
import type { Opinion } from '../trace/judgement.js';

/** An unverified or unchecked claim, as a judge sees it. */
export interface OpenClaim {
  id: number;
  claim: string;
  /** The words around it in the answer. */
  within: string;
}

export const CLAIMS_TASK =
  '`claims` in the data lists the claims that rules could not settle. Decide each, its values included. Add the key "unsupported" to your reply: the ids of those that the trace contradicts or gives no source for, or [] if there are none.';

const AROUND = 60;

export function openClaimsOf(timeline: Timeline, step: StepView): OpenClaim[] {
  const grounded = groundAnswers(timeline).find(({ answer }) => answer === step.answer);
  return (grounded?.claims ?? []).filter(isUnsettled).map(({ quote: { text, start, end } }, at) => ({
    id: at + 1,
    claim: text,
    within: grounded?.answer.text.slice(Math.max(0, start - AROUND), end + AROUND) ?? '',
  }));
}

/** A judge's verdict on each claim. Without a list of ids, a pass supports all, and a fail rejects those it quotes. */
export function claimVerdicts(
  claims: OpenClaim[],
  reply: JsonObject,
  reasoning: string,
): NonNullable<Opinion['claims']> {
  const { unsupported, pass } = reply;
  const ids = isList(unsupported) && unsupported.length > 0 ? unsupported.map(Number) : undefined;
  const isUnderstood = ids?.every((id) => claims.some((each) => each.id === id));
  return claims.map(({ id, claim: text }) => {
    if (isUnderstood) return { text, supported: !ids?.includes(id) };
    if (pass === true && !ids) return { text, supported: true };
    return reasoning.includes(text) ? { text, supported: false } : { text };
  });
}
