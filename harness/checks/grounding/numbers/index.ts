import { overlaps, type Span } from '../../../language/read/passages.js';
import type { Quantity } from '../../../language/read/quantities.js';
import type { Answer } from '../answer/answer.js';
import { unchecked, type Assessed, type Assessment } from '../assessments.js';
import type { Amount } from '../evidence/facts.js';
import { isMoney } from './amounts.js';
import { checkArithmetic } from './arithmetic.js';
import { claimOf } from './claim.js';
import { checkCopy } from './copied-amounts.js';
import { checkCount } from './counts.js';
import { checkNewAmount } from './new-amounts.js';
import { checkScores } from './scores.js';

/** Each figure is compared with the others in its part of the answer, so their number is limited. */
const MOST_FIGURES = 400;

export function checkQuantities(answer: Answer): Assessed[] {
  const written = checkArithmetic(answer);
  const scores = checkScores(answer);
  const isScore = (figure: Span): boolean => scores.some(([span]) => overlaps(span, figure));
  const figures = answer.quantities.filter((each) => isClaim(each, answer) && !isScore(each));
  const claims = figures.slice(0, MOST_FIGURES).map((each) => claimOf(each, answer));
  // An amount that one figure copies correctly can't be the expected value of another figure.
  const copied = new Map<Quantity, Amount>();
  for (const { quantity, matches, alignment } of claims) {
    // "$5" is not a copy of five seats.
    const isMeant = (amount: Amount): boolean =>
      !alignment.rulesOut(amount) &&
      (quantity.unit?.dimension !== 'money' ||
        isMoney(amount) ||
        answer.evidence.isSmall ||
        amount.value > 31);
    const match = matches.find((each) => alignment.targets.includes(each)) ?? matches.find(isMeant);
    if (match) copied.set(quantity, match);
  }
  const settled: [Quantity, Assessment][] = [];
  const assessments = claims.map((claim): Assessed => {
    const { quantity, noun, alignment } = claim;
    const [working, arithmetic] = written.get(quantity) ?? [];
    if (working && arithmetic?.status === 'contradicted') return [working, arithmetic];
    const match = copied.get(quantity);
    // A result that the answer has worked out above may be used again.
    const isSame = ([other, { status }]: [Quantity, Assessment]): boolean =>
      status === 'supported' &&
      other.value === quantity.value &&
      (other.unit?.dimension ?? 'money') === (quantity.unit?.dimension ?? 'money');
    const again =
      !match && alignment.record !== 'named' && quantity.value > 12 ? settled.find(isSame)?.[1] : undefined;
    const assessment = match
      ? checkCopy(claim, match, answer)
      : (arithmetic ?? again ?? checkNewAmount(claim, answer, copied));
    if (!match) settled.push([quantity, assessment]);
    const quoted =
      quantity.unit || quantity.role === 'range'
        ? ''
        : noun.replace(/ (?:in|for|of|and|the|per|an?|that)\b.*/, '');
    return [
      { start: quantity.start, end: quantity.end + quoted.length },
      checkCount(claim, assessment, answer) ?? assessment,
    ];
  });
  return [
    ...scores,
    ...assessments,
    ...figures.slice(MOST_FIGURES).map((figure): Assessed => [figure, unchecked('too many')]),
  ];
}

function isClaim(quantity: Quantity, { parsed: { lexicon, text } }: Answer): boolean {
  const { role, form, value, isOrdinal, unit, before, after, sentence, start, end } = quantity;
  if (role === 'name') return false;
  if (isOrdinal) return form !== 'words' || lexicon.words('numbers', 'ranking').starts(after.trimStart());
  if (unit) return true;
  if (/^(?:1[89]|20)\d\d$/.test(text.slice(start, end)) && !/^ [a-z]+s\b|^[\u3400-\u9fff]/.test(after))
    return false;
  const { line } = sentence;
  const isRowNumber =
    line.header &&
    value < 100 &&
    /^[| ]*$/.test(text.slice(line.start, start)) &&
    /^ ?\|/.test(text.slice(end));
  const isRatingScale =
    [5, 10].includes(value) &&
    /\d\.\d+ (?:stars )?out of $|[满滿]分$/.test(text.slice(Math.max(0, start - 24), start));
  if (isRowNumber || isRatingScale) return false;
  // "One" is most often an article.
  if (form !== 'digits' && value === 1) return lexicon.words('numbers', 'only').ends(before);
  return value > 10 || !lexicon.words('numbers', 'discourseNouns').starts(after.trimStart());
}
