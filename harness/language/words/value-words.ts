import type { Phrases } from './matcher.js';

/** The words of dates and times. */
export interface TimeWords {
  /** Shapes with the groups `year`, `era`, `month`, `day` and `lastDay`. A month is a numeral or one of `months`. */
  dates: Phrases;
  /** Shapes with the groups `hour`, `part` and `minute` (or `minute2` to `minute4`); `short` counts the minutes back. */
  clocks: Phrases;
  /** A quick filter: every text with a date or a time has one of these. */
  hints: Phrases;
  /** From January, and from Sunday. */
  months: Phrases;
  weekdays: Phrases;
  /** The year before the first of the calendar that the group `era` counts in. */
  eraStart: number;
  /** Minutes that are said as a part of the hour. */
  fractions: Record<string, number>;
  /** A unit of days that never counts both ends. */
  nights: Phrases;
  /** A month and a year with no day. */
  monthOfYear: Phrases;
  /** Joins the ends of a range. */
  until: Phrases;
  morning: Phrases;
  afternoon: Phrases;
  /** Like `afternoon`, but twelve is midnight and the small hours are the next morning. */
  night: Phrases;
  noon: Phrases;
  midnight: Phrases;
  /** Stands before "4/5" when that is a date. */
  dateCues: Phrases;
  /** What may stand between a date and its weekday. */
  joiners: Phrases;
  /** Names of zones, under IANA names or offsets joined by spaces. Cities in IANA names need no entry. */
  zones: Record<string, string>;
  /** Shows that a place is named for its time zone. */
  zoneNamed: Phrases;
  /** A zone that the words don't give: "your time". */
  someZone: Phrases;
  /** Counts from a day that the evidence may not give. */
  relative: Phrases;
  today: Phrases;
  tomorrow: Phrases;
  /** Stands before today's date in a prompt. */
  todayIs: Phrases;
  /** Shows that a time falls on the day after its date. */
  overnight: Phrases;
  /** Stands before a time that is a limit or a guess, and so need not be any field's. */
  loose: Phrases;
  looseAfter: Phrases;
  /** Shows that a duration is the time between two moments. */
  span: Phrases;
  /** Shows that it is a margin or a rule, and spans nothing. */
  margin: Phrases;
}

/** The words around ids and addresses. */
export interface ReferenceWords {
  /** Stands before a code that only a system could have given. */
  codeLabels: Phrases;
  /** Stands before the last digits of a longer code. */
  endings: Phrases;
  /** Begins a public name with many digits. */
  standards: Phrases;
  phoneLabels: Phrases;
  /** In a script with no capitals: a person's full name, and what stands before one. */
  personName: Phrases;
  beforeName: Phrases;
  /** Makes what follows a sample of a format. */
  example: Phrases;
}

interface StateWords {
  /** As a result's value, or as the key of a boolean. */
  values?: string;
  /** As an answer asserts it. */
  said?: string;
}

/** Scales of states that exclude each other. Languages add to a state by giving it the same name. */
export type Scales = Record<string, Record<string, StateWords>>;

/** The words around states. */
export interface StatusWords {
  scales: Scales;
  /** States that one passes through, under the later state: what was delivered has been shipped. */
  implies: Record<string, readonly string[]>;
  /** Words in a key that don't say what has the state. */
  keyFiller: Phrases;
  /** Words in a key that invert its boolean. */
  keyNegation: Phrases;
  /** Says that a feature is there, or isn't. */
  present: Phrases;
  absent: Phrases;
  /** The same as a result's whole value. */
  had: Phrases;
  lacked: Phrases;
  /** A status that is an unfinished stage. */
  unfinished: Phrases;
  /** Says that the last stage has been reached. */
  finished: Phrases;
  /** Mentions an unfinished stage, or a hope. */
  meanwhile: Phrases;
  /** Says that something comes with a thing, or costs nothing. */
  perk: Phrases;
  /** Offers for money what a result says isn't included. */
  atAPrice: Phrases;
  /** Denies the word right after it. */
  denial: Phrases;
  /** Denies the label right before it: "Refundable: no". */
  labelledNo: Phrases;
  /** A boolean, as a page shows it. */
  yes: Phrases;
  no: Phrases;
  /** Opens an answer to a question of yes or no. */
  replyYes: Phrases;
  replyNo: Phrases;
  /** Shows that a question wants more than that, or that a reply gives more. */
  notYesOrNo: Phrases;
  qualified: Phrases;
  /** Asks for permission. */
  mayI: Phrases;
  /** Concepts that may stand for whatever a result describes. */
  things: Phrases;
  /** Puts the state at another time, or in doubt. */
  notNow: Phrases;
  /** Words before a state that don't name another subject for it. */
  asides: Phrases;
}
