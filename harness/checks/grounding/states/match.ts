import type { Entity, Field } from '../facts/facts.js';
import { joined } from '../facts/facts.js';
import { isWithin, ownersOf } from '../facts/owners.js';
import type { Placed } from '../facts/owners.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { contradicted } from '../findings.js';
import { plain, spellOut } from '../read/normalise.js';
import { clauseAt } from '../read/passages.js';
import { without } from '../read/literals.js';
import { termsOf, hasWord } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import { COMMONPLACE } from '../words/contrasts.js';
import { stateClaims } from './claims.js';
import type { StateClaim } from './claims.js';
import { wrongCount } from './counts.js';
import { featuresOf, featureVerdicts } from './features.js';
import { bearsOut, standingsIn } from './fields.js';
import type { Standing } from './fields.js';
import { replyVerdict } from './replies.js';
import { currentFields, isEnvelope } from './scope.js';
import type { Verdict } from './scope.js';

/** Holds each state that the answer gives (full or open, free or paid, on or off) against the results. */
export function checkStates(scene: Scene): Contradiction[] {
  const { reading } = scene;
  const standings = joined(scene.parts.map((part) => standingsIn(part, reading.lexicon)));
  const claims = stateClaims(scene, new Set(standings.map(({ state }) => state.scale)));
  const features = featuresOf(scene);
  const verdicts = [
    ...claims.flatMap((claim) => judge(claim, claims, standings, scene) ?? []),
    ...featureVerdicts(features, scene),
    ...replyVerdict(features, standings, scene),
  ];

  // An answer that also gives a field's true state means something else by the other.
  const settled = new Set(
    verdicts.flatMap(({ fields, isRight }) => (isRight && fields.length < 3 ? fields : [])),
  );
  const counts = claims.flatMap((claim) => wrongCount(claim, scene) ?? []);
  const states = verdicts.flatMap(({ claim, fields, isRight, isAsserted }) => {
    const [field] = fields;
    if (isRight || !isAsserted || !field || fields.some((each) => settled.has(each))) return [];
    for (const each of fields) settled.add(each);
    const fix = `Have \`${field.call.tool}\` say in words what \`${field.key}\` means for the user, and have the prompt tell the agent to pass that on.`;
    return [contradicted('grounding.state', reading, clauseOf(claim), field, fix)];
  });
  return [...counts, ...states];
}

function clauseOf({ sentence, start, end }: Placed): { start: number; end: number } {
  const clause = clauseAt(sentence, start);
  return {
    start: clause.start,
    end: Math.max(end, clause.start + clause.text.replace(/[ ,.!;。、|-]+$/, '').length),
  };
}

function judge(
  claim: StateClaim,
  claims: readonly StateClaim[],
  standings: readonly (Standing & { field: Field })[],
  scene: Scene,
): Verdict | undefined {
  const { lexicon } = scene.reading;
  const kin = claims.filter(
    ({ sentence, state }) => sentence === claim.sentence && state.scale === claim.state.scale,
  );
  const owners = ownersOf(claim, kin, scene);
  const said = new Set(termsOf(claim.words, lexicon));
  const onScale = standings.filter(
    ({ state, field }) => state.scale === claim.state.scale && !isEnvelope(field, lexicon),
  );
  const current = new Set(
    currentFields(
      onScale.map(({ field }) => field),
      owners,
      scene,
    ),
  );
  const inScope = onScale.filter(({ field }) => current.has(field));
  const exception = exceptionTo(claim, inScope, owners, scene);
  if (exception) return { claim, fields: [exception], isRight: false, isAsserted: claim.isAsserted };
  const topical = inScope.filter(
    ({ topic }) => topic.length > 0 && topic.every((term) => hasWord([...said], term)),
  );
  const meant =
    topical.length > 0
      ? topical
      : inScope.filter(({ topic, field }) => topic.every((term) => isOwnTopic(term, field, scene)));
  const verdicts = meant.map((standing) => bearsOut(standing, claim.state, lexicon));
  if (meant.length === 0 || verdicts.includes(undefined)) return undefined;

  // "A and B are available" is wrong if either isn't.
  const named = owners.filter(({ names }) =>
    names.some((name) => clauseAt(claim.sentence, claim.start).text.includes(name)),
  );
  const isWrong = (within: (entity: Entity) => boolean): boolean => {
    const own = verdicts.filter((_, at) => meant[at] && within(meant[at].field.entity));
    return own.length > 0 && !own.includes(claim.holds);
  };
  const culprit = named.find(
    (owner) =>
      isWrong((entity) => isWithin(entity, owner)) &&
      !named.some((other) => other !== owner && other.names.some((name) => owner.names.includes(name))),
  );
  const fields = meant
    .map(({ field }) => field)
    .filter(({ entity }) => !culprit || isWithin(entity, culprit));
  const isOnlyOne = onScale.length === 1 && !COMMONPLACE.includes(claim.state.scale);
  const isRight = !culprit && verdicts.includes(claim.holds);
  return {
    claim,
    fields,
    isRight,
    isAsserted:
      claim.isAsserted &&
      claim.counts.length === 0 &&
      (isRight || topical.length > 0 || isOnlyOne || !namesAnotherThing(claim, fields, scene)),
  };
}

