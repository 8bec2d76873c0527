import { Converter } from 'opencc-js/t2cn';
import { getOrAdd } from '../../base/group.js';

/** Text in the spelling that the word tables use, with a map back to the original. */
interface Normalised {
  text: string;
  /** For each position in `text`, its position in the original. */
  origins: number[];
}

export const HAN = /[\u3400-\u9fff]/;

const PUNCTUATION: Record<string, string> = {
  '’': "'",
  '‘': "'",
  '“': '"',
  '”': '"',
  '–': '-',
  '—': '-',
  '−': '-',
  '￥': '¥',
  '‑': '-',
  '\t': ' ',
  '\u00a0': ' ',
  '\u202f': ' ',
  '\u3000': ' ',
  '\r': '',
  '*': '',
  '`': '',
};

let convert: ((text: string) => string) | undefined;
// The converter takes the 么 of 什么 for a rare Traditional character, and would fold it to 幺.
const simplifiedCharacters = new Map([['么', '么']]);

/** Folds Traditional to Simplified a character at a time, so that no position moves. */
export function simplify(text: string): string {
  return text.replace(/[\u3400-\u9fff]/g, (character) =>
    getOrAdd(simplifiedCharacters, character, () => {
      convert ??= Converter({ from: 'tw', to: 'cn' }) as (text: string) => string;
      const converted = convert(character);
      return converted.length === 1 ? converted : character;
    }),
  );
}

function fold(character: string): string {
  const code = character.charCodeAt(0);
  const narrow = code >= 0xff01 && code <= 0xff5e ? String.fromCharCode(code - 0xfee0) : character;
  const unaccented = code >= 0xc0 && code <= 0x24f ? narrow.normalize('NFD').charAt(0) : narrow;
  const lower = PUNCTUATION[narrow] ?? unaccented.toLowerCase();
  return lower.length > 1 ? narrow : lower;
}

/** Drops case, accents, emphasis, wide forms, the difference between the scripts, and spaces beside Chinese. */
export function normalise(original: string): Normalised {
  return /[^ -~\n]/.test(original) ? foldEach(simplify(original)) : foldAscii(original);
}

/** Most answers need only their case, emphasis and runs of spaces dropped, which is many times faster. */
function foldAscii(source: string): Normalised {
  if (source.includes('*') && /(?:^|[\n `])\*+ |[\d)]\*[\d$(]/.test(source)) return foldEach(source);
  const origins: number[] = [];
  let [text, from, last, indenting] = ['', 0, '', true];
  for (let index = 0; index < source.length; index++) {
    const character = source.charAt(index);
    if (character === '*' || character === '`' || (character === ' ' && last === ' ' && !indenting)) {
      text += source.slice(from, index);
      from = index + 1;
      continue;
    }
    indenting = character === '\n' || (indenting && character === ' ');
    last = character;
    origins.push(index);
  }
  return { text: (text + source.slice(from)).toLowerCase(), origins };
}

function foldEach(source: string): Normalised {
  const characters: string[] = [];
  const origins: number[] = [];
  let indenting = true;
  for (let index = 0; index < source.length; index++) {
    const raw = source.charAt(index);
    // Most characters are plain small letters, which need none of what follows.
    if (raw >= 'a' && raw <= 'z') {
      indenting = false;
      characters.push(raw);
      origins.push(index);
      continue;
    }
    let character = fold(raw);
    if (raw === '*' && source[index + 1] === ' ') {
      if (indenting) character = '-';
      else if (source[index - 1] === ' ') character = '×';
    }
    if (raw === '*' && /^[\d)]\*[\d$(]$/.test(source.slice(index - 1, index + 2))) character = '×';
    // A wide comma between digits ends a clause; a narrow one would join two numbers.
    if (raw === '，' && /\d/.test(source.charAt(index - 1)) && /\d/.test(source.charAt(index + 1)))
      character = '、';
    if (character === '') continue;
    const last = characters.at(-1) ?? '';
    if (!indenting && character === ' ' && (last === ' ' || HAN.test(last))) continue;
    if (!indenting && last === ' ' && HAN.test(character) && !/^[-.]$/.test(characters.at(-2) ?? '')) {
      characters.pop();
      origins.pop();
    }
    indenting = character === '\n' || (indenting && character === ' ');
    characters.push(character);
    origins.push(index);
  }
  return { text: characters.join(''), origins };
}

/** The normalised text alone, for evidence, whose positions nobody quotes. */
export function plain(text: string): string {
  return /[^ -~]|[*`]| {2}/.test(text) ? normalise(text).text : text.toLowerCase();
}

// Results repeat their keys.
const spelt = new Map<string, string>();
const LONGEST_KEY = 60;
const MOST_KEYS = 10_000;

/** `seatsLeft`, `seats_left` and `SEATS-LEFT` all give "seats left". */
export function spellOut(identifier: string): string {
  let words = spelt.get(identifier);
  if (words === undefined) {
    words = plain(identifier.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/[_.-]+/g, ' '));
    if (identifier.length <= LONGEST_KEY && spelt.size < MOST_KEYS) spelt.set(identifier, words);
  }
  return words;
}
