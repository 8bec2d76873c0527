import type { Placed } from '../facts/owners.js';
import { isStated } from '../findings.js';
import { mask } from '../read/literals.js';
import { momentsIn } from '../memory.js';
import { clauseAt, quoteOf } from '../read/passages.js';
import type { Reading, Sentence, Span } from '../read/passages.js';
import { matchesOf } from '../words/matcher.js';

/** Something that must be copied to the letter. */
export interface ReferenceClaim extends Placed {
  kind: 'url' | 'email' | 'phone' | 'code';
  text: string;
  /** The words before it that say that it is a code or a phone number. */
  label: string | undefined;
}

const SHAPES: [ReferenceClaim['kind'], RegExp][] = [
  ['url', /(?:https?:\/\/|(?<![\w@.-])www\.)[!#-&+-;=?-Z_a-z~]*[\w/=#-]/g],
  ['email', /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+/g],
  [
    'url',
    /(?<![\w@./-])(?:[a-z\d-]{1,40}\.){1,4}(?:com|org|net|io|gov|edu|tw|cn|app|example|test)\/[\w/#?=&%-]*\w/g,
  ],
  [
    'phone',
    /(?<![\w.,$#-])(?:\+\d[\d ()-]{6,18}\d|\(\d{2,4}\) ?\d[\d -]{4,12}\d|(?:1-)?(?:\d{2,4}[- .]){1,3}\d{3,8}|[01]\d{9,10})(?![\w-]|[.,]\d)/g,
  ],
  [
    'code',
    /(?<![a-z\d$€£¥]|\d[.,:])[a-z\d]{1,40}(?:[-_][a-z\d]{1,40}){0,6}(?:\.\d{1,4}){0,3}(?![a-z\d%]|[.,:]\d)/g,
  ],
];

export function referenceClaims(reading: Reading): ReferenceClaim[] {
  return reading.sentences.flatMap((sentence) => {
    let text = sentence.text;
    if (!/[\d@/]|www/.test(text) && !/[A-Z]{5}/.test(quoteOf(reading, sentence).text)) return [];
    const claims: ReferenceClaim[] = [];
    for (const [kind, shape] of SHAPES) {
      if (kind === 'email' ? !text.includes('@') : kind === 'url' && !/\/|www/.test(text)) continue;
      if (kind === 'phone' && /\d/.test(text)) text = mask(text, momentsIn(sentence.text, reading.lexicon));
      const taken: Span[] = [];
      for (const match of matchesOf(shape, text)) {
        const start = sentence.start + match.index;
        const second = reading.original.charAt((reading.origins[start] ?? 0) + 1);
        if (kind === 'code' && !/\d/.test(match[0]) && second === second.toLowerCase()) continue;
        const claim = claimAt({ start, end: start + match[0].length, sentence }, kind, match[0], reading);
        if (claim || kind !== 'phone') taken.push({ start: match.index, end: match.index + match[0].length });
        if (claim) claims.push(claim);
      }
      if (kind !== 'code') text = mask(text, taken);
    }
    return claims;
  });
}

function claimAt(
  place: Placed,
  kind: ReferenceClaim['kind'],
  text: string,
  reading: Reading,
): ReferenceClaim | undefined {
  const { lexicon, original } = reading;
  const { sentence, start, end } = place;
  const hasDigit = /\d/.test(text);
  if (kind === 'code' && !hasDigit && (text.length < 5 || /[a-z]/.test(quoteOf(reading, place).text)))
    return undefined;
  const lead = reading.text.slice(Math.max(sentence.start, start - 60), start);
  const quote = quoteOf(reading, place);
  // "m***@example.com" hides a part, and "AB12..." leaves one out.
  const isPartial = /\w\*+\w|\*@|…|\.\.\.|xxx/i.test(
    original.slice(Math.max(0, quote.start - 1), quote.end + 3).replace(/\*\*(?=[^\w@*]|$)/g, ''),
  );
  if (isPartial || lexicon.words('references', 'example').test(lead)) return undefined;
  if (kind === 'url' || kind === 'email') return { ...place, kind, text, label: undefined };
  const label = labelOf(lead, sentence, start, reading);
  if (kind === 'phone') {
    const digits = text.replace(/\D/g, '').length;
    const cue = lexicon.words('references', 'phoneLabels').all(lead).at(-1)?.[0];
    const isPlainly = /^[+(]|^\d+-\d+-\d+$/.test(text) && label === undefined;
    return digits >= 7 && digits <= 15 && (cue !== undefined || isPlainly)
      ? { ...place, kind, text, label: cue }
      : undefined;
  }
  const after = reading.text.slice(end, end + 16);
  const isAmount =
    (/^\d/.test(text) &&
      lexicon.anyUnit.opening(`${text.replace(/^[\d.]+-?/, '')}${after}`.trimStart()) !== undefined) ||
    /^\d+(?:st|nd|rd|th|x|k|-[a-z]{3,}.*)$|^x\d+$/.test(text) ||
    (/^[\d.-]+$/.test(text) &&
      (lexicon.words('numbers', 'classifiers').opening(after) !== undefined ||
        /^ [a-z]+s\b(?<! is| was| has| [a-z]+[vtd]es| departs)/.test(after)));
  if (isAmount || (label === undefined && !(hasDigit && /[a-z]/.test(text)))) return undefined;
  // A question may offer a thing that doesn't exist, and is still wrong about its code.
  const isDenied =
    lexicon.words('grammar', 'negation').test(clauseAt(sentence, start).text) &&
    !isStated(reading, sentence, place);
  return isDenied && text.length < 5 ? undefined : { ...place, kind, text, label };
}

function labelOf(lead: string, sentence: Sentence, start: number, { lexicon }: Reading): string | undefined {
  const { line } = sentence;
  const column = line.header?.text.split('|')[line.text.slice(0, start - line.start).split('|').length - 1];
  const words = column?.trim() ?? lead.replace(/(?:[a-z\d]+-[\u3400-\u9fff]{1,4}-|[ :#"「(])+$/, '');
  return lexicon.words('references', 'codeLabels').closing(words) ?? (lead.endsWith('#') ? '#' : undefined);
}
