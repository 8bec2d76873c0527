import type { IssuedIntent } from '../shared/api.js';
import { MINUTE, taipeiTime } from './clock.js';
import { Refusal } from './refusal.js';
import type { Intent, SiteState } from './state.js';
import { createToken, dropExpired } from './tokens.js';

const LIFETIME = 5 * MINUTE;

/** Who means to do what, to which event or registration. */
export type Claim = Omit<Intent, 'expiresAt'>;

export function issueIntent(state: SiteState, claim: Claim): IssuedIntent {
  const now = state.clock.now();
  dropExpired(state.intents, now);
  const token = createToken();
  state.intents.set(token, { ...claim, expiresAt: now + LIFETIME });
  return { confirmationIntent: token, expiresAt: taipeiTime(now + LIFETIME) };
}

/** Only a matching claim spends the intent, so a forged request cannot take it from its owner. */
export function spendIntent(state: SiteState, token: string, claim: Claim): void {
  const intent = state.intents.get(token);
  const matches =
    intent !== undefined &&
    intent.expiresAt > state.clock.now() &&
    intent.sessionId === claim.sessionId &&
    intent.action === claim.action &&
    intent.targetId === claim.targetId;
  if (!matches) throw new Refusal('INTENT_INVALID');
  state.intents.delete(token);
}
