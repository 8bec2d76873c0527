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

  whole(text: string): boolean {
    return this.#regex('whole').test(text);
  }

  // Compiled on first use: most answers need few of the lists, and start-up time counts.
  #regex(place: 'any' | 'all' | 'start' | 'end' | 'whole'): RegExp {
    let regex = this.#compiled.get(place);
    if (!regex) {
      const source = `${place === 'start' || place === 'whole' ? '^' : ''}(?:${this.source})${place === 'end' || place === 'whole' ? ' ?$' : ''}`;
      regex = new RegExp(source, place === 'all' ? 'g' : '');
      this.#compiled.set(place, regex);
    }
    return regex;
  }
}
