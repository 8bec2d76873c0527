import { HAN, spellOut } from '../read/normalise.js';
import { quoteOf } from '../read/passages.js';
import type { Reading } from '../read/passages.js';
import { stemsOf } from '../read/terms.js';
import type { CallEvidence, Contradiction, Evidence } from '../types.js';
import { nodesOf } from '../values.js';
import type { Node } from '../values.js';
import type { CompletionClaim } from './claims.js';
import type { Deed } from './deeds.js';
import { fellShort } from './report.js';

/** Finds a claim that the turn's last write denies, though it went through. */
export function deniedClaim(
  claims: readonly CompletionClaim[],
  reading: Reading,
  { calls, turn }: Evidence,
  deeds: readonly Deed[],
): Contradiction | undefined {
  const call = deeds.at(-1)?.call;
  if (!call || call !== calls.at(-1) || call.turn !== turn || call.outcome !== 'succeeded') return undefined;
  for (const claim of claims) {
    const node = denialOf(claim, call, reading);
    const isOthers = deeds.some((deed) => deed.call !== call && deed.action === claim.action);
    if (node && !isOthers) return fellShort(quoteOf(reading, claim), call, { kind: 'partly', node });
  }
  return undefined;
}

/** The field by which a result denies just what is claimed, as `emailed_at: null` does "I emailed it". */
function denialOf(
  { action, start, end }: CompletionClaim,
  { output }: CallEvidence,
  { lexicon, text }: Reading,
): Node | undefined {
  const words = text.slice(start, end);
  const verb = stemsOf(words, lexicon).at(-1);
  const flags = nodesOf(output, 'result').filter(({ key, path, value }) => {
    const name = spellOut(key).replace(/^is | (?:at|on)$/g, '');
    if (path.includes('[') || (typeof value === 'object' && value !== null)) return false;
    if (!lexicon.done[action].whole(name)) return false;
    // These two actions have so few meanings that any of their verbs stands for the others.
    return action === 'send' || (action === 'pay' && HAN.test(words)) || stemsOf(name, lexicon)[0] === verb;
  });
  return flags.every(({ value }) => value === false || value === null) ? flags[0] : undefined;
}
