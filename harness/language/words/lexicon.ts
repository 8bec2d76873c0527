import { distinct } from '../../base/group.js';
import { simplify } from '../read/normalise.js';
import { stemOf } from '../read/stems.js';
import { ACTIONS, type Action, type Language } from './language.js';
import { Matcher, type Phrases } from './matcher.js';

type Section = 'grammar' | 'dialogue' | 'completion' | 'numbers' | 'times' | 'references' | 'states';
type ListName<S extends Section> = {
  [K in keyof NonNullable<Language[S]>]-?: NonNullable<NonNullable<Language[S]>[K]> extends Phrases
    ? K
    : never;
}[keyof NonNullable<Language[S]>] &
  string;

/** One state on a scale, in every language. */
export interface State {
  scale: string;
  name: string;
  values: Matcher;
  said: Matcher;
  implies: readonly string[];
}

/** The words of all languages at once, since answers mix them. */
export interface Lexicon {
  words<S extends Section>(section: S, list: ListName<S>): Matcher;
  done: Record<Action, Matcher>;
  names: Record<Action, Matcher>;
  times: {
    dates: RegExp[];
    clocks: RegExp[];
    months: Matcher[];
    weekdays: Matcher[];
    eraStart: number;
    fractions: Record<string, number>;
    zones: { zones: string[]; matcher: Matcher }[];
  };
  states: State[];
  /** Any state's value. Most values are none, and one search is faster than one for each state. */
  anyState: Matcher;
  /** From a word to the concepts that it stands for. */
  glossary: Map<string, string[]>;
}

/** A position that isn't inside a word. Unlike `\b`, it lets a phrase begin or end with punctuation. */
export const EDGE = '(?:(?<![a-z])|(?![a-z]))';

function matcherOf(
  languages: readonly Language[],
  pick: (language: Language) => Phrases | undefined,
): Matcher {
  const sources = languages.flatMap((language) => {
    const phrases = pick(language);
    if (!phrases?.length) return [];
    const source = phrases
      .join('|')
      .replaceAll('{done}', () => anyAction(language.completion?.done))
      .replaceAll('{name}', () => anyAction(language.completion?.names));
    return [language.spaced ? `${EDGE}(?:${source})${EDGE}` : source];
  });
  return new Matcher(sources.join('|') || '(?!)');
}

function anyAction(table: Partial<Record<Action, Phrases>> | undefined): string {
  return `(?:${
    Object.values(table ?? {})
      .flat()
      .join('|') || '(?!)'
  })`;
}

/** An extension's verbs must fit the frames of the language that it extends, and the other way round. */
function poolVerbs(languages: readonly Language[]): Language[] {
  return languages.map((language) => {
    const kin = languages.filter((other) => other.spaced === language.spaced);
    const pool = (table: 'done' | 'names'): Record<Action, Phrases> =>
      byAction((action) => kin.flatMap((other) => other.completion?.[table]?.[action] ?? []));
    return { ...language, completion: { ...language.completion, done: pool('done'), names: pool('names') } };
  });
}

function byAction<T>(make: (action: Action) => T): Record<Action, T> {
  return Object.fromEntries(ACTIONS.map((action) => [action, make(action)])) as Record<Action, T>;
}

/** Lets an extension be written in Traditional characters. */
export function simplified(language: Language): Language {
  return JSON.parse(simplify(JSON.stringify(language))) as Language;
}

export function buildLexicon(languages: readonly Language[]): Lexicon {
  const pooled = poolVerbs(languages);
  const matchers = new Map<Section, Map<string, Matcher>>();
  const states = statesOf(languages);
  const glossary = new Map<string, string[]>();
  for (const [concepts, words] of languages.flatMap((language) => Object.entries(language.glossary ?? {}))) {
    for (const word of words.split('|'))
      glossary.set(word, distinct([...(glossary.get(word) ?? []), ...concepts.split(' ').map(stemOf)]));
  }
  return {
    words(section, list) {
      let lists = matchers.get(section);
      if (!lists) matchers.set(section, (lists = new Map<string, Matcher>()));
      let matcher = lists.get(list);
      if (!matcher) {
        matcher = matcherOf(
          pooled,
          (language) => (language[section] as Record<string, Phrases> | undefined)?.[list],
        );
        lists.set(list, matcher);
      }
      return matcher;
    },
    done: byAction((action) => matcherOf(languages, (language) => language.completion?.done?.[action])),
    names: byAction((action) => matcherOf(languages, (language) => language.completion?.names?.[action])),
    times: timesOf(languages),
    states,
    anyState: new Matcher(states.map(({ values }) => values.source).join('|')),
    glossary,
  };
}

function timesOf(languages: readonly Language[]): Lexicon['times'] {
  const tables = languages.flatMap(({ times }) => times ?? []);
  const one = (pick: (times: NonNullable<Language['times']>) => string | undefined): Matcher =>
    matcherOf(languages, ({ times }) => [(times && pick(times)) ?? []].flat());
  const shapes = (list: 'dates' | 'clocks'): RegExp[] =>
    tables.flatMap((table) => table[list] ?? []).map((shape) => new RegExp(shape, 'g'));
  const zones = new Set(tables.flatMap((table) => Object.keys(table.zones ?? {})));
  return {
    dates: shapes('dates'),
    clocks: shapes('clocks'),
    months: Array.from({ length: 12 }, (_, at) => one(({ months }) => months?.[at])),
    weekdays: Array.from({ length: 7 }, (_, at) => one(({ weekdays }) => weekdays?.[at])),
    eraStart: Math.max(...tables.map(({ eraStart }) => eraStart ?? 0)),
    fractions: Object.fromEntries(tables.flatMap(({ fractions }) => Object.entries(fractions ?? {}))),
    zones: [...zones].map((key) => ({ zones: key.split(' '), matcher: one((table) => table.zones?.[key]) })),
  };
}

function statesOf(languages: readonly Language[]): State[] {
  const states = new Map<string, State>();
  for (const [scale, table] of languages.flatMap((language) =>
    Object.entries(language.states?.scales ?? {}),
  )) {
    for (const name of Object.keys(table)) {
      const words = (list: 'values' | 'said'): Matcher =>
        matcherOf(languages, (language) => [language.states?.scales?.[scale]?.[name]?.[list] ?? []].flat());
      const implies = languages.flatMap((language) => language.states?.implies?.[name] ?? []);
      states.set(`${scale} ${name}`, { scale, name, values: words('values'), said: words('said'), implies });
    }
  }
  return [...states.values()];
}
