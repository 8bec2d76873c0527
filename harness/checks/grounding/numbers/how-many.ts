import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { agrees } from './agreement.js';
import type { NumberClaim } from './claims.js';
import type { Fault } from './report.js';

const HOW_MANY = /\bhow many\b|(?<![好没])几(?![点号月时岁乎])|多少(?![钱元])/;
const MOST_FACTS = 6;

/**
 * Where the user asks how many, and a small result has one count that the answer leaves unsaid, the answer's only
 * unexplained number stands for that count, whatever it is called.
 */
export function miscountAskedFor(
  claim: NumberClaim,
  claims: readonly NumberClaim[],
  scene: Scene,
): Fault | undefined {
  const { index, evidence } = scene;
  const isCount =
    claim.role === 'exact' && !claim.dimension && !claim.isOrdinal && Number.isInteger(claim.value);
  if (!isCount || claim.value < 2 || !HOW_MANY.test(questionOf(scene))) return undefined;
  const isExplained = (other: NumberClaim): boolean => index.facts.some((fact) => agrees(fact, other));
  if (claims.some((other) => other !== claim && other.isAsserted && other.value > 1 && !isExplained(other)))
    return undefined;
  const fields = index.facts.filter(
    ({ origin, call, isLabel }) => origin === 'field' && !isLabel && call?.turn === evidence.turn,
  );
  const [list, ...lists] = index.lists.filter(({ call }) => call.turn === evidence.turn);
  if (fields.length > MOST_FACTS || lists.length > 0) return undefined;
  // Part of a list may be counted, but not more than the whole.
  if (list)
    return fields.length === 0 && claim.value > list.length && list.length > 0
      ? { kind: 'count', list }
      : undefined;
  const [unsaid, ...more] = fields.filter((fact) => !claims.some((other) => agrees(fact, other)));
  const isAlike =
    unsaid &&
    !unsaid.dimension &&
    Number.isInteger(unsaid.value) &&
    Math.max(unsaid.value / claim.value, claim.value / unsaid.value) <= 10;
  return isAlike && more.length === 0 ? { kind: 'value', rival: unsaid } : undefined;
}
