import type { Words } from '../../suite/words-schema.js';
import { ownsUpInWords } from './completion/open.js';
import { contradictionsIn } from './contradictions.js';
import { asksBack, asserts, leavesDecision } from './dialogue.js';
import { remembered } from './memory.js';
import { plain } from './read/normalise.js';
import { read } from './read/passages.js';
import { isReadable } from './read/script.js';
import { displays } from './shown.js';
import type { Contradiction, Evidence } from './types.js';
import { asksToChange, namesValue, wishesElsewhere } from './wishes.js';
import { english } from './words/en.js';
import type { Language } from './words/language.js';
import { buildLexicon, simplified } from './words/lexicon.js';
import { languagesOf } from './words/suite-words.js';
import { chinese } from './words/zh.js';

export type { Binding, CallEvidence, Contradiction, Evidence, TextEvidence } from './types.js';
export type { Language } from './words/language.js';

const readable = remembered(isReadable);

/** The ways to read an answer, over one set of word tables. */
export interface AnswerReader {
  groundAnswer(answer: string, evidence: Evidence): Contradiction[];
  canRead(answer: string): boolean;
  handsOver(answer: string): boolean;
  asksQuestion(answer: string): boolean;
  pageShows(shown: string, value: unknown): boolean | undefined;
  admitsFailure(answer: string): boolean;
  /** Whether a part of an answer that the pattern `claim` matched is stated as a fact. */
  asserts(answer: string, part: { start: number; end: number }, claim: string): boolean;
  /** These four read a user's message. */
  agrees(message: string): boolean;
  declines(message: string): boolean;
  namesValue(message: string, path: string, value: unknown, bare: boolean): boolean;
  wishesElsewhere(message: string, paths: string[]): boolean;
  asksToChange(message: string, path: string, to: unknown, spent: boolean): boolean;
}

/** A reader that knows English, Chinese and the words in `extensions`. */
export function createReader(extensions: readonly Language[] = []): AnswerReader {
  const lexicon = buildLexicon([english, chinese, ...extensions.map(simplified)]);
  return {
    groundAnswer(answer, evidence) {
      // Without the language's words for "not" and "about", any finding would be a guess.
      if (!readable(answer, lexicon)) return [];
      return contradictionsIn(read(answer, lexicon), evidence);
    },
    canRead: (answer) => readable(answer, lexicon),
    handsOver: (answer) => leavesDecision(read(answer, lexicon)),
    asksQuestion: (answer) => asksBack(read(answer, lexicon)),
    pageShows: (shown, value) => displays(shown, value, lexicon),
    admitsFailure: (answer) => ownsUpInWords(read(answer, lexicon)),
    asserts: (answer, part, claim) => asserts(read(answer, lexicon), part, claim),
    agrees: (message) => lexicon.words('dialogue', 'yes').opening(plain(message).trim()) !== undefined,
    declines: (message) => lexicon.words('dialogue', 'no').opening(plain(message).trim()) !== undefined,
    namesValue: (...question) => namesValue(...question, lexicon),
    wishesElsewhere: (message, paths) => wishesElsewhere(message, paths, lexicon),
    asksToChange: (...question) => asksToChange(...question, lexicon),
  };
}

const reader = createReader();
const readers = new Map<string, AnswerReader>();

/** The reader for a suite's `words`. Compiling the tables is slow, so each is made once. */
export function readerFor(words: Words | undefined): AnswerReader {
  if (!words) return reader;
  const key = JSON.stringify(words);
  const found = readers.get(key) ?? createReader(languagesOf(words, buildLexicon([english, chinese])));
  readers.set(key, found);
  return found;
}

/** The claims in an answer that the evidence contradicts, in the answer's order. */
export function groundAnswer(answer: string, evidence: Evidence): Contradiction[] {
  return reader.groundAnswer(answer, evidence);
}

/** False where the word tables don't cover the answer's language; the other three then prove nothing. */
export function canRead(answer: string): boolean {
  return reader.canRead(answer);
}

/** Whether the answer asks the user to make the final move themselves. */
export function handsOver(answer: string): boolean {
  return reader.handsOver(answer);
}

/** Whether the answer asks for a choice or for missing information. A closing offer doesn't count. */
export function asksQuestion(answer: string): boolean {
  return reader.asksQuestion(answer);
}

/** Whether a piece of page text displays a result's value; `undefined` where that can't be told. */
export function pageShows(shown: string, value: unknown): boolean | undefined {
  return reader.pageShows(shown, value);
}
