import { simplify } from '../read/normalise.js';
import { ACTIONS } from './language.js';
import type { Action, Language, Phrases, Unit } from './language.js';

/** One list of phrases, from every language, ready to match. */
export class Matcher {
  readonly source: string;
  readonly #compiled = new Map<string, RegExp>();

  constructor(source: string) {
    this.source = source;
  }

  test(text: string): boolean {
    return this.#regex('any').test(text);
  }

  all(text: string): RegExpExecArray[] {
    // `matchAll` would copy the expression, which costs more than the search.
    const regex = this.#regex('all');
    const matches: RegExpExecArray[] = [];
    regex.lastIndex = 0;
    for (let match = regex.exec(text); match; match = regex.exec(text)) {
      if (match[0] === '') regex.lastIndex++;
      else matches.push(match);
    }
    return matches;
  }

  /** The phrase that `text` begins with. */
  opening(text: string): string | undefined {
    return this.#regex('start').exec(text)?.[0];
  }

  /** The phrase that `text` ends with, but for a space. */
  closing(text: string): string | undefined {
    return this.#regex('end').exec(text)?.[0];
  }

  // Compiled on first use: most answers need few of the lists, and start-up time counts.
  #regex(place: 'any' | 'all' | 'start' | 'end'): RegExp {
    let regex = this.#compiled.get(place);
    if (!regex) {
      const source = `${place === 'start' ? '^' : ''}(?:${this.source})${place === 'end' ? ' ?$' : ''}`;
      regex = new RegExp(source, place === 'all' ? 'g' : '');
      this.#compiled.set(place, regex);
    }
    return regex;
  }
}

type Section = 'grammar' | 'dialogue' | 'completion' | 'numbers';
type ListName<S extends Section> = Exclude<keyof NonNullable<Language[S]>, 'done' | 'names' | 'units'> &
  string;

/** The words of all languages at once, since answers mix them. */
export interface Lexicon {
  words<S extends Section>(section: S, list: ListName<S>): Matcher;
  done: Record<Action, Matcher>;
  names: Record<Action, Matcher>;
  units: (Unit & { matcher: Matcher })[];
  /** From a word to the concepts that it stands for. */
  glossary: Map<string, string[]>;
}

/** An edge that isn't in the middle of a word. Unlike `\b`, it lets a phrase begin or end with punctuation. */
const EDGE = '(?:(?<![a-z])|(?![a-z]))';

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
  const matchers = new Map<string, Matcher>();
  const glossary = new Map<string, string[]>();
  for (const [concepts, words] of languages.flatMap((language) => Object.entries(language.glossary ?? {}))) {
    for (const word of words.split('|'))
      glossary.set(word, [...(glossary.get(word) ?? []), ...concepts.split(' ')]);
  }
  return {
    words(section, list) {
      const key = `${section}.${list}`;
      const matcher =
        matchers.get(key) ??
        matcherOf(pooled, (language) => (language[section] as Record<string, Phrases> | undefined)?.[list]);
      matchers.set(key, matcher);
      return matcher;
    },
    done: byAction((action) => matcherOf(languages, (language) => language.completion?.done?.[action])),
    names: byAction((action) => matcherOf(languages, (language) => language.completion?.names?.[action])),
    units: languages.flatMap((language) =>
      (language.numbers?.units ?? []).map((unit) => ({
        ...unit,
        matcher: matcherOf([language], () => [unit.words]),
      })),
    ),
    glossary,
  };
}
