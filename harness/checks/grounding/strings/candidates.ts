import type { Field } from '../facts/facts.js';
import { questionOf } from '../facts/scene.js';
import type { Scene } from '../facts/scene.js';
import { without } from '../read/literals.js';
import { HAN, plain } from '../read/normalise.js';
import { quoteOf } from '../read/passages.js';
import type { Reading, Sentence, Span } from '../read/passages.js';
import { termsOf } from '../read/terms.js';
import type { Lexicon } from '../words/lexicon.js';
import { matchesOf, type Matcher } from '../words/matcher.js';
import { NAMES } from '../words/keys.js';

export type Sort = 'person' | 'place' | 'firm';

/** Words in an answer that are shaped like a name. */
export interface Candidate extends Span {
  /** The words that would have to be in the evidence. */
  parts: string[];
  /** Whether its shape alone makes it a name like the field's, whatever stands around it. */
  isAlike: boolean;
}

const CAPITALISED = /\p{Lu}[\p{Script=Latin}'’-]+(?: \p{Lu}[\p{Script=Latin}'’-]+){0,4}(?![\w@])/gu;

export function wordsOf(name: string): string[] {
  return name.replace(/'s\b/g, '').match(/\p{Script=Latin}{2,}/gu) ?? [];
}

function isCommon(word: string, lexicon: Lexicon): boolean {
  return (
    [
      lexicon.words('naming', 'common'),
      lexicon.words('naming', 'titles'),
      lexicon.words('numbers', 'filler'),
      lexicon.words('numbers', 'currencies'),
      lexicon.words('times', 'months'),
      lexicon.words('times', 'weekdays'),
      lexicon.anyUnit,
    ].some((words) => words.whole(word)) ||
    lexicon.times.zones.some(({ matcher }) => word.length < 5 && matcher.whole(word))
  );
}

/** The runs of capitalised words in a sentence, beside a field with a name in Latin letters. */
export function capitalised(sentence: Sentence, field: Field, reading: Reading): Candidate[] {
  const { lexicon, origins } = reading;
  const quote = quoteOf(reading, sentence);
  const own = wordsOf(field.text);
  return matchesOf(CAPITALISED, quote.text).flatMap((match): Candidate[] => {
    const start = origins.indexOf(quote.start + match.index, sentence.start);
    const text = plain(match[0]);
    const words = wordsOf(text).filter((word) => !isCommon(word, lexicon));
    const isAlike = words.length === own.length && own.length > 1 && words.some((word) => own.includes(word));
    // A sentence's first word has a capital anyway.
    const isFirst = start === sentence.start && !HAN.test(sentence.text) && text.startsWith(words[0] ?? '');
    const parts = words.slice(isFirst && !isAlike ? 1 : 0).filter((word) => !own.includes(word));
    const end = start + text.length;
    const after = reading.text.slice(end, end + 12).trimStart();
    const isLabel = after.startsWith(':') || lexicon.words('naming', 'screens').opening(after) !== undefined;
    // "Munich" may render "München", and "Street" "St".
    const isRespelt = parts.some((part) =>
      own.some(
        (word) =>
          !words.includes(word) &&
          word[0] === part[0] &&
          (word.length < 4 || /[^a-z]/.test(word) || part.startsWith(word) || word.startsWith(part)),
      ),
    );
    const isInitials = text === own.map((word) => word[0]).join('');
    return start < 0 || parts.length === 0 || isLabel || isRespelt || isInitials
      ? []
      : [{ start, end, parts, isAlike }];
  });
}

/** The part of a Chinese name that tells it from others of its sort: 玉山 of 玉山银行. */
export function stemOf(name: string, lexicon: Lexicon): string {
  const ending =
    lexicon.words('naming', 'endings').closing(name) ?? lexicon.words('naming', 'titles').closing(name) ?? '';
  return name.slice(0, name.length - ending.length) || name;
}

/** A stretch of text that begins and ends as the name does, and differs in the middle. */
function twinOf(name: string, text: string): { start: number; part: string } | undefined {
  const head = name.slice(0, 2);
  for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
    const other = text.slice(start, start + name.length);
    const part = other.replace(/./g, (character, at: number) => (character === name[at] ? '' : character));
    const isTwin =
      other.length === name.length && other.at(-1) === name.at(-1) && /^[\u3400-\u9fff]+$/.test(other);
    if (isTwin && part !== '' && part.length * 2 <= name.length) return { start, part };
  }
  return undefined;
}

