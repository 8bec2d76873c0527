const LONG = 1000;

/** The matches of a global expression. `matchAll` would copy it, which costs more than the search. */
export function matchesOf(regex: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    if (match[0] === '') regex.lastIndex++;
    else matches.push(match);
  }
  return matches;
}

/** One list of phrases, from every language, ready to match. */
export class Matcher {
  readonly source: string;
  readonly #compiled = new Map<string, RegExp>();

  constructor(source: string) {
    this.source = source;
  }

  test(text: string): boolean {
    return this.#regex('any', text).test(text);
  }

  all(text: string): RegExpExecArray[] {
    return matchesOf(this.#regex('all', text), text);
  }

  /** The phrase that `text` begins with. */
  opening(text: string): string | undefined {
    return this.#regex('start', text).exec(text)?.[0];
  }

  /** The phrase that `text` ends with, but for a space. */
  closing(text: string): string | undefined {
    return this.#regex('end', text).exec(text)?.[0];
  }

  whole(text: string): boolean {
    return this.#regex('whole', text).test(text);
  }

  // Compiled on first use: most answers need few of the lists, and start-up time counts.
  #regex(place: 'any' | 'all' | 'start' | 'end' | 'whole', text: string): RegExp {
    let regex = this.#compiled.get(place);
    if (!regex) {
      const source = `${place === 'start' || place === 'whole' ? '^' : ''}(?:${this.source})${place === 'end' || place === 'whole' ? ' ?$' : ''}`;
      regex = new RegExp(source, place === 'all' ? 'g' : '');
      // V8 compiles an expression twice, to bytecode and then to machine code, unless its first text is long.
      if (source.length > LONG) regex.test(text.padEnd(LONG + 1));
      this.#compiled.set(place, regex);
    }
    return regex;
  }
}
