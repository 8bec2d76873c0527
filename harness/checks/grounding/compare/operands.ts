import { kept } from '../../../language/cache.js';
import { quantitiesIn, type Quantity } from '../../../language/read/quantities.js';
import { wallTime } from '../../../language/read/timestamps.js';
import { dayNumber } from '../../../language/read/moments.js';
import type { Answer } from '../answer/answer.js';
import type { Operands } from '../derive.js';
import type { Amount } from '../evidence/facts.js';
import type { Node } from '../evidence/nodes.js';
import { converted, isComparable, isMoney } from './amounts.js';

/** With no more amounts than this, every one is near. */
const FEW = 14;
const isCount = (value: number): boolean => value > 1 && value <= 400;
const isFactor = ({ unit, step }: Quantity): boolean =>
  unit ? unit.dimension !== 'money' && unit.dimension !== 'percent' : step === 1;
const distinct = (values: number[]): number[] => [...new Set(values)];

/** The numbers that a figure may have been worked out from. `told` are the amounts that the answer copies. */
export function operandsFor(
  quantity: Quantity,
  answer: Answer,
  targets: Amount[],
  told: ReadonlyMap<Quantity, Amount>,
): Operands {
  const {
    known,
    quantities,
    question,
    reading: { lexicon },
  } = answer;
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
      (other.start < quantity.start || told.has(other) || isUnder(other)),
  );
  const earlierOnes = others.filter((other) => other.start < quantity.start && isOfKind(other));
  const lastOfLines = earlierOnes.filter(
    (each, at) => each.sentence.line !== line && earlierOnes[at + 1]?.sentence.line !== each.sentence.line,
  );
  const inUnit = (each: Quantity): number => converted(each.value, each.unit, unit);
  const nearest = others.toSorted(
    (a, b) => Math.abs(a.start - quantity.start) - Math.abs(b.start - quantity.start),
  );
  const later = nearest.filter((other) => other.start > quantity.start && isOfKind(other));

  const fresh = known.amounts.filter((amount) => !known.isReplaced(amount));
  const given = fresh.filter(({ origin, isLoose, node }) =>
    'tool' in origin
      ? !isLoose || (known.isSmall && node.path.startsWith('input'))
      : origin.source !== 'system' || known.isSmall,
  );
  const isUsable = (amount: Amount): boolean =>
    isPercent ||
    (isComparable(quantity, amount) &&
      (unit?.dimension !== 'money' || isMoney(amount) || (given.length <= FEW && 'tool' in amount.origin)));
  const alike = given.filter((amount) => isUsable(amount) && !(amount.members && unit));
  const records = new Set(
    [
      ...(targets.length <= 4 ? targets : []),
      ...nearest.slice(0, 4).flatMap((each) => told.get(each) ?? []),
    ].map(({ record }) => record),
  );
  const near = alike.length <= FEW ? alike : alike.filter(({ record }) => records.has(record)).slice(0, FEW);
  const valueOf = (amount: Amount): number => Math.abs(converted(amount.value, amount.unit, unit));
  const earlier = known.repeated
    .slice(-3)
    .toReversed()
    .flatMap(({ amounts }) => amounts.filter(isUsable));
  const asked = quantitiesIn(question, lexicon);
  const plainAmounts = given.filter(
    (amount) => !isMoney(amount) && (given.length <= 2 * FEW || records.has(amount.record) || amount.members),
  );
  const spans = spansOf(answer);
  const own = targets.length <= 6 ? targets.map(valueOf) : [];
  const isStated = (each: Quantity): boolean =>
    isFactor(each) &&
    (each.sentence.line === line || each.sentence.line === line.parent) &&
    (!told.has(each) || each.unit !== undefined || each.value <= 12);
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
    own: distinct([
      ...own,
      ...columnsOf(
        alike.filter((each) =>
          targets.some(({ field, origin }) => field === each.field && origin === each.origin),
        ),
        given,
        valueOf,
      ).flatMap((column) =>
        column.some((each) => own.includes(each)) ? [column.reduce((a, b) => a + b)] : [],
      ),
    ]).slice(0, 12),
    near: [
      ...later.slice(0, 4).map(inUnit),
      ...near.map(valueOf),
      ...(unit?.dimension === 'duration' ? spans.map((span) => span / unit.size) : []),
    ],
    far: distinct(
      [
        ...fresh
          .filter((amount) => amount.isLoose && unit && amount.unit?.dimension === unit.dimension)
          .slice(0, 6),
        ...earlier.slice(0, 12),
        ...alike,
      ]
        .slice(0, 80)
        .map(valueOf),
    ),
    factors,
    counts: distinct(
      [
        ...factors,
        ...nearest.filter(isFactor).map(({ value }) => value),
        ...plainAmounts.map(({ value }) => value),
        ...spans.flatMap((span) =>
          span % 86_400 === 0 ? [span / 86_400] : known.isSmall && span % 1800 === 0 ? [span / 3600] : [],
        ),
        ...(!known.isSmall || lexicon.words('numbers', 'twice').test(line.text) ? [2] : []),
        ...(/year|annual|month|[年月]/.test(quantity.sentence.text) ? [12] : []),
      ].filter(isCount),
    ).slice(0, 8),
    rates: distinct([
      ...[...others, ...asked, ...given].flatMap(({ unit: own, value }) =>
        own?.dimension === 'percent' ? [value / 100] : [],
      ),
      ...near.concat(plainAmounts).flatMap(({ value }) => (value > 0 && value < 1 ? [value] : [])),
    ]).slice(0, 5),
    columns: columnsOf(alike, given, valueOf),
  };
}

