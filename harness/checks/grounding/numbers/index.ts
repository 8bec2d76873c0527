import { HAN } from '../../../language/read/normalise.js';
import type { Span } from '../../../language/read/passages.js';
import type { Quantity } from '../../../language/read/quantities.js';
import { align, type Alignment } from '../align.js';
import { stanceOf, type Answer, type Stance } from '../answer/answer.js';
import { contextOf, type Context } from '../answer/context.js';
import type { Amount } from '../evidence/facts.js';
import { DIMENSION_TERMS } from '../evidence/keys.js';
import { unchecked } from '../rulings.js';
import type { Ruling } from '../types.js';
import { isComparable, isMoney, tells } from './amounts.js';
import { checkArithmetic } from './arithmetic.js';
import { checkCopy } from './copied-amounts.js';
import { checkCount } from './counts.js';
import { checkNew } from './new-amounts.js';
import { checkScores } from './scores.js';

/** A quantity, with the facts that it may speak of. */
export interface QuantityClaim {
  quantity: Quantity;
  /** Its own words before it, and those after it that say what it counts. */
  lead: string;
  noun: string;
  context: Context;
  alignment: Alignment<Amount>;
  /** The amounts that it could be compared with, and those of them that have its value. */
  amounts: Amount[];
  holders: Amount[];
  stance: Stance;
}

/** Each figure is held against the others in its part of the answer, so their number is limited. */
const MOST_FIGURES = 400;

export function checkQuantities(answer: Answer): [Span, Ruling][] {
  const written = checkArithmetic(answer);
  const scores = checkScores(answer);
  const isScore = ({ start, end }: Span): boolean =>
    scores.some(([span]) => span.start < end && start < span.end);
  const figures = answer.quantities.filter((each) => isClaim(each, answer) && !isScore(each));
  const claims = figures.slice(0, MOST_FIGURES).map((each) => claimOf(each, answer));
  // An amount that one figure tells rightly is not what another figure gets wrong.
  const told = new Map<Quantity, Amount>();
  for (const { quantity, holders, alignment } of claims) {
    // "$5" is no copy of five seats.
    const isMeant = (amount: Amount): boolean =>
      !alignment.rulesOut(amount) &&
      (quantity.unit?.dimension !== 'money' || isMoney(amount) || answer.known.isSmall || amount.value > 31);
    const holder = holders.find((each) => alignment.targets.includes(each)) ?? holders.find(isMeant);
    if (holder) told.set(quantity, holder);
  }
  const settled: [Quantity, Ruling][] = [];
  const rulings = claims.map((claim): [Span, Ruling] => {
    const { quantity, noun, alignment } = claim;
    const [working, own] = written.get(quantity) ?? [];
    if (working && own?.status === 'contradicted') return [working, own];
    const holder = told.get(quantity);
    // A result that the answer has worked out above may be used again.
    const isSame = ([other, { status }]: [Quantity, Ruling]): boolean =>
      status === 'supported' &&
      other.value === quantity.value &&
      (other.unit?.dimension ?? 'money') === (quantity.unit?.dimension ?? 'money');
    const again =
      !holder && alignment.record !== 'named' && quantity.value > 12 ? settled.find(isSame)?.[1] : undefined;
    const ruling = holder
      ? checkCopy(claim, holder, answer)
      : (own ?? again ?? checkNew(claim, answer, told));
    if (!holder) settled.push([quantity, ruling]);
    const quoted =
      quantity.unit || quantity.role === 'range'
        ? ''
        : noun.replace(/ (?:in|for|of|and|the|per|an?|that)\b.*/, '');
    return [
      { start: quantity.start, end: quantity.end + quoted.length },
      checkCount(claim, ruling, answer) ?? ruling,
    ];
  });
  return [
    ...scores,
    ...rulings,
    ...figures.slice(MOST_FIGURES).map((figure): [Span, Ruling] => [figure, unchecked('too many')]),
  ];
}

