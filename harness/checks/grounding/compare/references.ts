import { admitsTrouble } from '../../../language/dialogue.js';
import { plain } from '../../../language/read/normalise.js';
import { clauseAt, overlaps, quoteOf, type Sentence, type Span } from '../../../language/read/passages.js';
import { literalsIn } from '../../../language/read/quantities.js';
import { finderOf, type Reference } from '../../../language/read/references.js';
import { termsOf } from '../../../language/read/terms.js';
import { align, exclusionOfAll } from '../align.js';
import { framingOf, type Answer } from '../answer/answer.js';
import { contextOf } from '../answer/context.js';
import {
  contradicted,
  invented,
  supported,
  unchecked,
  unverified,
  type Assessed,
  type Assessment,
} from '../assessments.js';
import type { Fact } from '../evidence/facts.js';

type Found = Reference & Span;

/** Checks values that can only be copied: codes, links, e-mail addresses, phone numbers and numbered places. */
export function checkReferences(answer: Answer): Assessed[] {
  return answer.parsed.sentences.flatMap((sentence) =>
    referencesIn(sentence, answer).flatMap((found): Assessed[] => {
      const assessment = check(found, sentence, answer);
      return assessment ? [[found, assessment]] : [];
    }),
  );
}

function referencesIn(sentence: Sentence, { parsed, quantities, moments }: Answer): Found[] {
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
    if (kind === 'url' || !taken.some((other) => overlaps(other, { start, end })))
      found.push({ kind, text, start, end });
  };
  const literals = literalsIn(sentence.text, parsed.lexicon);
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

/** Replaces each letter and digit by its class, so that `RP-40718` and `RP-40781` have one shape. */
const shapeOf = (text: string): string => text.replace(/[a-z]/g, 'a').replace(/\d/g, '0');

