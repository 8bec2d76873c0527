import { HAN } from '../../../language/read/normalise.js';
import type { Quantity } from '../../../language/read/quantities.js';
import { align, type Alignment } from '../align.js';
import { framingOf, type Answer, type Framing } from '../answer/answer.js';
import { contextOf, type Context } from '../answer/context.js';
import type { Amount } from '../evidence/facts.js';
import { DIMENSION_TERMS } from '../evidence/keys.js';
import { isComparable, matchesAmount } from './amounts.js';

/** A quantity, with the facts that it may be about. */
export interface QuantityClaim {
  quantity: Quantity;
  /** The words before it that label it, and those after it that say what it counts. */
  lead: string;
  noun: string;
  context: Context;
  alignment: Alignment<Amount>;
  /** The amounts that it could be compared with, and those of them that have its value. */
  amounts: Amount[];
  matches: Amount[];
  framing: Framing;
}

/** For each figure that is a correct copy, the amount that it copies. */
export type CopiedAmounts = ReadonlyMap<Quantity, Amount>;

function nounOf(words: string): string {
  const shape = HAN.test(words.charAt(0))
    ? /^[\u3400-\u9fff]{0,5}/
    : /^(?:[ /-]+(?!(?:to|from|at|on|with|out|by|was|is|are|were)\b)[a-z']+){0,4}/;
  return shape.exec(words)?.[0] ?? '';
}

/** The words before a figure that belong to it. Between two figures, the first has its noun and the second the rest. */
function leadOf(quantity: Quantity, { quantities, masked, lexicon }: Answer): string {
  const { start, before, role } = quantity;
  const previous = quantities[quantities.indexOf(quantity) - 1];
  const lead = role === 'range' ? before : masked.slice(start - before.length, start);
  const isShared = previous?.after === before && role !== 'range' && !(previous.unit && HAN.test(lead));
  if (isShared && lexicon.words('numbers', 'partOf').ends(lead)) return 'total limit';
  const words = isShared ? lead.slice(HAN.test(lead) ? 1 : nounOf(lead).length) : lead;
  if (lexicon.words('numbers', 'inAll').ends(words)) return `${words} total`;
  return HAN.test(words) ? words.slice(-12) : words.slice(-60).split(' ').slice(-7).join(' ');
}

export function claimOf(quantity: Quantity, answer: Answer): QuantityClaim {
  const { unit, sentence, start, end, after, role, isOrdinal } = quantity;
  const { evidence, parsed, masked } = answer;
  const words = role === 'range' ? after : masked.slice(end, end + after.length);
  // Chinese words between two figures belong to the second.
  const isFollowed = HAN.test(words) && answer.quantities.some((next) => next.start === end + after.length);
  const noun = isFollowed ? words.slice(0, 1) : nounOf(words);
  const isNights = unit && parsed.lexicon.words('times', 'nights').test(parsed.text.slice(start, end));
  const lead = leadOf(quantity, answer);
  const position = isOrdinal && !after.startsWith(' minute') ? 'position' : '';
  const around = contextOf(
    answer,
    sentence,
    quantity,
    `${lead} ${isNights ? 'night' : ''} ${noun} ${position}`,
  );
  const implied = DIMENSION_TERMS[unit?.dimension ?? ''];
  const context = implied ? { ...around, label: [implied, ...around.label] } : around;
  const amounts = evidence.amounts.filter((amount) => isComparable(quantity, amount));
  const matches = amounts.filter((amount) => matchesAmount(quantity, amount));
  const isLike = (amount: Amount): boolean =>
    amount.field === evidence.soleField || (unit !== undefined && amount.unit?.dimension === unit.dimension);
  const alignment = align(context, amounts, evidence, isLike);
  const framing = framingOf(answer, sentence, quantity);
  return { quantity, lead, noun, context, amounts, matches, alignment, framing };
}
