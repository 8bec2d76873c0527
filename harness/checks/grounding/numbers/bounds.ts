import { questionOf, smallResult } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, isStated } from '../findings.js';
import { spellOut } from '../read/normalise.js';
import type { Contradiction } from '../types.js';
import { BOUNDS } from '../words/bounds.js';
import { agrees, isComparable } from './agreement.js';
import { numberClaims } from './claims.js';
import { namedSibling } from './swapped.js';
import { clauseAt } from '../read/passages.js';
import { hasWord, termsOf } from '../read/terms.js';

/** Finds "at least" or "within" before a number that no evidence has, where the result's own bound goes unsaid. */
export function checkBounds(scene: Scene): Contradiction[] {
  const { reading, index } = scene;
  const { lexicon } = reading;
  const fields = smallResult(scene);
  if (fields.length === 0) return [];
  const claims = numberClaims(scene);
  return claims.flatMap((claim) => {
    if (claim.role !== 'limit' || claim.isWorkedOut || !isStated(reading, claim.sentence, claim)) return [];
    const bound = BOUNDS.find(({ before, after }) => before.test(claim.before) || after.test(claim.after));
    if (!bound) return [];
    const holders = index.facts.filter((fact) => agrees(fact, claim));
    if (holders.length > 0) {
      const sibling = namedSibling(claim, holders, claims, scene);
      const own = fields.find(({ source }) => source.path === sibling?.source.path);
      const isBound = own && sibling && bound.key.test(spellOut(sibling.key));
      return isBound ? [contradicted('grounding.number', reading, claim, own, copyExactly(own))] : [];
    }
    const [fact, ...more] = index.facts.filter(
      (each) =>
        each.origin === 'field' &&
        bound.key.test(spellOut(each.key)) &&
        isComparable(each, claim) &&
        (claim.dimension
          ? each.dimension === claim.dimension || claim.dimension === 'money'
          : each.terms.some((term) => claim.terms.has(term))),
    );
    const field = fields.find(({ source }) => source.path === fact?.source.path);
    if (!fact || !field || more.length > 0 || claims.some((other) => agrees(fact, other))) return [];
    const topic = termsOf(spellOut(fact.key).replace(bound.key, ''), lexicon).filter((term) =>
      fact.terms.includes(term),
    );
    const said = termsOf(`${clauseAt(claim.sentence, claim.start).text} ${questionOf(scene)}`, lexicon);
    if (topic.length > 0 && !topic.some((term) => hasWord(said, term))) return [];
    // What is still missing to reach a bound is worked out from it.
    const isWorkedOut = [...index.facts, ...claims].some(
      (other) =>
        other !== claim &&
        other !== fact &&
        [Math.abs(fact.value - other.value), fact.value + other.value, fact.value * other.value].some(
          (value) => Math.abs(value - claim.value) < 0.005,
        ),
    );
    return isWorkedOut ? [] : [contradicted('grounding.number', reading, claim, field, copyExactly(field))];
  });
}