/** The lengths, in seconds, between the moments that the answer gives, and between those of a small result. */
export const spansOf = kept(({ moments, known }: Answer): number[] => {
  const firm = known.times
    .filter(({ isLoose, origin }) => !isLoose || ('source' in origin && origin.source !== 'ui'))
    .slice(0, 400);
  const year = firm.find(({ times }) => times.days[0]?.year)?.times.days[0]?.year ?? 2001;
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
    ...(firm.length <= 12 ? firm.flatMap(({ times }) => times.days) : []),
  ];
  between(
    distinct(days.map((day) => 1440 * dayNumber(day.year ?? year, day.month, day.day))).map((day) => [day]),
  );
  if (firm.length <= 12)
    between(
      firm.flatMap(({ times }) =>
        times.minutes.length === 1
          ? [[times.instant ?? wallTime(times)]]
          : times.minutes.map((minute) => [minute]),
      ),
    );
  return distinct(spans.filter((span) => span > 0));
});

/** Each field over a list: whole, by the values that its members share, and times each member's quantity. */
function columnsOf(amounts: Amount[], all: Amount[], valueOf: (amount: Amount) => number): number[][] {
  const columns = new Map<Node | undefined, Map<string, number[]>>();
  const quantities = new Map(
    all
      .filter(({ field }) => /^(?:qty|quantity|count|units|nights)$/.test(field.words))
      .map(({ node, value }) => [node.parent, value]),
  );
  for (const [at, amount] of amounts.slice(0, 600).entries()) {
    const { node } = amount;
    // The two ends of a range are no column.
    if (amounts[at - 1]?.node === node || amounts[at + 1]?.node === node) continue;
    let member = node;
    while (member.parent && !Array.isArray(member.parent.value)) member = member.parent;
    const list = member.parent ?? node.parent;
    const named = columns.get(list) ?? new Map<string, number[]>();
    columns.set(list, named);
    const add = (name: string, value: number): unknown =>
      named.get(name)?.push(value) ?? named.set(name, [value]);
    const key = member.parent ? node.key : '';
    add(key, valueOf(amount));
    if (amount.value < 0) add(`${key} below zero`, valueOf(amount));
    const quantity = quantities.get(node.parent);
    if (quantity !== undefined) add(`${key} times`, valueOf(amount) * quantity);
    for (const { key: by, value } of member.children)
      if (typeof value === 'string' || typeof value === 'boolean')
        add(`${key} ${by} ${String(value).replace(/^(\d{4}-\d\d-\d\d).*/, '$1')}`, valueOf(amount));
  }
  return [...columns.values()].flatMap((named) => [...named.values()]).filter(({ length }) => length > 1);
}
