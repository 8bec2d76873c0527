export function singular(word: string): string {
  if (word.length < 4 || /(?:ss|us|is)$/.test(word)) return word;
  return word.replace(/(?<!mov|calor|cook)ies$/, 'y').replace(/(?<=ch|sh|x|ss)es$|s$/, '');
}

/** An English word without its ending, so that "downloaded" matches `downloads`. Stemming a stem changes nothing. */
export function stemOf(word: string): string {
  return singular(word)
    .replace(/(?<=...)(?:(?<!e)ed|ing|(?<![es])e)$/, '')
    .replace(/(?<=..)i$/, 'y')
    .replace(/(?<=..)([^se])\1$/, (double, letter: string, at: number) =>
      letter === 'l' && at < 4 ? double : letter,
    );
}
