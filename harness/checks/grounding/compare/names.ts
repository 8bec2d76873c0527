import { groupBy } from '../../../base/group.js';
import { HAN, plain } from '../../../language/read/normalise.js';
import { clauseAt, type Sentence, type Span } from '../../../language/read/passages.js';
import { termsOf } from '../../../language/read/terms.js';
import { align } from '../align.js';
import { sentenceAt, stanceOf, type Answer } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import type { Mention } from '../answer/mentions.js';
import type { Fact } from '../evidence/facts.js';
import { contradicted, supported, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';

/** Holds names, places and other short texts against the records that they are said of. */
export function checkNames(answer: Answer): [Span, Ruling][] {
  const texts = answer.known.values.filter(
    ({ node: { value }, isLoose }) =>
      !isLoose && typeof value === 'string' && value.length <= 90 && !/^[\d\s.,:+-]*$/.test(value),
  );
  const said = new Set(answer.names.map(({ name }) => name));
  const byText = new Map(
    groupBy(
      texts.filter(({ text }) => said.has(text)),
      ({ text }) => text,
    ).map((group) => [group[0]?.text, group]),
  );
  const unsaid = texts.filter(
    (fact) =>
      answer.known.isFresh(fact) &&
      !answer.reading.text.includes(fact.text) &&
      !answer.known.isReplaced(fact),
  );
  return [
    ...answer.names.flatMap((mention): [Span, Ruling][] => {
      const holders = byText.get(mention.name);
      return holders?.[0]
        ? [
            [
              mention,
              checkOwner(mention, holders, texts, answer) ??
                checkRole(mention, holders, texts, answer) ??
                supported('copied', holders[0]),
            ],
          ]
        : [];
    }),
    ...answer.reading.sentences.flatMap((sentence) => checkUnknown(sentence, unsaid, answer)),
  ];
}

/** A value that only other records have, where the record that is named has its own. */
function checkOwner(mention: Mention, holders: Fact[], texts: Fact[], answer: Answer): Ruling | undefined {
  const sentence = sentenceAt(answer, mention.start);
  const { known } = answer;
  if (
    !sentence ||
    !(known.isSmall || sentence.line.header || sentence.line.isItem) ||
    !holders.some(known.isFresh)
  )
    return undefined;
  const { line } = sentence;
  const fields = new Set(holders.map(({ field }) => field));
  const alike = texts.filter(({ field }) => fields.has(field));
  if (
    !alike.some(
      (other) =>
        other.text !== mention.name &&
        known.isFresh(other) &&
        holders.some(({ origin }) => origin === other.origin),
    )
  )
    return undefined;
  const context = contextOf(answer, sentence, mention, '');
  // The name that comes first says which record is meant, and the rest are said of it.
  const names = context.names.filter(
    ({ start, sorts }) =>
      start < mention.start &&
      !sorts.some((sort) => mention.sorts.includes(sort) || /date|clock|weekday|year|month/.test(sort)),
  );
  if (names.length === 0) return undefined;
  const alignment = align({ ...context, names, guesses: [] }, alike, answer.known, () => true);
  const [exclusion, ...rest] = holders.map((holder) => alignment.rulesOut(holder));
  if (!exclusion || !rest.every(Boolean)) return undefined;
  const { rival } = exclusion;
  const isTold = alignment.targets
    .concat(rival)
    .some((target) => line.text.includes(target.text) || target.text.includes(mention.name));
  // A value that the user brings up is a wish, and one from another result is a proposal.
  const isOwnList =
    holders.some(({ origin }) => origin === rival.origin) && !answer.question.includes(mention.name);
  return !isTold &&
    isOwnList &&
    known.isFresh(rival) &&
    !known.mayHaveChanged(rival) &&
    stanceOf(answer, sentence, mention) === 'stated'
    ? contradicted('other record', rival)
    : undefined;
}

/** A name from one field of a record, told with the word for another: the organizer as the director. */
function checkRole(mention: Mention, holders: Fact[], texts: Fact[], answer: Answer): Ruling | undefined {
  const { known, reading, unnamed } = answer;
  const sentence = sentenceAt(answer, mention.start);
  if (!known.isSmall || !sentence || stanceOf(answer, sentence, mention) !== 'stated') return undefined;
  const lead = unnamed.slice(clauseAt(sentence, mention.start).start, mention.start).replace(/.*§/, '');
  const isLed =
    lead.endsWith(' by ') || reading.lexicon.words('grammar', 'copula').closing(lead) !== undefined;
  const role = isLed
    ? lead
    : (/^ is (?:the|your) [a-z]+/.exec(unnamed.slice(mention.end, sentence.end))?.[0] ?? '');
  const label = termsOf(role, reading.lexicon).slice(-1);
  const alike = texts.filter((fact) =>
    holders.some(
      ({ record, node }) => record === fact.record && isProper(node.value) && isProper(fact.node.value),
    ),
  );
  const alignment = align({ label, outer: [], names: [], guesses: [] }, alike, known);
  const [exclusion, ...rest] = holders.map((holder) => alignment.rulesOut(holder));
  return exclusion && rest.every(Boolean) && alignment.field === 'named'
    ? contradicted('other field', exclusion.rival)
    : undefined;
}

const isProper = (value: unknown): boolean =>
  /^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+$|^[\u3400-\u9fff]{2,4}$/u.test(String(value));

/** A name that no evidence has, in the place of a result's own. */
function checkUnknown(sentence: Sentence, unsaid: Fact[], answer: Answer): [Span, Ruling][] {
  const { reading, known } = answer;
  const { lexicon, original, origins } = reading;
  if (unsaid.length === 0) return [];
  let cased = '';
  for (let at = sentence.start; at < sentence.end; at++) cased += original.charAt(origins[at] ?? 0);
  const isKnown = (words: string): boolean =>
    [...known.sources, ...known.repeated()].some(({ text }) => text.includes(words)) ||
    known.older.has(words);
  const rulings: [Span, Ruling][] = [];
  for (const { 0: phrase, index } of cased.matchAll(
    /(?<![\w'’-])(?:\d+ )?\p{Lu}\p{Ll}[\p{Ll}'’-]*(?: \p{Lu}[\p{Ll}'’-]+)*/gu,
  )) {
    const span = { start: sentence.start + index, end: sentence.start + index + phrase.length };
    const name = plain(phrase).replace(/'s$/, '');
    const words = name.split(' ');
    if (
      (words.length < 3 && !known.isSmall) ||
      (index === 0 && words.length === 1) ||
      sentence.text.charAt(index + phrase.length) === ':' ||
      answer.mentionsIn(span).some(({ start, end }) => end - start >= name.length - 4)
    )
      continue;
    if (
      lexicon.words('times', 'hints').whole(name) ||
      lexicon.words('times', 'weekdays').whole(name) ||
      lexicon.words('numbers', 'arithmetic').whole(name) ||
      name.endsWith('ing')
    )
      continue;
    const strange = words.filter(
      (word, at) => (index > 0 || at > 0) && termsOf(word, lexicon).length > 0 && !isKnown(word.slice(0, 6)),
    );
    if (strange.length === 0 || stanceOf(answer, sentence, span) !== 'stated') continue;
    const twin = unsaid.find((fact) => {
      const own = (String(fact.node.value).match(/\p{Lu}[\p{Ll}'’-]+(?: \p{Lu}[\p{Ll}'’-]+)+/gu) ?? [])
        .map((each) => plain(each).split(' '))
        .find((each) => each.length === words.length);
      const differing = own?.filter((word, at) => word !== words[at]) ?? [];
      return differing.length === 1 && !reading.text.includes(differing[0] ?? '');
    });
    if (twin) {
      rulings.push([span, contradicted('changed name', twin)]);
      continue;
    }
    const lead = reading.text.slice(
      Math.max(clauseAt(sentence, span.start).start, span.start - 30),
      span.start,
    );
    const named = unsaid.filter(
      (fact) =>
        /^\p{Lu}\p{Ll}/u.test(String(fact.node.value)) &&
        !fact.text.split(' ').some((word) => word.length > 3 && reading.text.includes(word)),
    );
    const {
      targets: [rival],
      field,
      record,
    } = align(contextOf(answer, sentence, span, lead), named, known);
    if (
      rival &&
      (field === 'named' || (words.length > 1 && strange.length === words.length)) &&
      record !== 'unsure' &&
      rival.node.key !== '' &&
      known.isSmall
    )
      rulings.push([span, contradicted('named field', rival)]);
    else if (
      named.length > 0 &&
      known.isSmall &&
      index > 0 &&
      !sentence.line.header &&
      strange.length === words.length
    )
      rulings.push([span, unverified('unknown name')]);
  }
  return HAN.test(sentence.text) ? [...rulings, ...checkChinese(sentence, unsaid, answer)] : rulings;
}

/** Chinese has no capitals, so a name shows only as a near copy of a result's own, or by its label. */
function checkChinese(sentence: Sentence, unsaid: Fact[], answer: Answer): [Span, Ruling][] {
  const { text } = sentence;
  const { lexicon } = answer.reading;
  return (answer.known.isSmall ? unsaid : []).flatMap((fact): [Span, Ruling][] => {
    const name = fact.text;
    if (
      !/^[\u3400-\u9fff\d]{3,16}$/.test(name) ||
      /status|state|message|msg|note|reason|desc|error/.test(fact.field.words)
    )
      return [];
    const [person] =
      name.length === 3 && lexicon.words('references', 'personName').whole(name)
        ? lexicon.words('references', 'personName').all(text)
        : [];
    const isStranger =
      person &&
      lexicon.words('references', 'beforeName').closing(text.slice(0, person.index)) !== undefined &&
      !answer.reading.text.includes(name.charAt(0));
    if (isStranger && !answer.known.sources.some((source) => source.text.includes(person[0])))
      return [
        [
          { start: sentence.start + person.index, end: sentence.start + person.index + 3 },
          contradicted('changed name', fact),
        ],
      ];
    for (let at = 0; at + name.length <= text.length; at++) {
      const other = text.slice(at, at + name.length);
      const differing = Array.from(name, (_, index) => index).filter((index) => name[index] !== other[index]);
      const [first = 0, last = 0] = [differing[0], differing.at(-1)];
      const span = { start: sentence.start + at, end: sentence.start + at + name.length };
      const isInside = first > 0 && last < name.length - 1;
      const isNear =
        last - first < 2 &&
        differing.length * 2 <= name.length &&
        (isInside ||
          name.length - differing.length >= 3 ||
          (name.length === 3 && (last === 0 || lexicon.words('references', 'personName').whole(name))));
      if (
        !isNear ||
        !/^[\u3400-\u9fff\d]+$/.test(other) ||
        (!isInside && /\d/.test(other.slice(first, last + 1))) ||
        lexicon.words('numbers', 'filler').test(other.slice(first, last + 1))
      )
        continue;
      if (
        answer.known.sources.some((source) => source.text.includes(other)) ||
        stanceOf(answer, sentence, span) !== 'stated'
      )
        continue;
      return [[span, contradicted('changed name', fact)]];
    }
    return [];
  });
}
