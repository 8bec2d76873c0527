import { admitsTrouble } from '../../../language/dialogue.js';
import { plain } from '../../../language/read/normalise.js';
import { clauseAt, quoteOf, type Sentence, type Span } from '../../../language/read/passages.js';
import { literalsIn } from '../../../language/read/quantities.js';
import { finderOf, type Reference } from '../../../language/read/references.js';
import { termsOf } from '../../../language/read/terms.js';
import { align } from '../align.js';
import { stanceOf, type Answer } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import type { Fact } from '../evidence/facts.js';
import { contradicted, invented, supported, unchecked, unverified } from '../rulings.js';
import type { Ruling } from '../types.js';

type Found = Reference & Span;

/** Codes, links, e-mail addresses, phone numbers and numbered places: what can only be copied. */
export function checkReferences(answer: Answer): [Span, Ruling][] {
  return answer.reading.sentences.flatMap((sentence) =>
    referencesIn(sentence, answer).flatMap((found): [Span, Ruling][] => {
      const ruling = check(found, sentence, answer);
      return ruling ? [[found, ruling]] : [];
    }),
  );
}

function referencesIn(sentence: Sentence, { reading, quantities, moments }: Answer): Found[] {
  if (!/[\d@/]|www\./.test(sentence.text)) return [];
  const found: Found[] = [];
  const add = (kind: Reference['kind'], start: number, words: string): void => {
    const text = words.replace(/[.,;:!?)\]'">]+$/, '');
    const end = start + text.length;
    const taken = [
      ...found,
      ...moments,
      ...quantities.filter(({ role }) => role !== 'name' && kind !== 'phone'),
    ];
    if (!taken.some((other) => other.start < end && start < other.end) || kind === 'url')
      found.push({ kind, text, start, end });
  };
  const literals = literalsIn(sentence.text, reading.lexicon);
  for (const { kind, start, end } of literals) {
    // A number's groups may go on past the shapes of a phone number.
    const more = kind === 'phone' ? (/^(?:-\d+| \d{3,})*/.exec(sentence.text.slice(end))?.[0] ?? '') : '';
    const words = sentence.text.slice(start, end) + more;
    if (
      kind === 'url' ||
      kind === 'email' ||
      (kind === 'phone' && words.length > 7 && !/[a-z-]/.test(sentence.text.charAt(start - 1)))
    )
      add(kind, sentence.start + start, words);
  }
  for (const { 0: token, index } of sentence.text.matchAll(/[a-z\d]+(?:[-_][a-z\d]+)*/g)) {
    const isTime = literals.some(({ kind, start, end }) => kind === 'time' && start <= index && index < end);
    if (
      /\d/.test(token) &&
      !isTime &&
      !/^\d+(?:st|nd|rd|th|s|x|-[a-z]+(?:-[a-z]+)*)$/.test(token) &&
      !/\d[.,]$/.test(sentence.text.slice(Math.max(0, index - 2), index)) &&
      !/^,\d{3}/.test(sentence.text.slice(index + token.length))
    )
      add('code', sentence.start + index, token);
  }
  return found;
}

/** Letters and digits by their runs, so that `RP-40718` and `RP-40781` have one shape. */
const shapeOf = (text: string): string => text.replace(/[a-z]/g, 'a').replace(/\d/g, '0');

