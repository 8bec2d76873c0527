import { InvalidArgumentError } from 'commander';
import type { Shard } from '../store/layout.js';

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${most}.`);
  };
}

export function name(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError("It can't be empty.");
  return text;
}

/** A host as URLs spell it, so that `Example.COM` and `::1` match. */
export function hostName(text: string): string {
  const address = `http://${/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(text) ? `[${text}]` : text}`;
  const bare = !/[/*@]|:\d*$/.test(address.slice('http://'.length));
  if (bare && URL.canParse(address)) return new URL(address).hostname;
  throw new InvalidArgumentError(
    'Give a host name alone, such as api.example.com. It is allowed on any port.',
  );
}

export function collect<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function webAddress(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must be a whole address that starts with http:// or https://.');
}

export function shard(text: string): Shard {
  const [index = 0, total = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('It must be i/n, with i from 1 to n, such as 2/4.');
}
