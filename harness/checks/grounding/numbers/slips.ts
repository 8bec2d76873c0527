import type { Fact } from '../facts/facts.js';
import type { Scene } from '../facts/scene.js';
import { agrees, isComparable, readingsOf } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { spellOut } from '../read/normalise.js';

/** In a larger result, some number is a digit away from any other. */
const MOST_FACTS = 16;

/** The field that goes unsaid, and that the claim differs from by one digit or by the order of two. */
export function slipFrom(
  claim: NumberClaim,
  claims: readonly NumberClaim[],
  { index, evidence }: Scene,
): Fact | undefined {
  if (claim.form !== 'digits' || claim.role !== 'exact' || claim.isWorkedOut || claim.value <= 12)
    return undefined;
  const fields = index.facts.filter(
    ({ origin, call, isLabel }) => origin === 'field' && !isLabel && call?.turn === evidence.turn,
  );
  if (fields.length > MOST_FACTS) return undefined;
  const digits = (value: number): string =>
    value.toFixed(Math.max(0, Math.min(6, -Math.round(Math.log10(claim.step)))));
  const told = digits(claim.value);
  return fields.find((fact) => {
    // Round numbers are all a digit apart.
    const isNamed =
      fact.terms.some((term) => claim.terms.has(term)) ||
      fact.entity.names.some((name) => claim.subject.has(name));
    if (!isNamed && told.replace(/0|\./g, '').length < 2) return false;
    const isOfKind = isComparable(fact, claim) || claim.dimension === undefined;
    return (
      isOfKind &&
      isOneSlipApart(told, digits((readingsOf(fact, claim)[0] ?? 0) / prefixOf(claim, fact))) &&
      !claims.some((other) => agrees(fact, other))
    );
  });
}

/** A field in watts may be told in kilowatts, whatever the unit is. */
function prefixOf({ after }: NumberClaim, { key }: Fact): number {
  const unit = /^ ?k([a-z]{1,3})\b/.exec(after)?.[1];
  return unit !== undefined && spellOut(key).endsWith(` ${unit}`) ? 1000 : 1;
}

function isOneSlipApart(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  const [first = 0, second, ...more] = a.split('').flatMap((digit, at) => (digit === b[at] ? [] : [at]));
  return (
    a !== b &&
    (second === undefined || (more.length === 0 && a[first] === b[second] && a[second] === b[first]))
  );
}
