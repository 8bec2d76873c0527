import { groupBy } from '../../../base/group.js';
import { HAN, plain } from '../../../language/read/normalise.js';
import { clauseAt, spanOf, type Sentence } from '../../../language/read/passages.js';
import { termsOf } from '../../../language/read/terms.js';
import { align, exclusionOfAll } from '../align.js';
import { framingOf, sentenceAt, type Answer } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import type { Mention } from '../answer/mentions.js';
import { contradicted, supported, unverified, type Assessed, type Assessment } from '../assessments.js';
import type { Fact } from '../evidence/facts.js';

/** Checks names, places and other short texts against the records that they are said about. */
export function checkNames(answer: Answer): Assessed[] {
  const texts = answer.evidence.values.filter(
    ({ node: { value }, supportsOnly }) =>
      !supportsOnly && typeof value === 'string' && value.length <= 90 && !/^[\d\s.,:+-]*$/.test(value),
  );
  const said = new Set(answer.names.map(({ name }) => name));
  const byText = new Map(
    groupBy(
      texts.filter(({ text }) => said.has(text)),
      ({ text }) => text,
    ).map((group) => [group[0]?.text, group]),
  );
  const unmentioned = texts.filter(
    (fact) =>
      answer.evidence.isFresh(fact) &&
      !answer.parsed.text.includes(fact.text) &&
      !answer.evidence.isReplaced(fact),
  );
  return [
    ...answer.names.flatMap((mention): Assessed[] => {
      const matches = byText.get(mention.name);
      if (!matches?.[0]) return [];
      const wrong = checkOwner(mention, matches, texts, answer) ?? checkRole(mention, matches, texts, answer);
      return [[mention, wrong ?? supported('copied', matches[0])]];
    }),
    ...answer.parsed.sentences.flatMap((sentence) => checkUnknown(sentence, unmentioned, answer)),
  ];
}

/** Finds a value that belongs to another record than the one that the answer names. */
function checkOwner(
  mention: Mention,
  matches: Fact[],
  texts: Fact[],
  answer: Answer,
): Assessment | undefined {
  const sentence = sentenceAt(answer, mention.start);
  const { evidence } = answer;
  if (!sentence || !matches.some(evidence.isFresh)) return undefined;
  if (!evidence.isSmall && !sentence.line.header && !sentence.line.isItem) return undefined;
  const { line } = sentence;
  const fields = new Set(matches.map(({ field }) => field));
  const alike = texts.filter(({ field }) => fields.has(field));
  const isAlternative = (other: Fact): boolean =>
    other.text !== mention.name &&
    evidence.isFresh(other) &&
    matches.some(({ origin }) => origin === other.origin);
  if (!alike.some(isAlternative)) return undefined;
  const context = contextOf(answer, sentence, mention, '');
  // The name that comes first identifies the record, and the later ones describe it.
  const names = context.names.filter(
    ({ start, categories }) =>
      start < mention.start &&
      !categories.some(
        (category) => mention.categories.includes(category) || /date|clock|weekday|year|month/.test(category),
      ),
  );
  if (names.length === 0) return undefined;
  const alignment = align({ ...context, names, guesses: [] }, alike, answer.evidence, () => true);
  const exclusion = exclusionOfAll(alignment, matches);
  if (!exclusion) return undefined;
  const { expected } = exclusion;
  const isMentioned = alignment.targets
    .concat(expected)
    .some((target) => line.text.includes(target.text) || target.text.includes(mention.name));
  // A value from the user's question is a request, and one from another result is a proposal. Neither is a mix-up.
  const isOwnList =
    matches.some(({ origin }) => origin === expected.origin) && !answer.question.includes(mention.name);
  const isCurrent = evidence.isFresh(expected) && !evidence.mayHaveChanged(expected);
  return !isMentioned && isOwnList && isCurrent && framingOf(answer, sentence, mention) === 'stated'
    ? contradicted('other record', expected)
    : undefined;
}

/** Finds a name that is given the role of another field: the organizer as the director. */
function checkRole(mention: Mention, matches: Fact[], texts: Fact[], answer: Answer): Assessment | undefined {
  const { evidence, parsed, masked } = answer;
  const sentence = sentenceAt(answer, mention.start);
  if (!evidence.isSmall || !sentence || framingOf(answer, sentence, mention) !== 'stated') return undefined;
  const lead = masked.slice(clauseAt(sentence, mention.start).start, mention.start).replace(/.*§/, '');
  const isLed = lead.endsWith(' by ') || parsed.lexicon.words('grammar', 'copula').ends(lead);
  const role = isLed
    ? lead
    : (/^ is (?:the|your) [a-z]+/.exec(masked.slice(mention.end, sentence.end))?.[0] ?? '');
  const label = termsOf(role, parsed.lexicon).slice(-1);
  const alike = texts.filter((fact) =>
    matches.some(
      ({ record, node }) => record === fact.record && isProper(node.value) && isProper(fact.node.value),
    ),
  );
  const alignment = align({ label, outer: [], names: [], guesses: [] }, alike, evidence);
  const exclusion = exclusionOfAll(alignment, matches);
  return exclusion && alignment.field === 'named'
    ? contradicted('other field', exclusion.expected)
    : undefined;
}

