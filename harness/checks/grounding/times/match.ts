import type { Entity, Field } from '../facts/facts.js';
import { displacedField, isWithin, ownersOf } from '../facts/owners.js';
import type { Scene } from '../facts/scene.js';
import { contradicted, copyExactly, misplaced } from '../findings.js';
import type { Contradiction } from '../types.js';
import { timeClaims } from './claims.js';
import type { TimeClaim } from './claims.js';
import { convertedFrom, holds, timesAt, zonesOf } from './readings.js';
import { isDayNearby, isReckoned } from './reckoning.js';
import { fieldInRole, swappedField } from './roles.js';
import { isSpeltOtherwise } from './spellings.js';
import { earlierTimes, stampsOf, timesOf } from './stamps.js';
import type { Stamp } from './stamps.js';
import { wrongWeekday } from './weekdays.js';
import { offsetOf } from './zones.js';
import { labelledField, replacement } from './labels.js';
import { clauseAt } from '../read/passages.js';

const CHECK = 'grounding.time';
const MOST_CONVERTED = 12;

/** Holds each date, time and weekday in the answer against those in the evidence. */
export function checkTimes(scene: Scene): Contradiction[] {
  const claims = timeClaims(scene);
  const findings = new Map<string, Contradiction>();
  for (const claim of claims) {
    const finding = claim.date
      ? wrongWeekday(claim, scene)
      : claim.isAsserted
        ? judge(claim, claims, scene)
        : undefined;
    if (finding && !findings.has(finding.quote.text)) findings.set(finding.quote.text, finding);
  }
  return [...findings.values()];
}

function fieldsOf(stamps: readonly Stamp[]): Field[] {
  const fields: Field[] = [];
  for (const { origin, field } of stamps) if (origin === 'result' && field) fields.push(field);
  return fields;
}

function judge(claim: TimeClaim, claims: readonly TimeClaim[], scene: Scene): Contradiction | undefined {
  const { reading } = scene;
  const stamps = stampsOf(scene).filter((stamp) =>
    claim.kind === 'clock' ? stamp.minutes.length > 0 : stamp.days.length + stamp.weekdays.length > 0,
  );
  const rivals = fieldsOf(
    stamps.filter(
      ({ days, weekdays }) =>
        claim.kind === 'clock' ||
        days.some(({ year }) => year || claim.kind === 'date') ||
        (claim.kind === 'weekday' && weekdays.length > 0),
    ),
  );
  if (rivals.length === 0) return undefined;
  const kin = claims.filter((other) => other.kind === claim.kind && other.sentence === claim.sentence);
  // Where every field has the moment, it can be no other field's or record's.
  if (claim.kind !== 'clock' && stamps.every((stamp) => stamp.origin !== 'result' || holds(stamp, claim)))
    return undefined;
  const owners = ownersOf(claim, kin, scene);
  const isTold = (field: Field, within: readonly TimeClaim[]): boolean =>
    within.some(
      (other) =>
        other !== claim &&
        other.kind === claim.kind &&
        holds(timesOf(field.source.value, reading.lexicon), other),
    );

  const holders = stamps.filter((stamp) => holds(stamp, claim));
  const fields = fieldsOf(holders);
  if (fields.length > 0) {
    const zoned = inWrongZone(claim, holders, scene);
    if (zoned && convertedFrom(claim, stamps, scene).length === 0)
      return contradicted(
        CHECK,
        reading,
        claim,
        zoned,
        `Have \`${zoned.call.tool}\` return the time in the user's zone.`,
        ', which is another time in the zone that the answer names',
      );
    if (holders.some(({ origin }) => origin === 'user')) return undefined;
    const labelled =
      labelledField(claim, fields, rivals, claims, scene) ??
      replacement(claim, fields, rivals, claims, scene);
    if (claim.kind === 'weekday' && !labelled) return undefined;
    // A search for one day needn't repeat the day in each thing that it finds.
    if (
      holders.some(
        ({ origin, field }) =>
          origin === 'input' && owners.some(({ fields: own }) => own[0]?.call === field?.call),
      )
    )
      return undefined;
    const displaced = displacedField(claim, fields, owners, scene);
    const swapped = displaced
      ? undefined
      : (swappedField(claim, fields, rivals, reading.lexicon) ?? labelled);
    const rival = displaced ?? swapped;
    if (
      !rival ||
      !rivals.includes(rival) ||
      isExplained(
        claim,
        stamps.filter(({ field }) => field === rival),
        scene,
      )
    )
      return undefined;
    // Two values that have changed places are both told, each of the wrong record.
    const ofSameRecord = (other: TimeClaim): boolean => {
      const others = ownersOf(other, kin, scene);
      return (
        others.length === 0 ||
        others.some((owner) => owners.includes(owner)) ||
        clauseAt(claim.sentence, other.start) === clauseAt(claim.sentence, claim.start)
      );
    };
    if (displaced)
      return isTold(rival, kin.filter(ofSameRecord))
        ? undefined
        : misplaced(CHECK, reading, claim, rival, fields[0]);
    const fix = `The agent took \`${fields[0]?.key}\` for \`${rival.key}\`: say what each means in the description of \`${rival.call.tool}\`.`;
    return contradicted(CHECK, reading, claim, rival, fix, `; that value is ${fields[0]?.source.path}`);
  }
  if (holders.length > 0) {
    const granted = grantedInstead(holders, rivals);
    return granted &&
      !isTold(granted, claims) &&
      !isExplained(
        claim,
        stamps.filter(({ field }) => field === granted),
        scene,
      )
      ? contradicted(
          CHECK,
          reading,
          claim,
          granted,
          copyExactly(granted),
          '; the answer gives what was asked for',
        )
      : undefined;
  }

  const converted = fieldsOf(convertedFrom(claim, stamps, scene));
  const displaced = claim.kind === 'clock' ? displacedField(claim, converted, owners, scene) : undefined;
  if (displaced && kin.length === 1) return misplaced(CHECK, reading, claim, displaced, converted[0]);
  if (
    isSpeltOtherwise(claim, scene) ||
    isExplained(claim, stamps, scene) ||
    isDayNearby(claim, kin, stamps, scene)
  )
    return undefined;
  const others = claims
    .filter((other) => other !== claim && other.kind === claim.kind)
    .slice(0, MOST_CONVERTED);
  const toldElsewhere = new Set(fieldsOf(others.flatMap((other) => convertedFrom(other, stamps, scene))));
  const rival = likeliest(
    claim,
    rivals,
    owners,
    (field) => toldElsewhere.has(field) || isTold(field, claims),
    scene,
  );
  if (!rival) return undefined;
  const isNews = rival.call.turn === scene.evidence.turn;
  if (!isNews && earlierTimes(scene).some((times) => holds(times, claim))) return undefined;
  return contradicted(CHECK, reading, claim, rival, copyExactly(rival));
}