/** Chinese has no capitals, so a name shows by its ending, its surname, or the verb after it. */
export function shapedLike(
  sentence: Sentence,
  field: Field,
  sort: Sort | undefined,
  scene: Scene,
): Candidate[] {
  const { lexicon } = scene.reading;
  const naming = (
    list: 'endings' | 'cities' | 'surnames' | 'titles' | 'acts' | 'breaks' | 'common',
  ): Matcher => lexicon.words('naming', list);
  const { text } = sentence;
  const cut = without(text, naming('breaks'));
  const found: Candidate[] = [];
  const add = (start: number, stem: string, length: number, isAlike: boolean): void => {
    if (stem.length < 2 || naming('common').test(stem)) return;
    const at = sentence.start + start;
    found.push({ start: at, end: at + length, parts: [stem], isAlike });
  };
  const runBefore = (end: number): string => /[\u3400-\u9fff]{0,7}$/.exec(cut.slice(0, end))?.[0] ?? '';
  const isWord = (stem: string): boolean => termsOf(stem, lexicon).some((term) => !HAN.test(term));

  const twin = twinOf(field.text, cut);
  if (twin && !naming('common').test(twin.part) && !isWord(twin.part))
    found.push({
      start: sentence.start + twin.start,
      end: sentence.start + twin.start + field.text.length,
      parts: [text.slice(twin.start, twin.start + field.text.length)],
      isAlike: true,
    });
  const isWhere = sort === 'place' && lexicon.words('naming', 'where').test(questionOf(scene));
  const ending = naming('endings').closing(field.text);
  for (const { index, 0: word } of ending === undefined ? [] : naming('endings').all(text)) {
    const stem = runBefore(index);
    const isKin = word === ending || isWhere || (sort === 'firm' && word.length > 1 && ending?.length === 2);
    if (isKin && stem.length < 7 && !isWord(stem))
      add(index - stem.length, stem, stem.length + word.length, false);
  }
  const city = naming('cities').opening(field.text);
  if (city !== undefined && !scene.reading.text.includes(city)) {
    const rest = field.text.slice(city.length);
    // "From Tainan, take the train" gives no place of the result's, unless that is where something came from.
    const isOrigin = NAMES.from.test(field.key) || !lexicon.words('naming', 'where').test(questionOf(scene));
    for (const { index, 0: word } of naming('cities').all(text))
      if (
        (sort !== undefined &&
          (isOrigin || lexicon.words('naming', 'from').closing(text.slice(0, index)) === undefined)) ||
        (rest !== '' && text.startsWith(rest, index + word.length))
      )
        add(index, word, word.length, true);
  }

  const surname = naming('surnames').opening(field.text);
  if (
    surname !== undefined &&
    stemOf(field.text, lexicon).length <= 3 &&
    sort !== 'place' &&
    ending === undefined
  ) {
    for (const { index, 0: word } of naming('surnames').all(text)) {
      for (const given of [2, 1, 0]) {
        const end = index + word.length + given;
        const [name, rest] = [cut.slice(index, end), text.slice(end)];
        const title = naming('titles').opening(rest) ?? '';
        const isMarked = title !== '' || (given > 0 && naming('acts').opening(rest) !== undefined);
        const isWhole = given === 2 && !HAN.test(cut.charAt(end));
        if (/[^\u3400-\u9fff]/.test(name) || !(isMarked || isWhole) || isWord(name)) continue;
        // 王医师 is a way to say 王小明.
        if (word !== surname || (given > 0 && !naming('titles').test(name)))
          add(index, given === 0 ? name + title : name, name.length, false);
        break;
      }
    }
  } else if (sort === 'firm') {
    for (const { index } of naming('acts').all(text)) {
      const stem = runBefore(index);
      if (stem.length < 7 && !isWord(stem) && text[index - stem.length - 1] !== undefined)
        add(index - stem.length, stem, stem.length, false);
    }
  }
  return found;
}
