import { InvalidArgumentError } from 'commander';
import type { Shard } from '../store/layout.js';

export function wholeNumber(max: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${max}.`);
  };
}

export function amount(value: string): number {
  if (/^\d*\.?\d+$/.test(value) && Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('It must be a plain number above 0, such as 2.50.');
}

/** Any text that is not blank. */
export function text(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError("It can't be empty.");
  return value;
}

/** Normalises a host as a URL does, so that `Example.COM` and `::1` match requests. */
export function hostName(value: string): string {
  const address = `http://${/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(value) ? `[${value}]` : value}`;
  const bare = !/[/*@]|:\d*$/.test(address.slice('http://'.length));
  if (bare && URL.canParse(address)) return new URL(address).hostname;
  throw new InvalidArgumentError(
    'Give a host name alone, such as api.example.com. It is allowed on any port.',
  );
}

export function collect<T>(parse: (value: string) => T): (value: string, earlier?: T[]) => T[] {
  return (value, earlier = []) => [...earlier, parse(value)];
}

export function webAddress(value: string): string {
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return value;
  throw new InvalidArgumentError('It must be a whole address that starts with http:// or https://.');
}

export function shard(value: string): Shard {
  const [index = 0, total = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('It must be i/n, with i from 1 to n, such as 2/4.');
}