const isProper = (value: unknown): boolean =>
  /^\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+$|^[\u3400-\u9fff]{2,4}$/u.test(String(value));

/** Finds a name that no evidence has, in place of one from a result. */
function checkUnknown(sentence: Sentence, unmentioned: Fact[], answer: Answer): Assessed[] {
  const { parsed, evidence } = answer;
  const { lexicon, original, origins } = parsed;
  if (unmentioned.length === 0) return [];
  let cased = '';
  for (let at = sentence.start; at < sentence.end; at++) cased += original.charAt(origins[at] ?? 0);
  const isKnown = (words: string): boolean =>
    [...evidence.sources, ...evidence.repeated()].some(({ text }) => text.includes(words)) ||
    evidence.older.has(words);
  const assessments: Assessed[] = [];
  for (const { 0: phrase, index } of cased.matchAll(
    /(?<![\w'’-])(?:\d+ )?\p{Lu}\p{Ll}[\p{Ll}'’-]*(?: \p{Lu}[\p{Ll}'’-]+)*/gu,
  )) {
    const span = { start: sentence.start + index, end: sentence.start + index + phrase.length };
    const name = plain(phrase).replace(/'s$/, '');
    const words = name.split(' ');
    if (
      (words.length < 3 && !evidence.isSmall) ||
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
    const unknownWords = words.filter(
      (word, at) => (index > 0 || at > 0) && termsOf(word, lexicon).length > 0 && !isKnown(word.slice(0, 6)),
    );
    if (unknownWords.length === 0 || framingOf(answer, sentence, span) !== 'stated') continue;
    const similar = unmentioned.find((fact) => {
      const original = (String(fact.node.value).match(/\p{Lu}[\p{Ll}'’-]+(?: \p{Lu}[\p{Ll}'’-]+)+/gu) ?? [])
        .map((each) => plain(each).split(' '))
        .find((each) => each.length === words.length);
      const differing = original?.filter((word, at) => word !== words[at]) ?? [];
      return differing.length === 1 && !parsed.text.includes(differing[0] ?? '');
    });
    if (similar) {
      assessments.push([span, contradicted('changed name', similar)]);
      continue;
    }
    if (!evidence.isSmall) continue;
    const lead = parsed.text.slice(
      Math.max(clauseAt(sentence, span.start).start, span.start - 30),
      span.start,
    );
    const named = unmentioned.filter(
      (fact) =>
        /^\p{Lu}\p{Ll}/u.test(String(fact.node.value)) &&
        !fact.text.split(' ').some((word) => word.length > 3 && parsed.text.includes(word)),
    );
    const { targets, field, record } = align(contextOf(answer, sentence, span, lead), named, evidence);
    const [expected] = targets;
    const isAllUnknown = unknownWords.length === words.length;
    const replacesField = field === 'named' || (words.length > 1 && isAllUnknown);
    if (expected && replacesField && record !== 'unsure' && expected.node.key !== '')
      assessments.push([span, contradicted('named field', expected)]);
    else if (named.length > 0 && index > 0 && !sentence.line.header && isAllUnknown)
      assessments.push([span, unverified('unknown name')]);
  }
  return HAN.test(sentence.text)
    ? [...assessments, ...checkChinese(sentence, unmentioned, answer)]
    : assessments;
}

/** Chinese has no capitals, so a name is recognised only as a near copy of a result's, or by the word before it. */
function checkChinese(sentence: Sentence, unmentioned: Fact[], answer: Answer): Assessed[] {
  const { text } = sentence;
  const { lexicon } = answer;
  return (answer.evidence.isSmall ? unmentioned : []).flatMap((fact): Assessed[] => {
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
    const isOtherPerson =
      person &&
      lexicon.words('references', 'beforeName').ends(text.slice(0, person.index)) &&
      !answer.parsed.text.includes(name.charAt(0));
    if (isOtherPerson && !answer.evidence.sources.some((source) => source.text.includes(person[0])))
      return [[spanOf(person, sentence.start), contradicted('changed name', fact)]];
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
        answer.evidence.sources.some((source) => source.text.includes(other)) ||
        framingOf(answer, sentence, span) !== 'stated'
      )
        continue;
      return [[span, contradicted('changed name', fact)]];
    }
    return [];
  });
}