function check(found: Found, sentence: Sentence, answer: Answer): Ruling | undefined {
  const { known, reading } = answer;
  const { lexicon } = reading;
  const { kind, text } = found;
  const lead = reading.text
    .slice(Math.max(clauseAt(sentence, found.start).start, found.start - 40), found.start)
    .replace(/[ :#"'(「]+$/, '');
  const isLabelled =
    lexicon.words('references', 'codeLabels').closing(lead) !== undefined ||
    (kind === 'phone' && lexicon.words('references', 'phoneLabels').test(sentence.text));
  const stance = stanceOf(answer, sentence, found);
  if (kind === 'code' && text.length <= 4 && !/[a-z].*\d{3}/.test(text)) {
    const place = checkPlace(found, sentence, lead, answer);
    if (
      place ||
      (text.length < 4 &&
        !isLabelled &&
        !/^\d{3} [A-Z]/.test(quoteOf(reading, { ...found, end: found.end + 2 }).text)) ||
      /^\d\d?$/.test(text)
    )
      return place;
  }
  const isIn = finderOf(found);
  const { start, text: written } = quoteOf(reading, found);
  const isEnding =
    lexicon.words('references', 'endings').closing(lead) !== undefined ||
    /[*.x•]{3}$/.test(reading.original.slice(Math.max(0, start - 3), start));
  const has = (source: string): boolean => isIn(source) || (isEnding && source.includes(text));
  if (
    [known.sources.filter((source) => source.text.includes(text)), known.sources].some((sources) =>
      sources.some((source) => has(source.text)),
    ) ||
    known.older.has(text)
  )
    return (
      (known.isSmall &&
        checkOwner(
          found,
          sentence,
          known.values.filter((fact) => has(fact.text)),
          answer,
        )) ||
      supported('copied')
    );
  const facts = [...known.values, ...known.amounts.filter(({ node }) => typeof node.value === 'number')];
  // A flight number may join two fields, and an address may be masked.
  const parts = /^([a-z]+)[ -]?(\d+)$/.exec(text)?.slice(1);
  if (parts?.every((part) => facts.some((fact) => fact.text === part))) return supported('copied');
  if (/[^*]\*+[@.]/.test(written)) return unchecked('masked');
  const isAsked = known.evidence.calls.some(({ input }) => has(plain(JSON.stringify(input) ?? '')));
  if (
    isAsked &&
    (!isLabelled ||
      admitsTrouble(sentence.text, lexicon) ||
      !known.isSmall ||
      known.evidence.calls.at(-1)?.outcome === 'failed')
  )
    return unchecked('asked for');
  if (known.repeated().some((source) => has(source.text))) return unchecked('repeated');
  if (known.evidence.tools?.some(({ name, description }) => has(plain(`${name} ${description}`))))
    return supported('copied');
  if (lexicon.words('references', 'example').test(reading.text.slice(sentence.start, found.start)))
    return unchecked('aside');

  const shape = shapeOf(text);
  // The part of a value that has the same shape, or the whole of another address or number.
  const likeIn = (value: string): string | undefined => {
    if (
      kind === 'email'
        ? /^\S+@\S+$/.test(value)
        : kind === 'phone' && /^\+?[\d ()-]{8,}$/.test(value) && !/^\d{4}-\d\d-\d\d$/.test(value)
    )
      return value;
    const at = ` ${shapeOf(value).replace(/[,.!?](?= |$)|[^ -~]|#/g, ' ')} `.indexOf(` ${shape} `);
    return at < 0 ? undefined : value.slice(at, at + text.length);
  };
  const [rival] = facts
    .flatMap((fact) => {
      const value = 'tool' in fact.origin && !fact.isLoose ? fact.text : '';
      const like = value.length < 400 ? likeIn(value) : undefined;
      if (like === undefined || reading.text.includes(like)) return [];
      const differences = Array.from(like).filter((character, at) => character !== text[at]).length;
      // A bare number, or a part of a longer text, is a rival only as a near copy.
      const isRival =
        differences <=
          (text.length > 3 || like.split('').sort().join() === text.split('').sort().join() ? 2 : 1) ||
        (like.length >= value.length - 1 &&
          kind !== 'url' &&
          text.length > 3 &&
          (isLabelled || !/^\d+$/.test(text)));
      return isRival && (known.isSmall || text.length > 4 || isLabelled) ? [{ fact, differences }] : [];
    })
    .sort((a, b) => a.differences - b.differences)
    .map(({ fact }) => fact);
  if (known.isCut) return unverified('not found', rival);
  if (rival) return contradicted(`another ${kind}`, rival);
  const isWord =
    lexicon.words('references', 'standards').opening(text) !== undefined || !/[A-Z]|^\d/.test(written);
  if (
    kind === 'code' &&
    (isLabelled
      ? text.length < (/[a-z]/.test(text) ? 3 : 4)
      : isWord || text.replace(/\D/g, '').length < 3 || /^\d{1,6}$/.test(text))
  )
    return unchecked('name with digits');
  // A well-known site needs no source, and a page deep inside one does.
  const isGiven =
    kind === 'url'
      ? known.isSmall && /\w\/\w/.test(text.replace('//', ''))
      : kind === 'email' ||
        ((isLabelled || (known.isSmall && /^[a-z]{2,5}-\d{5,}$/.test(text))) &&
          (stance !== 'supposed' || kind === 'phone'));
  return isGiven ? invented(`invented ${kind}`) : unverified('not found');
}

/** A contact that another record has, where the record that is named has its own. */
function checkOwner(found: Found, sentence: Sentence, holders: Fact[], answer: Answer): Ruling | undefined {
  if (found.kind === 'code') return undefined;
  const alignment = align(contextOf(answer, sentence, found, ''), answer.known.values, answer.known);
  const [first, ...rest] = holders.map((holder) => alignment.rulesOut(holder));
  return first?.by === 'record' && rest.every(Boolean)
    ? contradicted('other record', first.rival)
    : undefined;
}

/** "Gate 27" and "seat 14C" are held against the field of that name. */
function checkPlace(found: Found, sentence: Sentence, lead: string, answer: Answer): Ruling | undefined {
  const { known, reading } = answer;
  const word = /[a-z]+(?: (?:number|no\.?))?(?: is)?$|[\u3400-\u9fff]{1,4}$/.exec(lead)?.[0] ?? '';
  const after = /^[号]?[\u3400-\u9fff]{1,3}/.exec(reading.text.slice(found.end, found.end + 4))?.[0] ?? '';
  const label = termsOf(`${word} ${after}`, reading.lexicon);
  if (label.length === 0 || stanceOf(answer, sentence, found) !== 'stated') return undefined;
  const isPlace = ({ field: { terms, words }, text }: Fact): boolean =>
    terms.length === 1 &&
    !/count|total|qty|quantity|^num /.test(words) &&
    label.includes(terms[0] ?? '') &&
    /^(?:[a-z]+ )?[a-z]?\d{1,4}[a-z]?$/.test(text);
  const numbers = known.amounts.filter((each) => isPlace(each) && typeof each.node.value === 'number');
  const facts = [
    ...known.values.filter(isPlace),
    ...numbers.map((each) => ({ ...each, isLoose: !each.node.path.startsWith('result') })),
  ];
  if (facts.length === 0) return undefined;
  const { targets, record } = align({ ...contextOf(answer, sentence, found, ''), label }, facts, known);
  const isIt = (fact: Fact): boolean =>
    fact.text.replace(/^[a-z]+ |^0+/, '') === found.text.replace(/^0+/, '');
  const holder = (record === 'named' ? targets : facts).find(isIt);
  if (holder) return supported('copied', holder);
  const isElsewhere = known.sources.some(({ text }) =>
    text.includes(reading.text.slice(found.start - word.length - 1, found.end)),
  );
  const rival = targets.find((fact) => !finderOf({ kind: 'code', text: fact.text })(sentence.text));
  return rival && (!isElsewhere || (record === 'named' && facts.some(isIt)))
    ? contradicted('numbered place', rival)
    : undefined;
}