function isExplained(claim: TimeClaim, stamps: readonly Stamp[], scene: Scene): boolean {
  return isReckoned(claim, stamps, scene) || convertedFrom(claim, stamps, scene).length > 0;
}

/** A timestamp's own digits, told as the time of a zone that it isn't in. */
function inWrongZone(claim: TimeClaim, holders: readonly Stamp[], scene: Scene): Field | undefined {
  if (holders.some(({ origin, instant }) => origin === 'result' && instant === undefined)) return undefined;
  const zones = zonesOf(claim, scene);
  const isRight = ({ instant }: Stamp): boolean =>
    instant !== undefined && zones.some((zone) => holds(timesAt(instant + offsetOf(zone, instant)), claim));
  return zones.length === 0 || holders.some(isRight) ? undefined : fieldsOf(holders)[0];
}

/** The result's field for an argument that it didn't honour. */
function grantedInstead(holders: readonly Stamp[], rivals: readonly Field[]): Field | undefined {
  const asked = holders.findLast(({ origin }) => origin === 'input')?.field;
  const answered = rivals.filter(({ call }) => call === asked?.call && call.outcome === 'succeeded');
  const isWrite = asked?.call.readOnly === false;
  return answered.find(
    ({ key, entity }) => !entity.parent && (key === asked?.key || (isWrite && answered.length === 1)),
  );
}

/** The field that the answer should have given. If it has given them all, this one is its own addition. */
function likeliest(
  claim: TimeClaim,
  rivals: readonly Field[],
  owners: readonly Entity[],
  isTold: (field: Field) => boolean,
  { reading }: Scene,
): Field | undefined {
  const owned = rivals.filter(({ entity }) => owners.some((owner) => isWithin(entity, owner)));
  const near = owned.length > 0 ? owned : rivals.filter(({ call }) => call.turn === rivals.at(-1)?.call.turn);
  const fresh = near.filter((field) => !isTold(field));
  const isSeveral = (field: Field): boolean => {
    const { days, minutes } = timesOf(field.source.value, reading.lexicon);
    return (claim.kind === 'clock' ? minutes : days).length > 1;
  };
  return fieldInRole(claim, fresh, reading.lexicon) ?? fresh[0] ?? near.find(isSeveral);
}
