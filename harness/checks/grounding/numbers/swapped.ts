import type { Fact } from '../facts/facts.js';
import { termsApart } from '../facts/paths.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { termsOf, hasWord } from '../read/terms.js';
import { SLIGHT_TERMS, KEYS } from '../words/keys.js';
import { agrees, isComparable, isOwnUnit } from './agreement.js';
import type { NumberClaim } from './claims.js';
import { ASPECTS } from './fit.js';
import { spellOut } from '../read/normalise.js';
import { ownsUpInWords } from '../completion/open.js';

/** A record with more numbers than this is a table, whose keys are no words for one another. */
const MOST_SIBLINGS = 24;

/** The field that the claim's words name, where its value is that of another field of the same record. */
export function namedSibling(
  claim: NumberClaim,
  holders: readonly Fact[],
  claims: readonly NumberClaim[],
  scene: Scene,
): Fact | undefined {
  const sources = holders.filter(({ origin }) => origin !== 'input' && origin !== 'ui');
  const [holder] = sources;
  if (!holder || sources.length > 1 || holder.origin !== 'field' || holder.isLabel) return undefined;
  if (holder.entity.facts.length > MOST_SIBLINGS || claim.isMixed || claim.value === 0) return undefined;
  if (claim.form !== 'digits' && claim.value <= 2) return undefined;
  const { lexicon } = scene.reading;
  const strong = (terms: readonly string[]): string[] => terms.filter((term) => !SLIGHT_TERMS.has(term));
  const asked = termsOf(questionOf(scene), lexicon);
  // "It's $40" takes its words from the question.
  const values = claims.filter(({ role }) => role !== 'name');
  const isFirst = claim === values[0];
  const isReply = isFirst && strong([...claim.context]).every((term) => asked.includes(term));
  const isPresent = lexicon.words('numbers', 'atPresent').test(claim.before);

  return holder.entity.facts.find((rival) => {
    if (rival.origin !== 'field' || rival.isLabel || agrees(rival, claim)) return false;
    if (isOwnUnit(holder, rival, claim)) return false;
    const isBare = claim.dimension === undefined && claim.noun.length === 0;
    if (!isBare && !isComparable(rival, claim) && rival.dimension !== holder.dimension) return false;
    const apart = termsApart(rival.source.path, holder.source.path, lexicon);
    const own = strong(apart);
    const others = strong(termsApart(holder.source.path, rival.source.path, lexicon));
    // So does an answer that never gives the field that was asked for, and admits nothing.
    const isUntold = !values.some((other) => agrees(rival, other));
    const isAsked =
      isReply ||
      (isFirst &&
        isUntold &&
        claim.sentence === scene.reading.sentences[0] &&
        !claim.isWorkedOut &&
        !ownsUpInWords(scene.reading));
    const said = isAsked ? [...claim.terms, ...asked] : [...claim.terms];
    if (others.some((term) => hasWord([...said, ...claim.context], term))) return false;
    if (
      isPresent &&
      isUntold &&
      apart.join() === 'current' &&
      KEYS.overPeriod.test(spellOut(holder.key)) &&
      !lexicon.words('numbers', 'overPeriod').test(claim.sentence.text)
    )
      return true;
    const isSpent = rival.terms.includes('taken') || KEYS.settled.test(spellOut(rival.key));
    if (
      isSpent &&
      isUntold &&
      others.includes('remaining') &&
      lexicon.words('numbers', 'soFar').closing(claim.before) !== undefined
    )
      return true;
    // Minutes are no kilowatt-hours, whatever else the keys say.
    const isOtherUnit =
      holder.size !== undefined && !claim.dimension && apart.length > 0 && apart.at(-1) === claim.noun[0];
    const isOfNow =
      isUntold &&
      termsApart(holder.source.path, rival.source.path, lexicon).join() === 'current' &&
      !isPresent &&
      own.every((term) => claim.terms.has(term) && !claim.noun.includes(term));
    // A part is named, and the figure for the whole is given.
    const isOfWhole =
      isUntold &&
      KEYS.overall.test(spellOut(holder.key)) &&
      !claim.context.has('total') &&
      own.every((term) => claim.terms.has(term));
    const isNamed =
      own.length > 0 &&
      (others.length > 0 || isOfNow || isOfWhole) &&
      own.every((term) => hasWord(said, term));
    if (!isNamed && !isOtherUnit) return false;
    // `capacity` is a number of whatever the record counts.
    const isOfAnything = others.every((term) => ASPECTS.includes(term));
    if (isOfAnything && !isOtherUnit && own.every((term) => claim.noun.includes(term))) return false;
    // An answer that gives both values has swapped them only if its words for the other say so too.
    return claims
      .filter((other) => other !== claim && other.role !== 'name' && agrees(rival, other))
      .every(({ terms }) => others.some((term) => terms.has(term)) && !own.every((term) => terms.has(term)));
  });
}

/** The field of what is used, where its value, or that of the whole, is told as what is left. */
export function usedAsLeft(
  claim: NumberClaim,
  holders: readonly Fact[],
  { reading: { lexicon } }: Scene,
): Fact | undefined {
  const [holder, ...more] = holders;
  if (!holder || more.length > 0 || holder.origin !== 'field' || claim.isMixed || claim.role !== 'exact')
    return undefined;
  const isWhole = ({ terms }: Fact): boolean => terms.includes('total') || terms.includes('limit');
  const isUsed = ({ terms, key }: Fact): boolean =>
    terms.includes('taken') || KEYS.settled.test(spellOut(key));
  const isLeft =
    lexicon.words('numbers', 'leftBefore').closing(claim.before) !== undefined ||
    lexicon.words('numbers', 'leftAfter').opening(claim.after) !== undefined;
  if (
    !isLeft ||
    holder.terms.includes('remaining') ||
    ['taken', 'total', 'limit'].some((term) => claim.terms.has(term))
  )
    return undefined;
  const group = ({ source }: Fact): string => source.path.replace(/[^.]*$/, '');
  const kin = holder.entity.facts.filter(
    (fact) =>
      fact.origin === 'field' &&
      group(fact) === group(holder) &&
      (fact.dimension === holder.dimension || fact.terms.some((term) => holder.terms.includes(term))),
  );
  const [[whole, ...wholes], [used, ...uses]] = [
    kin.filter((fact) => isWhole(fact) && !isUsed(fact)),
    kin.filter(isUsed),
  ];
  if (!whole || !used || wholes.length + uses.length > 0 || (holder !== whole && holder !== used))
    return undefined;
  return whole.value - used.value === holder.value ? undefined : used;
}
