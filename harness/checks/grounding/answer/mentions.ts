import { momentsOf, type Moment } from '../../../language/read/moments.js';
import { HAN } from '../../../language/read/normalise.js';
import { within, type Reading, type Span } from '../../../language/read/passages.js';
import { quantitiesIn } from '../../../language/read/quantities.js';
import { termsOf } from '../../../language/read/terms.js';
import { unitNamed } from '../../../language/read/units.js';
import { kept } from '../../../language/cache.js';
import { mask } from '../../../language/read/literals.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { Facts } from '../evidence/facts.js';
import type { Known } from '../evidence/known.js';
import { clockName, dateName, monthName, numberName, weekdayName } from '../evidence/records.js';

/** A place where an answer uses a name that some record has. */
export interface Mention extends Span {
  name: string;
  sorts: readonly string[];
}

const sortsIn = kept(({ records }: Facts): Map<string, string[]> => {
  const sorts = new Map<string, string[]>();
  for (const { text, sort } of records.flatMap(({ names }) => names)) {
    const known = sorts.get(text);
    if (!known?.includes(sort)) sorts.set(text, [...(known ?? []), sort]);
  }
  return sorts;
});

/** The records' names that stand in an answer. Where two overlap, the longer one is meant. */
export function namesIn({ text, original, origins, lexicon }: Reading, { sources }: Known): Mention[] {
  const sorts = new Map<string, string[]>();
  for (const source of sources.filter(
    ({ values }) => values[0] === undefined || 'tool' in values[0].origin,
  )) {
    for (const [name, own] of sortsIn(source))
      if (name[0] === '@' || text.includes(name.slice(0, 2)))
        sorts.set(name, [...(sorts.get(name) ?? []), ...own]);
  }
  const found: Mention[] = [];
  const search = (words: string, name: string, needsCapital: boolean): void => {
    for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1)) {
      const end = start + words.length;
      const isInsideWord =
        (/^[a-z\d]{2}$/.test(text.slice(Math.max(0, start - 1), start + 1)) && start > 0) ||
        /^[a-z\d]{2}$/.test(text.slice(end - 1, end + 1));
      if (isInsideWord || (needsCapital && !/[A-Z]/.test(original.charAt(origins[start] ?? 0)))) continue;
      found.push({ start, end, name, sorts: sorts.get(name) ?? [] });
    }
  };
  const names = [...sorts.keys()].filter((name) => name[0] !== '@');
  for (const name of names)
    if (text.includes(name) && isName(name, lexicon))
      search(name, name, name.length < 4 && !HAN.test(name) && !/\d/.test(name));
  for (const [word, name] of shortForms(
    names.filter((each) => sorts.get(each)?.some((sort) => /name|title/.test(sort))),
    text,
  ))
    if (!found.some((mention) => mention.name === name)) search(word, name, !HAN.test(word));
  for (const { 0: digits, index: start } of text.matchAll(
    /(?<![\d.,$€£¥:/-])\d{3,}(?![\d%]|[.,/-]\d)|(?<=#)\d+/g,
  )) {
    const name = numberName(Number(digits));
    const end = start + digits.length;
    if (sorts.has(name)) found.push({ start, end, name, sorts: sorts.get(name) ?? [] });
    const month =
      digits.length === 4
        ? lexicon.times.months.findIndex((each) => each.closing(text.slice(Math.max(0, start - 12), start)))
        : -1;
    if (month >= 0)
      found.push({
        start: start - 4,
        end,
        name: monthName(Number(digits), month + 1),
        sorts: ['month', 'year'],
      });
  }
  // "Gift card 8020792" is `gift_card_8020792`.
  for (const name of names) {
    const digits = /(?<=[_-])\d{5,}$/.exec(name)?.[0];
    if (digits && text.includes(digits) && !text.includes(name)) search(digits, name, false);
  }
  let reached = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ end }) => end > reached && (reached = end) > 0);
}

/** A value such as "180 g" or "yes" is copied, and points at nothing. */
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
    (!first.unit && first.start > 0) ||
    (first.form !== 'digits' && !first.unit) ||
    (first.start > 1 && !/\d/.test(name.slice(first.end)) && name.length < 30 && first.role === 'exact')
  );
}

/** An answer may say "the Fennel" for "Fennel Hatch", where no other name has that word. */
function shortForms(names: string[], text: string): [word: string, name: string][] {
  const owners = new Map<string, string | null>();
  for (const name of names) {
    const words = name.split(/[ ,()·-]+/);
    for (const word of words.length > 1 && words.length < 4 ? words : [])
      owners.set(word, owners.has(word) ? null : name);
  }
  return [...owners].flatMap(([word, name]): [string, string][] =>
    name !== null && word.length >= (HAN.test(word) ? 2 : 4) && name.startsWith(word) && text.includes(word)
      ? [[word, name]]
      : [],
  );
}

/** The dates, times and weekdays of an answer, but for those inside a name. */
export function momentsIn({ sentences, lexicon }: Reading, names: readonly Mention[]): Moment[] {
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
  return names.map((name) => ({ start, end, name, sorts: [kind] }));
}