/** The field that belies "they all passed", in an answer that makes no exception. */
function exceptionTo(
  claim: StateClaim,
  standings: readonly (Standing & { field: Field })[],
  owners: readonly Entity[],
  { reading: { lexicon, text } }: Scene,
): Field | undefined {
  const words = text.slice(claim.end - claim.lead.length - (claim.end - claim.start), claim.end);
  if (!claim.holds || owners.length > 0 || !lexicon.words('completion', 'every').test(words))
    return undefined;
  if (claim.counts.some(({ value }) => value !== standings.length)) return undefined;
  const odd = standings.filter(
    (standing) =>
      typeof standing.field.source.value !== 'number' && bearsOut(standing, claim.state, lexicon) === false,
  );
  const isExcepted =
    lexicon.words('numbers', 'another').test(text) ||
    lexicon.words('grammar', 'negation').test(text) ||
    odd.some(({ state, holds }) => holds && (state.said.test(text) || state.values.test(text)));
  return isExcepted || odd.length === standings.length ? undefined : odd[0]?.field;
}

/** `orderStatus` from `get_order` is the state of the thing itself. */
function isOwnTopic(term: string, { call }: Field, scene: Scene): boolean {
  const asked = `${spellOut(call.tool)} ${call.turn === scene.evidence.turn ? questionOf(scene) : ''}`;
  return termsOf(asked, scene.reading.lexicon).includes(term) || ['delivery', 'payment'].includes(term);
}

/** "Parking is free" says nothing of the ticket: the subject must be a word of the call or of the user's question. */
function namesAnotherThing(
  claim: StateClaim,
  fields: readonly Field[],
  { reading, evidence }: Scene,
): boolean {
  const { lexicon } = reading;
  const asked = plain(evidence.texts.findLast(({ source }) => source === 'user')?.text ?? '');
  const own = fields
    .slice(0, 4)
    .flatMap(({ call, entity, source }) => [
      spellOut(`${call.tool} ${source.path}`),
      ...entity.strings.filter((text) => text.length < 40),
      ...(entity.parent?.strings ?? []),
    ]);
  // One of many prices is not what a question about something else is answered by.
  const isOneOfMany = claim.state.scale === 'cost' && fields.some(({ entity }) => entity.parent);
  const known = isOneOfMany
    ? fields.flatMap(({ entity, source }) => [spellOut(source.path), ...entity.strings]).join(' ')
    : `${asked} ${own.join(' ')}`;
  const terms = new Set(termsOf(known, lexicon));
  const subject = without(claim.lead, lexicon.words('states', 'asides'));
  // `mfa.enabled` is named by its parent.
  const parent = termsOf(spellOut(fields[0]?.source.path.split('.').slice(1, -1).at(-1) ?? ''), lexicon);
  if (
    claim.state.scale === 'power' &&
    parent.length > 0 &&
    parent.every((term) => termsOf(subject, lexicon).includes(term))
  )
    return false;
  return termsOf(subject, lexicon).some(
    (term) => !terms.has(term) && !known.includes(term) && !lexicon.words('states', 'things').whole(term),
  );
}
