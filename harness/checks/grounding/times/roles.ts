import type { Field } from '../facts/facts.js';
import { HAN, spellOut } from '../read/normalise.js';
import type { Lexicon } from '../words/lexicon.js';
import type { Matcher } from '../words/matcher.js';
import type { TimeClaim } from './claims.js';

/** The roles that the claim's words give it, each with its opposite. Words for both sides give neither. */
export function rolesOf({ before, after }: TimeClaim, lexicon: Lexicon): [own: Matcher, opposite: Matcher][] {
  // English puts the verb before the time, and Chinese on either side.
  const words = `${before} ${HAN.test(after.charAt(0)) ? after.slice(0, 6) : after.slice(0, 12)}`;
  return lexicon.times.roles.flatMap(([first, second]): [Matcher, Matcher][] => {
    if (first.test(words) === second.test(words)) return [];
    return [first.test(words) ? [first, second] : [second, first]];
  });
}

function plays({ source }: Field, role: Matcher): boolean {
  return source.path.split('.').some((key) => role.test(spellOut(key)));
}

export function fieldInRole(claim: TimeClaim, fields: readonly Field[], lexicon: Lexicon): Field | undefined {
  const roles = rolesOf(claim, lexicon);
  return fields.find((field) => roles.length > 0 && roles.every(([own]) => plays(field, own)));
}

/** The start that an end was told as, or the other way round. */
export function swappedField(
  claim: TimeClaim,
  holders: readonly Field[],
  rivals: readonly Field[],
  lexicon: Lexicon,
): Field | undefined {
  const roles = rolesOf(claim, lexicon);
  // In "starts at 9 and runs to 11" or "departure: 9-11" the verb is the first time's.
  if (
    lexicon.words('times', 'until').opening(claim.after.trimStart()) !== undefined &&
    claim.after.length < 8
  )
    return undefined;
  for (const [own, opposite] of roles) {
    if (!holders.every((holder) => plays(holder, opposite) && !plays(holder, own))) continue;
    const rival = rivals.find(
      (field) => plays(field, own) && holders.some(({ entity }) => entity === field.entity),
    );
    if (rival) return rival;
  }
  return undefined;
}
