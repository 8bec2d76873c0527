import type { Field } from '../facts/facts.js';
import { termsApart } from '../facts/paths.js';
import { questionOf, type Scene } from '../facts/scene.js';
import { HAN, spellOut } from '../read/normalise.js';
import { hasWord, termsOf } from '../read/terms.js';
import { SLIGHT_TIME_TERMS, KEYS } from '../words/keys.js';
import type { TimeClaim } from './claims.js';
import { holds } from './readings.js';
import { timesOf } from './stamps.js';

/** The field that the words beside a moment name, where the moment is that of another field of the same record. */
export function labelledField(
  claim: TimeClaim,
  holders: readonly Field[],
  rivals: readonly Field[],
  claims: readonly TimeClaim[],
  scene: Scene,
): Field | undefined {
  const { lexicon } = scene.reading;
  const [holder] = holders;
  if (!holder || holders.length > 1 || holder.call.turn !== scene.evidence.turn) return undefined;
  const isChinese = HAN.test(claim.before + claim.after);
  const wordsOf = ({ before, after }: TimeClaim): readonly string[] =>
    termsOf(isChinese ? `${before} ${after.slice(0, 4)}` : before, lexicon);
  const said = wordsOf(claim);
  if (
    lexicon.words('numbers', 'mixing').test(claim.before) ||
    lexicon.words('times', 'until').closing(claim.before) !== undefined
  )
    return undefined;
  const apart = (a: Field, b: Field): string[] =>
    termsApart(a.source.path, b.source.path, lexicon).filter((term) => !SLIGHT_TIME_TERMS.has(term));
  const subject = termsOf(spellOut(holder.call.tool), lexicon);
  return rivals.find((rival) => {
    if (rival === holder || rival.entity !== holder.entity) return false;
    // "Your order" is the subject of any of its dates.
    const own = apart(rival, holder).filter(
      (term) => !lexicon.words('states', 'things').whole(term) && !subject.includes(term),
    );
    const others = apart(holder, rival);
    const names = (terms: readonly string[], words: readonly string[]): boolean =>
      terms.some((term) => hasWord(words, term));
    if (
      others.length === 0 ||
      !names(own, said) ||
      names(others, termsOf(claim.before + claim.after, lexicon))
    )
      return false;
    const tellers = claims.filter(
      (other) =>
        other !== claim && other.kind === claim.kind && holds(timesOf(rival.source.value, lexicon), other),
    );
    // An answer that gives both has swapped them only if its words for the other say so too.
    if (tellers.length > 0)
      return tellers.every((other) => names(others, wordsOf(other)) && !names(own, wordsOf(other)));
    const asked = termsOf(questionOf(scene), lexicon);
    // Keys that share a word, as `parts_until` and `labor_until` do, differ by just the other.
    const isParallel =
      !isChinese &&
      rival.terms.some(
        (term) => holder.terms.includes(term) && !SLIGHT_TIME_TERMS.has(term) && said.includes(term),
      );
    return isParallel || (names(own, asked) && !names(others, asked));
  });
}

/** The new moment, where the answer gives the one that it replaced and never the new one. */
export function replacement(
  claim: TimeClaim,
  holders: readonly Field[],
  rivals: readonly Field[],
  claims: readonly TimeClaim[],
  scene: Scene,
): Field | undefined {
  const { lexicon } = scene.reading;
  const isOld = ({ source }: Field): boolean => KEYS.replaced.test(spellOut(source.path));
  const [rival, ...more] = rivals.filter(
    (field) => !isOld(field) && field.call === holders[0]?.call && field.entity === holders[0].entity,
  );
  if (!rival || more.length > 0 || !holders.every(isOld) || claim.kind === 'weekday') return undefined;
  const isTold = claims.some(
    (other) => other.kind === claim.kind && holds(timesOf(rival.source.value, lexicon), other),
  );
  return isTold || lexicon.words('times', 'former').test(claim.sentence.text) ? undefined : rival;
}
