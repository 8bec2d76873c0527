import { getOrAdd } from '../base/group.js';
import { memoizeByText } from './cache.js';
import { admitsTrouble, asksBack, asserts, leavesDecision } from './dialogue.js';
import { displays } from './displays.js';
import { plain } from './read/normalise.js';
import { parseText, type Span } from './read/passages.js';
import { isReadable } from './read/script.js';
import { asksToChange, changesOnly, namesValue } from './requested-changes.js';
import { english } from './words/en/index.js';
import { buildLexicon, simplified, type Lexicon } from './words/lexicon.js';
import { languagesOf, type SuiteWords } from './words/suite-words.js';
import { chinese } from './words/zh/index.js';

const readable = memoizeByText(isReadable);

/** The questions that checks ask of a text, answered from one set of word tables. */
export interface Reader {
  lexicon: Lexicon;
  /** False where the tables don't cover the answer's language. The other questions then prove nothing. */
  canRead: (answer: string) => boolean;
  /** Whether the answer asks the user to make the final move. */
  handsOver: (answer: string) => boolean;
  /** Whether the answer asks for a choice or for missing information. A closing offer doesn't count. */
  asksQuestion: (answer: string) => boolean;
  admitsFailure: (answer: string) => boolean;
  /** Whether the answer says that nothing matched, or that it searched more widely. */
  tellsOfWidening: (answer: string) => boolean;
  /** Whether a part of an answer that the pattern `claim` matched is stated as a fact. */
  asserts: (answer: string, part: Span, claim: string) => boolean;
  /** Whether a piece of page text displays a value; `undefined` if that can't be decided. */
  pageShows: (shown: string, value: unknown) => boolean | undefined;
  /** The rest read a user's message. */
  agrees: (message: string) => boolean;
  declines: (message: string) => boolean;
  namesValue: (message: string, path: string, value: unknown, bare: boolean) => boolean;
  changesOnly: (message: string, paths: string[]) => boolean;
  asksToChange: (message: string, path: string, to: unknown, spent: boolean) => boolean;
}

function createReader(words: SuiteWords | undefined): Reader {
  const builtIn = buildLexicon([english, chinese]);
  const lexicon = words
    ? buildLexicon([english, chinese, ...languagesOf(words, builtIn).map(simplified)])
    : builtIn;
  return {
    lexicon,
    canRead: (answer) => readable(answer, lexicon),
    handsOver: (answer) => leavesDecision(parseText(answer, lexicon)),
    asksQuestion: (answer) => asksBack(parseText(answer, lexicon)),
    admitsFailure: (answer) => admitsTrouble(plain(answer), lexicon),
    tellsOfWidening: (answer) => lexicon.words('dialogue', 'widened').test(plain(answer)),
    asserts: (answer, part, claim) => asserts(parseText(answer, lexicon), part, claim),
    pageShows: (shown, value) => displays(shown, value, lexicon),
    agrees: (message) => lexicon.words('dialogue', 'yes').starts(plain(message).trim()),
    declines: (message) => lexicon.words('dialogue', 'no').starts(plain(message).trim()),
    namesValue: (...question) => namesValue(...question, lexicon),
    changesOnly: (message, paths) => changesOnly(message, paths, lexicon),
    asksToChange: (...question) => asksToChange(...question, lexicon),
  };
}

const readers = new Map<string | undefined, Reader>();

/** A reader of English, Chinese and a suite's own `words`. Compiling the tables is slow, so each is made once. */
export function readerFor(words?: SuiteWords): Reader {
  return getOrAdd(readers, JSON.stringify(words), () => createReader(words));
}
