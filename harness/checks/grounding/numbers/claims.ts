import { subjectOf } from '../facts/mentions.js';
import type { Mention } from '../facts/mentions.js';
import type { Scene } from '../facts/scene.js';
import { keptForNow } from '../memory.js';
import { mask } from '../read/literals.js';
import { HAN } from '../read/normalise.js';
import { hasNumeral } from '../read/numerals.js';
import { clauseAt } from '../read/passages.js';
import type { Reading } from '../read/passages.js';
import { quantitiesOf } from '../read/quantities.js';
import type { Quantity } from '../read/quantities.js';
import { termsOf } from '../read/terms.js';

/** A number in an answer, with what the answer says it is. */
export interface NumberClaim extends Quantity {
  /** False in a question, a suggestion, a denial or a bound; such a number can still be an operand. */
  isAsserted: boolean;
  /** The words right after it, which name what it counts. */
  noun: readonly string[];
  /** The words nearest to it, its label or its column. */
  terms: Set<string>;
  /** Those, and the words of its sentence and headings that belong to no other number. */
  context: Set<string>;
  /** The evidence's strings that say whose number it is. */
  subject: Set<string>;
  isWorkedOut: boolean;
  isMixed: boolean;
  isShare: boolean;
  /** A total, in an answer that speaks of taking nothing away. */
  isSum: boolean;
}

export const numberClaims = keptForNow(claimsIn);

function claimsIn({ reading, mentionsIn }: Scene): NumberClaim[] {
  const { lexicon } = reading;
  const subtracts = lexicon.words('numbers', 'difference').test(reading.text);
  return reading.sentences.flatMap((sentence) => {
    const names = mentionsIn(sentence.line).filter(holdsNameDigits);
    const quantities = quantitiesOf(reading, sentence, names);
    if (quantities.length === 0) return [];
    const values = quantities.filter((quantity) => quantity.role !== 'name');
    const bare = sentence.clauses.filter(
      (clause) => !values.some(({ start }) => start >= clause.start && start < clause.end),
    );
    const around = [...bare, sentence.line.parent].flatMap((passage) =>
      termsOf(passage?.text.slice(-120) ?? '', lexicon),
    );

    return quantities.map((quantity): NumberClaim => {
      const unit = unitAfterAdjective(quantity, reading);
      const from = quantity.start - quantity.before.length;
      const lead = withoutNames(quantity.before, from, mentionsIn(sentence.line));
      // In "18 litres for $30" the noun is the first number's.
      const followsCount = quantities.some(({ end, dimension }) => end === from && !dimension);
      const before = `${withoutNames(rowOf(quantity), sentence.line.start, mentionsIn(sentence.line))}${columnOf(quantity)}  ${followsCount ? lead.replace(/^ [a-z]+(?= [a-z]+ )/, '') : lead}`;
      const after = withoutNames(quantity.after, quantity.end, mentionsIn(sentence.line));
      const terms = new Set([...termsOf(before, lexicon).slice(-6), ...termsOf(after, lexicon).slice(0, 4)]);
      if (lexicon.words('numbers', 'inAll').test(`${before} ${after}`)) terms.add('total');
      for (const period of ['annual', 'monthly'] as const)
        if (quantity.dimension === 'money' && lexicon.words('numbers', period).opening(after) !== undefined)
          terms.add(period);
      if (lexicon.words('numbers', 'formerly').closing(before) !== undefined) terms.add('previous');
      if (lexicon.words('numbers', 'upTo').closing(before) !== undefined) terms.add('limit');
      const near = `${before} 0 ${after}`.replace(' 0 ', HAN.test(before) ? '0' : ' 0 ');
      // A table leaves the currency to its heading.
      const isPriceCell =
        /^[ |]*$/.test(quantity.after) && termsOf(columnOf(quantity), lexicon).includes('price');
      // In "on average one unit is $12" the words before the first number bear on the second.
      const opening =
        quantity.before === '' || (followsCount && quantity.dimension === 'money')
          ? reading.text.slice(clauseAt(sentence, quantity.start).start, quantity.start)
          : '';
      const heading = sentence.line.isItem ? (sentence.line.parent?.text.slice(-60) ?? '') : '';
      return {
        // Spelt out, because spreading costs several times as much.
        start: quantity.start,
        end: quantity.end,
        value: quantity.value,
        step: quantity.step,
        form: quantity.form,
        isOrdinal: quantity.isOrdinal,
        role: quantity.role,
        before: quantity.before,
        after: quantity.after,
        sentence,
        dimension: (unit ?? quantity).dimension ?? (isPriceCell ? 'money' : undefined),
        size: (unit ?? quantity).size,
        isAsserted: isAsserted(unit ? { ...quantity, ...unit } : quantity, reading),
        noun: quantity.dimension || unit ? [] : nounOf(after, reading),
        terms,
        context: new Set([...terms, ...around, ...termsOf(quantity.before + quantity.after, lexicon)]),
        subject: subjectOf(quantity, sentence, values, reading, mentionsIn),
        isWorkedOut: lexicon
          .words('numbers', 'arithmetic')
          .test(`${quantity.before === '' ? opening : ''}${near} ${heading.length < 60 ? heading : ''}`),
        isShare: lexicon
          .words('numbers', 'share')
          .test(
            `${opening}${near} ${heading} ${lexicon.words('numbers', 'mixing').whole(after.trim()) ? clauseAt(sentence, quantity.start).text : ''}`,
          ),
        isSum: !subtracts && terms.has('total'),
        // In "57 donors with 9 days to go" the last word only leads to the next number.
        isMixed: lexicon
          .words('numbers', 'mixing')
          .test(quantity.dimension ? near : near.replace(/(?<= 0 +[a-z]+s) [a-z]+ $/, '')),
      };
    });
  });
}