function check(found: Found, sentence: Sentence, answer: Answer): Assessment | undefined {
  const { evidence, parsed, lexicon } = answer;
  const { kind, text } = found;
  const lead = parsed.text
    .slice(Math.max(clauseAt(sentence, found.start).start, found.start - 40), found.start)
    .replace(/[ :#"'(「]+$/, '');
  const isLabelled =
    lexicon.words('references', 'codeLabels').ends(lead) ||
    (kind === 'phone' && lexicon.words('references', 'phoneLabels').test(sentence.text));
  const framing = framingOf(answer, sentence, found);
  if (kind === 'code' && text.length <= 4 && !/[a-z].*\d{3}/.test(text)) {
    const place = checkPlace(found, sentence, lead, answer);
    const startsName = /^\d{3} [A-Z]/.test(quoteOf(parsed, { ...found, end: found.end + 2 }).text);
    const isTooShort = (text.length < 4 && !isLabelled && !startsName) || /^\d\d?$/.test(text);
    if (place || isTooShort) return place;
  }
  const isIn = finderOf(found);
  const { start, text: written } = quoteOf(parsed, found);
  const isEnding =
    lexicon.words('references', 'endings').ends(lead) ||
    /[*.x•]{3}$/.test(parsed.original.slice(Math.max(0, start - 3), start));
  const has = (source: string): boolean => isIn(source) || (isEnding && source.includes(text));
  // Sources with the exact text are tried first, as the tolerant search is slower.
  const exact = evidence.sources.filter((source) => source.text.includes(text));
  if ([...exact, ...evidence.sources].some((source) => has(source.text)) || evidence.older.has(text)) {
    const matches = evidence.isSmall && evidence.values.filter((fact) => has(fact.text));
    return (matches && checkOwner(found, sentence, matches, answer)) || supported('copied');
  }
  const facts = [
    ...evidence.values,
    ...evidence.amounts.filter(({ node }) => typeof node.value === 'number'),
  ];
  // A flight number may join two fields, and an address may be masked.
  const parts = /^([a-z]+)[ -]?(\d+)$/.exec(text)?.slice(1);
  if (parts?.every((part) => facts.some((fact) => fact.text === part))) return supported('copied');
  if (/[^*]\*+[@.]/.test(written)) return unchecked('masked');
  const isAsked = evidence.calls.some(({ input }) => has(plain(JSON.stringify(input) ?? '')));
  if (
    isAsked &&
    (!isLabelled ||
      admitsTrouble(sentence.text, lexicon) ||
      !evidence.isSmall ||
      evidence.calls.at(-1)?.outcome === 'failed')
  )
    return unchecked('asked for');
  if (evidence.repeated().some((source) => has(source.text))) return unchecked('repeated');
  if (evidence.tools?.some(({ name, description }) => has(plain(`${name} ${description}`))))
    return supported('copied');
  if (lexicon.words('references', 'example').test(parsed.text.slice(sentence.start, found.start)))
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
  const [expected] = facts
    .flatMap((fact) => {
      const value = 'tool' in fact.origin && !fact.supportsOnly ? fact.text : '';
      const like = value.length < 400 ? likeIn(value) : undefined;
      if (like === undefined || parsed.text.includes(like)) return [];
      const differences = Array.from(like).filter((character, at) => character !== text[at]).length;
      const isReordered = like.split('').sort().join() === text.split('').sort().join();
      const isNearCopy = differences <= (text.length > 3 || isReordered ? 2 : 1);
      const isWholeValue = like.length >= value.length - 1 && kind !== 'url' && text.length > 3;
      // A bare number, or a part of a longer text, counts only as a near copy.
      const isCandidate = isNearCopy || (isWholeValue && (isLabelled || !/^\d+$/.test(text)));
      return isCandidate && (evidence.isSmall || text.length > 4 || isLabelled)
        ? [{ fact, differences }]
        : [];
    })
    .sort((a, b) => a.differences - b.differences)
    .map(({ fact }) => fact);
  if (evidence.isCut) return unverified('not found', expected);
  if (expected) return contradicted(`another ${kind}`, expected);
  const isWord = lexicon.words('references', 'standards').starts(text) || !/[A-Z]|^\d/.test(written);
  const mayBeName = isLabelled
    ? text.length < (/[a-z]/.test(text) ? 3 : 4)
    : isWord || text.replace(/\D/g, '').length < 3 || /^\d{1,6}$/.test(text);
  if (kind === 'code' && mayBeName) return unchecked('name with digits');
  // A well-known site needs no source, and a page deep inside one does.
  const needsSource =
    kind === 'url'
      ? evidence.isSmall && /\w\/\w/.test(text.replace('//', ''))
      : kind === 'email' ||
        ((isLabelled || (evidence.isSmall && /^[a-z]{2,5}-\d{5,}$/.test(text))) &&
          (framing !== 'supposed' || kind === 'phone'));
  return needsSource ? invented(`invented ${kind}`) : unverified('not found');
}

/** Finds a link, address or phone number that belongs to another record than the one that the answer names. */
function checkOwner(
  found: Found,
  sentence: Sentence,
  matches: Fact[],
  answer: Answer,
): Assessment | undefined {
  if (found.kind === 'code') return undefined;
  const alignment = align(contextOf(answer, sentence, found, ''), answer.evidence.values, answer.evidence);
  const exclusion = exclusionOfAll(alignment, matches);
  return exclusion?.by === 'record' ? contradicted('other record', exclusion.expected) : undefined;
}

/** Checks "gate 27" and "seat 14C" against the field of that name. */
function checkPlace(found: Found, sentence: Sentence, lead: string, answer: Answer): Assessment | undefined {
  const { evidence, parsed } = answer;
  const word = /[a-z]+(?: (?:number|no\.?))?(?: is)?$|[\u3400-\u9fff]{1,4}$/.exec(lead)?.[0] ?? '';
  const after = /^[号]?[\u3400-\u9fff]{1,3}/.exec(parsed.text.slice(found.end, found.end + 4))?.[0] ?? '';
  const label = termsOf(`${word} ${after}`, parsed.lexicon);
  if (label.length === 0 || framingOf(answer, sentence, found) !== 'stated') return undefined;
  const isPlace = ({ field: { terms, words }, text }: Fact): boolean =>
    terms.length === 1 &&
    !/count|total|qty|quantity|^num /.test(words) &&
    label.includes(terms[0] ?? '') &&
    /^(?:[a-z]+ )?[a-z]?\d{1,4}[a-z]?$/.test(text);
  const numbers = evidence.amounts.filter((each) => isPlace(each) && typeof each.node.value === 'number');
  const facts = [
    ...evidence.values.filter(isPlace),
    ...numbers.map((each) => ({ ...each, supportsOnly: !each.node.path.startsWith('result') })),
  ];
  if (facts.length === 0) return undefined;
  const { targets, record } = align({ ...contextOf(answer, sentence, found, ''), label }, facts, evidence);
  const isIt = (fact: Fact): boolean =>
    fact.text.replace(/^[a-z]+ |^0+/, '') === found.text.replace(/^0+/, '');
  const match = (record === 'named' ? targets : facts).find(isIt);
  if (match) return supported('copied', match);
  const isElsewhere = evidence.sources.some(({ text }) =>
    text.includes(parsed.text.slice(found.start - word.length - 1, found.end)),
  );
  const expected = targets.find((fact) => !finderOf({ kind: 'code', text: fact.text })(sentence.text));
  return expected && (!isElsewhere || (record === 'named' && facts.some(isIt)))
    ? contradicted('numbered place', expected)
    : undefined;
}
