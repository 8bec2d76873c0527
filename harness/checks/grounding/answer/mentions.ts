import { distinct } from '../../../base/group.js';
import { memoizeByObject } from '../../../language/cache.js';
import { mask } from '../../../language/read/literals.js';
import { momentsOf, type Moment } from '../../../language/read/moments.js';
import { HAN } from '../../../language/read/normalise.js';
import { within, type ParsedText, type Span } from '../../../language/read/passages.js';
import { quantitiesIn } from '../../../language/read/quantities.js';
import { termsOf } from '../../../language/read/terms.js';
import { unitNamed } from '../../../language/read/units.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { EvidenceIndex } from '../evidence/evidence-index.js';
import type { Facts } from '../evidence/facts.js';
import { clockName, dateName, monthName, numberName, weekdayName } from '../evidence/records.js';

/** A place where an answer uses a name that some record has. */
export interface Mention extends Span {
  name: string;
  categories: readonly string[];
}

/** For each name in a result: its categories, and a short form that an answer may use. */
const namesOf = memoizeByObject(
  ({ records }: Facts): Map<string, { categories: string[]; short: string | undefined }> => {
    const entries = new Map<string, { categories: string[]; short: string | undefined }>();
    for (const { names } of records) {
      for (const { text, category } of names) {
        const entry = entries.get(text);
        if (!entry) entries.set(text, { categories: [category], short: shortFormOf(text, category) });
        else if (!entry.categories.includes(category)) entry.categories.push(category);
      }
    }
    return entries;
  },
);

/** "Fennel" for "Fennel Hatch", and "8020792" for `gift_card_8020792`. */
function shortFormOf(name: string, category: string): string | undefined {
  const [first = '', ...rest] = /name|title/.test(category) ? name.split(/[ ,()·-]+/) : [];
  const isFirstWord = rest.length > 0 && rest.length < 3 && first.length >= (HAN.test(first) ? 2 : 4);
  return /(?<=[_-])\d{5,}$/.exec(name)?.[0] ?? (isFirstWord ? first : undefined);
}

/** The records' names that occur in an answer. Where two overlap, the longer one wins. */
export function namesIn(
  { text, original, origins, lexicon }: ParsedText,
  { sources }: EvidenceIndex,
): Mention[] {
  const [categories, shortForms] = [new Map<string, string[]>(), new Map<string, string>()];
  const hasDigits = /\d/.test(text);
  for (const source of sources) {
    for (const [name, { categories: inSource, short }] of namesOf(source)) {
      const isShort = short !== undefined && text.includes(short);
      if (isShort) shortForms.set(name, short);
      if (isShort || (name[0] === '@' ? hasDigits : text.includes(name)))
        categories.set(
          name,
          categories.has(name) ? distinct(inSource.concat(categories.get(name) ?? [])) : inSource,
        );
    }
  }
  const found: Mention[] = [];
  const search = (words: string, name: string, needsCapital: boolean): void => {
    for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1)) {
      const end = start + words.length;
      const isInsideWord =
        (/^[a-z\d]{2}$/.test(text.slice(Math.max(0, start - 1), start + 1)) && start > 0) ||
        /^[a-z\d]{2}$/.test(text.slice(end - 1, end + 1));
      if (isInsideWord || (needsCapital && !/[A-Z]/.test(original.charAt(origins[start] ?? 0)))) continue;
      found.push({ start, end, name, categories: categories.get(name) ?? [] });
    }
  };
  const names = [...categories.keys()].filter((name) => name[0] !== '@');
  for (const name of names)
    if (text.includes(name) && isName(name, lexicon))
      search(name, name, name.length < 4 && !HAN.test(name) && !/\d/.test(name));
  // A short form counts where no other name has that word.
  for (const [name, word] of [...shortForms].slice(0, 200)) {
    const isShared = (source: Facts): boolean =>
      [...namesOf(source).keys()].some((other) => other !== name && other.includes(word));
    if (!text.includes(name) && !sources.some(isShared)) search(word, name, /^[a-z]/.test(word));
  }
  for (const { 0: digits, index: start } of text.matchAll(
    /(?<![\d.,$€£¥:/-])\d{3,}(?![\d%]|[.,/-]\d)|(?<=#)\d+/g,
  )) {
    const name = numberName(Number(digits));
    const end = start + digits.length;
    if (categories.has(name)) found.push({ start, end, name, categories: categories.get(name) ?? [] });
    const month =
      digits.length === 4 && categories.has(name)
        ? lexicon.times.months.findIndex((each) => each.closing(text.slice(Math.max(0, start - 12), start)))
        : -1;
    if (month >= 0)
      found.push({
        start: start - 4,
        end,
        name: monthName(Number(digits), month + 1),
        categories: ['month', 'year'],
      });
  }
  let reached = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ end }) => end > reached && (reached = end) > 0);
}

/** A value such as "180 g" or "yes" identifies no record. */
function isName(name: string, lexicon: Lexicon): boolean {
  if (
    name.length < 2 ||
    unitNamed(name) ||
    (termsOf(name, lexicon).length === 0 && !/[\d\u3400-\u9fff]/.test(name))
  )
    return false;
  const [first] = quantitiesIn(name, lexicon);
  return (
    !first ||
    first.role === 'name' ||
    (!first.unit && (first.start > 0 || /^\d{4} ?\p{L}{2}/u.test(name))) ||
    (first.form !== 'digits' && !first.unit) ||
    (first.start > 1 && !/\d/.test(name.slice(first.end)) && name.length < 30 && first.role === 'exact')
  );
}

/** The dates, times and weekdays of an answer, except those inside a name. */
export function momentsIn({ sentences, lexicon }: ParsedText, names: readonly Mention[]): Moment[] {
  return sentences.flatMap(({ text, start }) => {
    const inside = within(names, { start, end: start + text.length }).flatMap((name) =>
      name.name[0] === '@' ? [] : [{ start: name.start - start, end: name.end - start }],
    );
    const words = mask(text, inside).replace(/https?:\/\/[!-~]+/g, (url) => '§'.repeat(url.length));
    return momentsOf(words, lexicon).map((moment) => ({
      ...moment,
      start: start + moment.start,
      end: start + moment.end,
    }));
  });
}

export function mentionsOfMoment(moment: Moment): Mention[] {
  const { start, end, kind } = moment;
  const names =
    kind === 'date'
      ? moment.days.map(dateName)
      : kind === 'clock'
        ? moment.minutes.map(clockName)
        : [weekdayName(moment.weekday)];
  return names.map((name) => ({ start, end, name, categories: [kind] }));
}
