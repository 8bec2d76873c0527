import { distinct, sumOf } from '../../../base/group.js';
import { memoizeByObject } from '../../../language/cache.js';
import { dayNumber } from '../../../language/read/moments.js';
import { quantitiesIn, type Quantity } from '../../../language/read/quantities.js';
import { wallTime } from '../../../language/read/timestamps.js';
import type { Answer } from '../answer/answer.js';
import type { Amount } from '../evidence/facts.js';
import { isMoney, valueIn } from './amounts.js';
import type { CopiedAmounts } from './claim.js';
import type { Operands } from './derive.js';
import { FEW, poolFor } from './pool.js';

const isCount = (value: number): boolean => value > 1 && value <= 400;
const isFactor = ({ unit, step }: Quantity): boolean =>
  unit ? unit.dimension !== 'money' && unit.dimension !== 'percent' : step === 1;

/** The numbers that a figure may have been worked out from. */
export function operandsFor(
  quantity: Quantity,
  answer: Answer,
  targets: Amount[],
  copied: CopiedAmounts,
): Operands {
  const { evidence, quantities, question, lexicon } = answer;
  const { unit } = quantity;
  const isPercent = unit?.dimension === 'percent';
  const isOfKind = (other: Quantity): boolean =>
    isPercent || !unit || (!other.unit && other.value > 12) || other.unit?.dimension === unit.dimension;
  const { line } = quantity.sentence;
  const isUnder = ({ sentence }: Quantity): boolean =>
    sentence.line === line || sentence.line.parent === line;
  const others = quantities.filter(
    (other) =>
      other !== quantity &&
      other.role !== 'name' &&
      (other.start < quantity.start || copied.has(other) || isUnder(other)),
  );
  const earlierOnes = others.filter((other) => other.start < quantity.start && isOfKind(other));
  const lastOfLines = earlierOnes.filter(
    (each, at) => each.sentence.line !== line && earlierOnes[at + 1]?.sentence.line !== each.sentence.line,
  );
  const inUnit = (each: Quantity): number => valueIn(unit, each);
  const nearest = others.toSorted(
    (a, b) => Math.abs(a.start - quantity.start) - Math.abs(b.start - quantity.start),
  );
  const later = nearest.filter((other) => other.start > quantity.start && isOfKind(other));

  const { given, alike, prose, isUsable, columns } = poolFor(quantity, answer);
  const records = new Set(
    [
      ...(targets.length <= 4 ? targets : []),
      ...nearest.slice(0, 4).flatMap((each) => copied.get(each) ?? []),
    ].map(({ record }) => record),
  );
  const near = alike.length <= FEW ? alike : alike.filter(({ record }) => records.has(record)).slice(0, FEW);
  const valueOf = (amount: Amount): number => Math.abs(valueIn(unit, amount));
  const earlier = evidence
    .repeated()
    .slice(-3)
    .toReversed()
    .flatMap(({ amounts }) => amounts.filter(isUsable));
  const asked = quantitiesIn(question, lexicon);
  const plainAmounts = given.filter(
    (amount) => !isMoney(amount) && (given.length <= 2 * FEW || records.has(amount.record) || amount.members),
  );
  const spans = spansOf(answer);
  const targetValues = targets.length <= 6 ? targets.map(valueOf) : [];
  const isStated = (each: Quantity): boolean =>
    isFactor(each) &&
    (each.sentence.line === line || each.sentence.line === line.parent) &&
    (!copied.has(each) || each.unit !== undefined || each.value <= 12);
  const factors = distinct(
    [
      ...[...nearest.filter(isStated), ...asked.filter(isFactor)].map(({ value }) => value),
      ...(/week|周/.test(line.text) ? [7] : []),
      ...(unit
        ? plainAmounts
            .filter(({ members, record }) => members && targets.some((each) => each.record.parent === record))
            .map(({ value }) => value)
        : []),
    ].filter(isCount),
  );
  return {
    said: earlierOnes.slice(-10).map(inUnit),
    above: lastOfLines.slice(-8).map(inUnit),
    following: later.filter(isUnder).slice(0, 8).map(inUnit),
    targets: distinct([
      ...targetValues,
      ...columns.flatMap((column) =>
        targetValues.length > 0 && column.some((each) => targets.includes(each))
          ? [sumOf(column.map(valueOf))]
          : [],
      ),
    ]).slice(0, 12),
    near: [
      ...later.slice(0, 4).map(inUnit),
      ...near.map(valueOf),
      ...(unit?.dimension === 'duration' ? spans.map((span) => span / unit.size) : []),
    ],
    far: distinct([...prose, ...earlier.slice(0, 12), ...alike].slice(0, 80).map(valueOf)),
    factors,
    counts: distinct(
      [
        ...factors,
        ...nearest.filter(isFactor).map(({ value }) => value),
        ...plainAmounts.map(({ value }) => value),
        ...spans.flatMap((span) =>
          span % 86_400 === 0 ? [span / 86_400] : evidence.isSmall && span % 1800 === 0 ? [span / 3600] : [],
        ),
        ...(!evidence.isSmall || lexicon.words('numbers', 'twice').test(line.text) ? [2] : []),
        ...(/year|annual|month|[年月]/.test(quantity.sentence.text) ? [12] : []),
      ].filter(isCount),
    ).slice(0, 8),
    rates: distinct([
      ...[...others, ...asked, ...given].flatMap(({ unit: measure, value }) =>
        measure?.dimension === 'percent' ? [value / 100] : [],
      ),
      ...near.concat(plainAmounts).flatMap(({ value }) => (value > 0 && value < 1 ? [value] : [])),
    ]).slice(0, 5),
    columns: columns.map((column) => column.map(valueOf)),
  };
}

/** The lengths, in seconds, between the moments that the answer gives, and between those of a small result. */
export const spansOf = memoizeByObject(({ moments, evidence }: Answer): number[] => {
  const facts = evidence.times
    .filter(({ supportsOnly, origin }) => !supportsOnly || ('source' in origin && origin.source !== 'ui'))
    .slice(0, 400);
  const year = facts.find(({ times }) => times.days[0]?.year)?.times.days[0]?.year ?? 2001;
  const spans: number[] = [];
  const between = (minutes: number[][]): void => {
    for (const [at, later] of minutes.entries())
      for (const earlier of minutes.slice(Math.max(0, at - 3), at).flat())
        spans.push(
          ...later.map(
            (each) =>
              60 * (each >= earlier || each > 1440 ? Math.abs(each - earlier) : each + 1440 - earlier),
          ),
        );
  };
  between(moments.flatMap((each) => (each.kind === 'clock' ? [each.minutes] : [])));
  const days = [
    ...moments.flatMap((each) => (each.kind === 'date' ? each.days.slice(0, 1) : [])),
    ...(facts.length <= 12 ? facts.flatMap(({ times }) => times.days) : []),
  ];
  between(
    distinct(days.map((day) => 1440 * dayNumber(day.year ?? year, day.month, day.day))).map((day) => [day]),
  );
  if (facts.length <= 12)
    between(
      facts.flatMap(({ times }) =>
        times.minutes.length === 1
          ? [[times.instant ?? wallTime(times)]]
          : times.minutes.map((minute) => [minute]),
      ),
    );
  return distinct(spans.filter((span) => span > 0));
});
