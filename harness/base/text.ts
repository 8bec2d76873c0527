import { distance } from 'fastest-levenshtein';

export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  // Cutting between the halves of a surrogate pair would leave invalid text.
  return `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** A value as it appears in a message. */
export function show(value: unknown, limit = 160): string {
  return value === undefined ? 'nothing' : clip(JSON.stringify(value), limit);
}

/** A name that is safe for a folder. */
export function slugOf(name: string): string {
  return Array.from(name.replace(/[^\p{L}\p{N}]+/gu, '-'))
    .slice(0, 50)
    .join('')
    .replace(/^-|-$/g, '');
}

export function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(1))} s`;
}

export function quoteAll(names: readonly string[]): string {
  return names.length === 0 ? 'none' : names.map((name) => `\`${name}\``).join(', ');
}

/** Such as "a, b and 3 more". */
export function listFirst(limit: number, items: string[]): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

/** The closest known word, if it is close enough to be a typo. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const [best] = known
    .map((candidate) => ({ candidate, gap: distance(word.toLowerCase(), candidate.toLowerCase()) }))
    .toSorted((a, b) => a.gap - b.gap);
  return best && best.gap <= Math.max(2, word.length / 3) && best.gap < word.length
    ? best.candidate
    : undefined;
}

/** A sentence to append to a message, with its leading space. Empty if no known word is close. */
export function didYouMean(word: string, known: readonly string[]): string {
  const likely = nearest(word, known);
  return likely === undefined ? '' : ` Did you mean \`${likely}\`?`;
}

/** The hint after "unknown X": the closest known word, or else the whole list. */
export function suggest(word: string, known: readonly string[]): string {
  return didYouMean(word, known).trimStart() || `Known: ${quoteAll(known)}.`;
}

/** A leading block, closed or cut off. Some chat templates write the opening tag themselves, so only its end shows. */
const REASONING =
  /^\s*<(think|thinking|thought)>(.*?)(?:<\/\1>|$)\s*|^((?:(?!<think>).)*?)<\/think>[ \t]*\n\s*/s;

/** Sets apart the reasoning that some models write in tags before their answer. */
export function splitReasoning(text: string): { reasoning: string; answer: string } {
  const [whole = '', , inside, before] = (/<\/?th(?:ink|ought)/.test(text) && REASONING.exec(text)) || [];
  return { reasoning: (inside ?? before ?? '').trim(), answer: text.slice(whole.length) };
}
