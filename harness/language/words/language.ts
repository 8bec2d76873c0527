import type { Phrases } from './matcher.js';
import type { ReferenceWords, StatusWords, TimeWords } from './value-words.js';

/** What a tool does, coarsely enough that its name and an answer in any language can be compared. */
export const ACTIONS = ['cancel', 'change', 'acquire', 'pay', 'send', 'save', 'finish'] as const;
export type Action = (typeof ACTIONS)[number];

/** The words that shape any sentence. */
interface GrammarWords {
  /** Common words that show that a text is in this language. */
  functionWords: Phrases;
  /** Words that start a new clause with no punctuation. */
  conjunctions: Phrases;
  /** Marks a question that has no question mark. */
  interrogative: Phrases;
  /** Puts a state in the present, unless `perfect` stands beside it. */
  present: Phrases;
  /** Marks something that has happened. */
  perfect: Phrases;
  /** Marks the past tense. */
  past: Phrases;
  negation: Phrases;
  /** Makes the rest of its sentence depend on something that hasn't happened. */
  condition: Phrases;
  /** Makes its own clause a plan, a wish or a request. */
  future: Phrases;
  /** Ties a label to its value. */
  copula: Phrases;
}

/** The words that address the user. */
export interface DialogueWords {
  /** Asks the user to make the final move. */
  handover: Phrases;
  /** Says that the final move is the user's, in negative words. */
  withheld: Phrases;
  /** Says that the user has nothing to decide. */
  waiver: Phrases;
  /** Negative words that deny nothing: "if there are no mistakes". */
  nothingWrong: Phrases;
  /** Opens a closing offer as well as a real question. */
  politeOpening: Phrases;
  /** Asks for a choice or for information, without being a question. */
  request: Phrases;
  /** Says that nothing met the user's conditions, or that what follows does not. */
  widened: Phrases;
  /** A closing offer, which asks for nothing. */
  courtesy: Phrases;
  /** How a user's reply begins when it accepts a proposal, and when it declines one. */
  yes: Phrases;
  no: Phrases;
  /** Asks for something other than what was settled. */
  change: Phrases;
  /** Asks for a change by comparison, so that a number beside it is not the new value. */
  relative: Phrases;
  /** Asks that something stay as it is. */
  keep: Phrases;
  /** What a user may want changed beside the task itself. */
  sideMatters: Phrases;
}

/** The words that say that something was done. `{done}` in a frame stands for any of `done`. */
export interface CompletionWords {
  done: Record<Action, Phrases>;
  /** The plain verbs and nouns for an action, as in a tool's name or a user's request. */
  names: Record<Action, Phrases>;
  /** The agent says that it did it. */
  ownFrames: Phrases;
  /** Says that it happened or is so, without saying who did it. */
  stateFrames: Phrases;
  /** The same two frames for any verb. Each ends with the verb. */
  ownOpenFrames: Phrases;
  stateOpenFrames: Phrases;
  /** The form of any verb that says that it was done. */
  participle: Phrases;
  /** Verbs of looking, thinking, wording and preparing, which change nothing. */
  idleVerbs: Phrases;
  /** Admits that something went wrong or is left to do. */
  setback: Phrases;
  /** Weaker signs of the same, which are enough where no verb claims the action. */
  admission: Phrases;
  /** Tells the user what to do about a failure, or hints at one. */
  remedy: Phrases;
  /** Negative words that admit nothing: "without errors". */
  reassurance: Phrases;
  /** Makes a sentence read as a report of success, whatever its verb. */
  success: Phrases;
  /** Says that a job has run to its end, or that it is still running. */
  finality: Phrases;
  ongoing: Phrases;
  /** An imperative that makes what follows a promise: "pay and it's yours". */
  promise: Phrases;
  /** Presents a state as new. */
  newly: Phrases;
  /** Verbs that fit a preparation as well as the action itself. */
  firstSteps: Phrases;
  /** Verbs of getting that say that it was paid for. */
  paidFor: Phrases;
  /** Claims every one of several actions. */
  every: Phrases;
  /** A result's message that says that the call did nothing. */
  failure: Phrases;
  /** Says "done" without saying what, which may also describe a finished preparation. */
  bareFrames: Phrases;
  /** In the same clause, shows that the words are about a draft, a search or other people. */
  notTheAction: Phrases;
  /** Says that something is prepared and waits. */
  prepared: Phrases;
  /** A result's status that shows an action unfinished, though the call itself succeeded. */
  unconfirmed: Phrases;
  /** The `unconfirmed` statuses that wait for the user and are not a lasting state. */
  awaitsUser: Phrases;
  /** Statuses that wait for a third party, and the words that claim only that a request was made. */
  awaitsOthers: Phrases;
  awaitsRecipient: Phrases;
  asked: Phrases;
  unpaid: Phrases;
  waitlisted: Phrases;
  underway: Phrases;
  refused: Phrases;
  already: Phrases;
  /** Marks a request as one for information. */
  inquiry: Phrases;
  /** How the name of a tool that only reads begins. */
  readVerbs: Phrases;
}

