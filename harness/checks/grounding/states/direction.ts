import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly } from '../findings.js';
import { agrees, isClose } from '../numbers/agreement.js';
import { numberClaims, type NumberClaim } from '../numbers/claims.js';
import { spellOut } from '../read/normalise.js';
import type { Contradiction } from '../types.js';
import { KEYS } from '../words/keys.js';
import { type Fact } from '../facts/facts.js';

/** Finds a fall that is told as a rise, or a loss as a gain, and the other way round. */
export function checkDirections(scene: Scene): Contradiction[] {
  const { reading, index } = scene;
  const { lexicon } = reading;
  return numberClaims(scene).flatMap((claim) => {
    const lead = claim.before.slice(-24);
    const [up, down] = (['rise', 'fall'] as const).map((list) =>
      lexicon.words('numbers', list).closing(lead),
    );
    const words = up ?? down;
    if (words === undefined || !claim.isAsserted || claim.value === 0) return [];
    const holders = index.facts.filter((fact) => agrees(fact, claim));
    if (holders.length === 0) return againstPrevious(claim, up !== undefined, words, scene);
    const isOpposite = holders.every(
      ({ origin, key, value, source }) =>
        origin === 'field' &&
        typeof source.value === 'number' &&
        KEYS.signed.test(spellOut(key)) &&
        value > 0 === (up === undefined),
    );
    const field = index.fields.find(
      ({ source }) => source.path === holders[0]?.source.path && source.eventId === holders[0].source.eventId,
    );
    // An unsigned size may stand beside its direction.
    const hasDirection = field?.entity.fields.some(({ key }) => KEYS.direction.test(key));
    const span = { start: claim.start - words.length, end: claim.end };
    return field && isOpposite && !hasDirection
      ? [
          contradicted(
            'grounding.state',
            reading,
            span,
            field,
            copyExactly(field),
            ', which is the other way',
          ),
        ]
      : [];
  });
}

/** The same for a change that was worked out from a field and its previous value. */
function againstPrevious(
  claim: NumberClaim,
  isUp: boolean,
  words: string,
  { reading, index }: Scene,
): Contradiction[] {
  const isFormer = ({ key }: Fact): boolean => KEYS.earlier.test(spellOut(key));
  const pairs = index.facts
    .filter(isFormer)
    .flatMap((former) =>
      former.entity.facts
        .filter(
          (fact) =>
            fact.origin === 'field' &&
            !isFormer(fact) &&
            isClose(
              claim,
              (fact.value - former.value) *
                (claim.dimension === 'percent' && fact.dimension !== 'percent' ? 100 / former.value : 1),
            ),
        )
        .map((fact) => ({ former, fact })),
    );
  // A rank goes up as its number goes down.
  const isOpposite = pairs.every(
    ({ former, fact }) => fact.value > former.value !== isUp && !KEYS.rank.test(fact.key + former.key),
  );
  const field = index.fields.find(({ source }) => source.path === pairs[0]?.former.source.path);
  const span = { start: claim.start - words.length, end: claim.end };
  return field && isOpposite
    ? [
        contradicted(
          'grounding.state',
          reading,
          span,
          field,
          copyExactly(field),
          ', so it went the other way',
        ),
      ]
    : [];
}