function isClaim(quantity: Quantity, { reading: { lexicon, text } }: Answer): boolean {
  const { role, form, value, isOrdinal, unit, before, after, sentence, start, end } = quantity;
  if (role === 'name') return false;
  if (isOrdinal)
    return form !== 'words' || lexicon.words('numbers', 'ranking').opening(after.trimStart()) !== undefined;
  if (unit) return true;
  if (/^(?:1[89]|20)\d\d$/.test(text.slice(start, end)) && !/^ [a-z]+s\b|^[\u3400-\u9fff]/.test(after))
    return false;
  // A table numbers its rows, and a rating has its scale.
  if (
    sentence.line.header &&
    value < 100 &&
    /^[| ]*$/.test(text.slice(sentence.line.start, start)) &&
    /^ ?\|/.test(text.slice(end))
  )
    return false;
  if (
    [5, 10].includes(value) &&
    /\d\.\d+ (?:stars )?out of $|[满滿]分$/.test(text.slice(Math.max(0, start - 24), start))
  )
    return false;
  // "One" is most often an article.
  if (form !== 'digits' && value === 1) return lexicon.words('numbers', 'only').closing(before) !== undefined;
  return value > 10 || lexicon.words('numbers', 'discourseNouns').opening(after.trimStart()) === undefined;
}

function nounOf(words: string): string {
  const shape = HAN.test(words.charAt(0))
    ? /^[\u3400-\u9fff]{0,5}/
    : /^(?:[ /-]+(?!(?:to|from|at|on|with|out|by|was|is|are|were)\b)[a-z']+){0,4}/;
  return shape.exec(words)?.[0] ?? '';
}

/** The words before a figure that belong to it. Between two figures, the first has its noun and the second the rest. */
function leadOf(quantity: Quantity, { quantities, unnamed, reading: { lexicon } }: Answer): string {
  const { start, before, role } = quantity;
  const previous = quantities[quantities.indexOf(quantity) - 1];
  const lead = role === 'range' ? before : unnamed.slice(start - before.length, start);
  const isShared = previous?.after === before && role !== 'range' && !(previous.unit && HAN.test(lead));
  if (isShared && lexicon.words('numbers', 'partOf').closing(lead) !== undefined) return 'total limit';
  const own = isShared ? lead.slice(HAN.test(lead) ? 1 : nounOf(lead).length) : lead;
  if (lexicon.words('numbers', 'inAll').closing(own) !== undefined) return `${own} total`;
  return HAN.test(own) ? own.slice(-12) : own.slice(-60).split(' ').slice(-7).join(' ');
}

function claimOf(quantity: Quantity, answer: Answer): QuantityClaim {
  const { unit, sentence, start, end, after, role, isOrdinal } = quantity;
  const { known, reading, unnamed } = answer;
  const words = role === 'range' ? after : unnamed.slice(end, end + after.length);
  // Before another figure, Chinese words lead up to that one.
  const isFollowed = HAN.test(words) && answer.quantities.some((next) => next.start === end + after.length);
  const noun = isFollowed ? words.slice(0, 1) : nounOf(words);
  const isNights = unit && reading.lexicon.words('times', 'nights').test(reading.text.slice(start, end));
  const lead = leadOf(quantity, answer);
  const own = contextOf(
    answer,
    sentence,
    quantity,
    `${lead} ${isNights ? 'night' : ''} ${noun} ${isOrdinal && !after.startsWith(' minute') ? 'position' : ''}`,
  );
  const implied = DIMENSION_TERMS[unit?.dimension ?? ''];
  const context = implied ? { ...own, label: [implied, ...own.label] } : own;
  const amounts = known.amounts.filter((amount) => isComparable(quantity, amount));
  const holders = amounts.filter((amount) => tells(quantity, amount));
  const isLike = (amount: Amount): boolean =>
    amount.field === known.soleField || (unit !== undefined && amount.unit?.dimension === unit.dimension);
  return {
    quantity,
    lead,
    noun,
    context,
    amounts,
    holders,
    alignment: align(context, amounts, known, isLike),
    stance: stanceOf(answer, sentence, quantity),
  };
}