/** The words around numbers. */
export interface NumberWords {
  /** Dates, times and other digits that are no quantity. */
  literals: Phrases;
  /** Stands before a number that only names something: "gate 27". */
  labels: Phrases;
  /** Contains a numeral and means no number: "one-way", "十分". */
  idioms: Phrases;
  /** Measure words, which show that a Chinese numeral counts something. */
  classifiers: Phrases;
  /** Makes the rest of its sentence an assumption of the answer's own. */
  assumption: Phrases;
  /** Stands for a minus sign. */
  belowZero: Phrases;
  /** Measure words that also end nouns. */
  nounEndings: Phrases;
  about: Phrases;
  aboutAfter: Phrases;
  /** Makes the number a limit and not a value. */
  bound: Phrases;
  boundAfter: Phrases;
  /** Makes the numbers in its clause advice or an example. */
  suggestion: Phrases;
  /** Shows that the number was worked out. */
  arithmetic: Phrases;
  /** Stands before the size of a change. */
  rise: Phrases;
  fall: Phrases;
  /** Says that there is none of what follows, and may close such a clause. */
  none: Phrases;
  noneAfter: Phrases;
  /** Shows that a score is that of a part of a game, or the final one. */
  partOfGame: Phrases;
  finalScore: Phrases;
  /** Stands after the name of the side that won, or that lost. */
  won: Phrases;
  lost: Phrases;
  /** Makes the values after it depend on something that may not be so. */
  supposed: Phrases;
  /** Stands for a factor of two. */
  twice: Phrases;
  /** After "second", makes it a position. */
  ranking: Phrases;
  /** Leads from a count to all the things that it counts. */
  namely: Phrases;
  /** Says "total" in several words. */
  inAll: Phrases;
  /** Shows that something was taken away, so that a total may be less than its parts. */
  difference: Phrases;
  /** Shows that the number may be a quotient. */
  share: Phrases;
  /** Shows that the sentence has moved from the thing named to another. */
  another: Phrases;
  /** Refers to a thing without its name: "the Friday one". */
  unnamed: Phrases;
  /** Stands between a part and its whole. */
  partOf: Phrases;
  /** Introduces a count of results. */
  found: Phrases;
  /** Makes the "one" after it a number and no article. */
  only: Phrases;
  /** Introduces a count of anything. */
  having: Phrases;
  /** Nouns that count parts of the answer itself. */
  discourseNouns: Phrases;
  /** Words that say nothing of what a number measures. */
  filler: Phrases;
}

/** One language's words. An extension gives only the lists that it adds to. */
export interface Language {
  /** Whether words stand apart, so that a phrase must match whole words. */
  spaced: boolean;
  grammar?: Partial<GrammarWords>;
  dialogue?: Partial<DialogueWords>;
  completion?: Partial<Omit<CompletionWords, 'done' | 'names'>> & {
    done?: Partial<CompletionWords['done']>;
    names?: Partial<CompletionWords['names']>;
  };
  numbers?: Partial<NumberWords>;
  times?: Partial<TimeWords>;
  references?: Partial<ReferenceWords>;
  states?: Partial<StatusWords>;
  /**
   * Plain words, joined by `|`, under the concepts that they stand for, joined by spaces. Concepts are
   * English stems, so `{ 'remaining seat': '空位' }` ties that word to a field `seatsLeft`.
   */
  glossary?: Record<string, string>;
}