/** "Route 66 BBQ" is a name wherever it stands; "8 seats" or "$20" in a result is still a number in the answer. */
function holdsNameDigits({ text, isName }: Mention): boolean {
  if (!hasNumeral(text)) return false;
  const letters = text.replace(/[^a-z\u3400-\u9fff]/g, '').length;
  return isName ? letters > 0 : /^[a-z\u3400-\u9fff]{2}/.test(text) || letters > 8;
}

/** A name such as "Late Show" says whose number it is, not what it measures. */
function withoutNames(text: string, offset: number, mentions: readonly Mention[]): string {
  const names = mentions.filter((mention) => mention.isName);
  return mask(
    text,
    names.map(({ start, end }) => ({ start: start - offset, end: end - offset })),
  );
}

/** "14 vacation days" are days. */
function unitAfterAdjective(
  { dimension, after }: Quantity,
  { lexicon }: Reading,
): Pick<Quantity, 'dimension' | 'size'> | undefined {
  const [, adjective = '', noun] = /^ ([a-z]{3,}) ([a-z]{3,}s)\b/.exec(after) ?? [];
  if (dimension || noun === undefined || adjective.endsWith('s') || termsOf(adjective, lexicon).length === 0)
    return undefined;
  const unit = lexicon.units.find((each) => each.dimension === 'duration' && each.matcher.whole(noun));
  return unit && { dimension: unit.dimension, size: unit.size };
}

/** The first cell of a table's row, where it is a label. */
function rowOf({ sentence: { line }, start }: Quantity): string {
  const label = line.header ? (/^\|?[^|\d]+\|/.exec(line.text)?.[0] ?? '') : '';
  return line.start + label.length <= start ? label : '';
}

function columnOf({ sentence: { line }, start }: Quantity): string {
  if (!line.header) return '';
  const cell = line.text.slice(0, start - line.start).split('|').length - 1;
  return line.header.text.split('|')[cell] ?? '';
}

function nounOf(after: string, { lexicon }: Reading): readonly string[] {
  const words = /^[ -]?(?:[a-z'-]+ ?){1,4}/.exec(after)?.[0].trim().split(' ');
  if (!words) return termsOf(/^[\u3400-\u9fff§]{1,12}/.exec(after)?.[0] ?? '', lexicon);
  const stop = words.findIndex((word) => termsOf(word, lexicon).length === 0);
  return termsOf(words.slice(0, stop < 0 ? undefined : stop).join(' '), lexicon);
}

function isAsserted(quantity: Quantity, { lexicon, text }: Reading): boolean {
  const { sentence, role, start, after } = quantity;
  if (role === 'limit' || role === 'name' || sentence.isQuestion) return false;
  const clause = clauseAt(sentence, start);
  const lead = text.slice(clause.start, start);
  if (lexicon.words('grammar', 'negation').test(lead) || lexicon.words('grammar', 'condition').test(lead))
    return false;
  if (lexicon.words('numbers', 'supposed').opening(after) !== undefined) return false;
  const suggestion = lexicon.words('numbers', 'suggestion');
  // Advice may quote a price, and that price is still a claim.
  if (quantity.dimension === 'money')
    return !suggestion.test(lead) || lexicon.words('numbers', 'quoted').closing(lead) !== undefined;
  if (
    suggestion.test(text.slice(sentence.start, quantity.end)) ||
    suggestion.test(sentence.line.parent?.text.slice(-40) ?? '')
  )
    return false;
  const rest = after.trim();
  const isPart = lexicon.words('numbers', 'relativeTo').opening(rest) !== undefined;
  return quantity.dimension !== undefined || !isPart || lexicon.words('numbers', 'partOf').whole(rest);
}
