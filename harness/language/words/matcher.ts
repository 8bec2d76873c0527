/**
 * Each entry is the source of a regular expression over normalised text: lower case, ASCII digits and
 * punctuation, Simplified Chinese, and no space beside a Chinese character. Groups must not capture.
 */
export type Phrases = readonly string[];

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
  // Each is compiled on first use: most answers need few of the lists, and start-up time counts.
  #anywhere: RegExp | undefined;
  #atStart: RegExp | undefined;
  #atEnd: RegExp | undefined;
  #asWhole: RegExp | undefined;

  constructor(source: string) {
    this.source = source;
  }

  test(text: string): boolean {
    this.#anywhere ??= compile(this.source, 'g', text);
    this.#anywhere.lastIndex = 0;
    return this.#anywhere.test(text);
  }

  all(text: string): RegExpExecArray[] {
    return matchesOf((this.#anywhere ??= compile(this.source, 'g', text)), text);
  }

  /** The phrase that `text` begins with. */
  opening(text: string): string | undefined {
    return (this.#atStart ??= compile(`^(?:${this.source})`, '', text)).exec(text)?.[0];
  }

  starts(text: string): boolean {
    return this.opening(text) !== undefined;
  }

  /** The phrase that `text` ends with, ignoring one trailing space. */
  closing(text: string): string | undefined {
    return (this.#atEnd ??= compile(`(?:${this.source}) ?$`, '', text)).exec(text)?.[0];
  }

  ends(text: string): boolean {
    return this.closing(text) !== undefined;
  }

  whole(text: string): boolean {
    return (this.#asWhole ??= compile(`^(?:${this.source}) ?$`, '', text)).test(text);
  }
}

function compile(source: string, flags: string, firstText: string): RegExp {
  const regex = new RegExp(source, flags);
  // V8 compiles an expression twice, to bytecode and then to machine code, unless its first text is long.
  regex.test(firstText.padEnd(LONG + 1));
  return regex;
}
