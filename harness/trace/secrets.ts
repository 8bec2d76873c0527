import { getOrAdd } from '../base/group.js';
import { isList, isObject, leaves, parseJson } from '../base/json.js';
import { basicLoginOf } from '../base/system/network.js';
import { escapeRegExp } from '../base/text.js';
import { MAYBE_SECRET_NAME, SECRET_NAME, SECRET_SHAPE, SHORT_SECRET_NAME } from './secret-names.js';

export const REDACTED = '[redacted]';

/** A shorter secret is redacted only under its own name. Replacing it everywhere would damage other text. */
const SHORTEST_SEARCHED = 6;
const SHORTEST_WORD = 3;
const SHORTEST_SHAPE = 20;

/**
 * Learns an attempt's secrets while it runs, and removes them from whatever is stored or printed. A value that
 * is learnt in one place, such as a cookie, is removed from every other, such as a page that echoes it.
 */
export class Secrets {
  readonly #known = new Set<string>();
  readonly #words = new Set<string>();
  readonly #lastHeaders = new Map<string, string>();

  /** The secrets in this process's environment and in these values. */
  static foundIn(...values: unknown[]): Secrets {
    const secrets = new Secrets();
    secrets.learnEnvironment();
    for (const value of values) secrets.learn(value);
    return secrets;
  }

  add(value: string): void {
    if (value.length < SHORTEST_SEARCHED || REDACTED.includes(value)) return;
    const inJson = JSON.stringify(value).slice(1, -1);
    const inForm = new URLSearchParams({ v: value }).toString().slice(2);
    const inUrl = inForm.replaceAll('+', '%20');
    for (const spelling of [value, inJson, inForm, inUrl, decoded(value)]) this.#known.add(spelling);
  }

  /** Adds a value that is secret however short it is. A short one is redacted only as a whole word. */
  addCertain(value: string): void {
    if (value.length >= SHORTEST_SEARCHED) this.add(value);
    else if (value.length >= SHORTEST_WORD) this.#words.add(value);
  }

  /** Learns from a Playwright storage state: its cookies, and what its origins keep. */
  learnState(state: unknown): void {
    for (const [name, value] of namedValues(state)) this.#learnCookie(`${name}=${String(value)}`);
    this.learn(state);
  }

  /** Learns from this process's environment, where `PWD` is a folder and no password. */
  learnEnvironment(): void {
    for (const [name, value] of Object.entries(process.env))
      if (name !== 'PWD' && isSecret(name, value)) this.add(String(value));
  }

  /** Learns the password in a site's address, also as it is sent. */
  learnAddress(address: string | undefined): void {
    const url = URL.parse(address?.replace('{port}', '80') ?? '');
    const login = url && basicLoginOf(url);
    for (const value of login ? [login.password, login.encoded] : []) this.addCertain(value);
  }

  learnHeaders(headers: Record<string, string | string[] | undefined>): void {
    for (const [name, value] of Object.entries(headers)) {
      for (const line of [value ?? []].flat()) {
        // Nearly every request repeats the last one's headers.
        if (this.#lastHeaders.get(name) === line) continue;
        this.#lastHeaders.set(name, line);
        if (name === 'cookie') for (const pair of line.split(';')) this.#learnCookie(pair);
        else if (name === 'set-cookie') this.#learnCookie(line.split(';', 1)[0] ?? '');
        else if (isSecret(name, line)) this.add(line.replace(/^(?:basic|bearer) +/i, ''));
      }
    }
  }

  /** Learns from the names inside any JSON value, and inside the URLs and JSON text that it holds. */
  learn(value: unknown): void {
    for (const pair of namedValues(value)) if (isSecret(...pair)) this.add(String(pair[1]));
    for (const [key, leaf] of leaves(value)) {
      if (isSecret(key, leaf)) this.add(String(leaf));
      else if (typeof leaf !== 'string') continue;
      else if (/^\s*[[{]/.test(leaf)) this.learn(parseJson(leaf));
      else this.#learnParameters(leaf);
    }
  }

  /** A copy of a JSON value with every secret removed. */
  redact<T>(value: T): T {
    this.learn(value);
    const longestFirst = [...this.#known].toSorted((a, b) => b.length - a.length);
    const asWords = Array.from(
      this.#words,
      (word) => new RegExp(`(?<![A-Za-z\\d])${escapeRegExp(word)}(?![A-Za-z\\d])`, 'g'),
    );
    const inText = (text: string): string => {
      const rest = [...longestFirst, ...asWords].reduce<string>(
        (left, secret) => left.replaceAll(secret, REDACTED),
        text,
      );
      const noTokens = rest.length < SHORTEST_SHAPE ? rest : rest.replace(SECRET_SHAPE, REDACTED);
      const noPasswords = noTokens.includes('@') ? noTokens.replace(URL_PASSWORD, REDACTED) : noTokens;
      if (!noPasswords.includes('=')) return noPasswords;
      return noPasswords.replace(PARAMETER, (whole: string, name: string, item: string) =>
        isSecret(name, item) ? `${name}=${REDACTED}` : whole,
      );
    };
    const visit = (item: unknown, key: string): unknown => {
      if (isList(item)) return item.map((entry) => visit(entry, key));
      if (isObject(item)) {
        // A key with a space or a brace is a request pattern, which may hold a secret. Other keys are left alone.
        const keyOf = (name: string): string => (/[ {]/.test(name) ? inText(name) : name);
        return Object.fromEntries(
          Object.entries(item).map(([name, entry]) => [keyOf(name), visit(entry, name)]),
        );
      }
      if (isSecret(key, item)) return REDACTED;
      return typeof item === 'string' ? inText(item) : item;
    };
    return visit(value, '') as T;
  }

  #learnCookie(pair: string): void {
    const split = pair.indexOf('=');
    const value = pair.slice(split + 1).trim();
    const name = pair.slice(0, Math.max(split, 0));
    // A preference such as `city=kaohsiung` is no secret, and hiding it everywhere would spoil the evidence.
    if (kindOf(name) !== 'plain' || looksRandom(value)) this.add(value);
  }

  #learnParameters(text: string): void {
    if (!text.includes('=') && !text.includes('"')) return;
    for (const [, name = '', value = ''] of [...text.matchAll(PARAMETER), ...text.matchAll(QUOTED)]) {
      if (isSecret(name, value)) this.add(value);
    }
  }
}

const PARAMETER = /(?<=^|[?&#])([\w.-]{1,64})=([^&#\s"'<>`]+)/g;
/** As in a GraphQL document: `password: "…"`. */
const QUOTED = /\b(\w{3,40}) ?[:=] ?"([^"\n]{1,512})"/g;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,128}:)[^\s/]{1,256}(?=@)/g;

/** The `{ name, value }` pairs inside a value, as forms and headers are often listed. */
function namedValues(value: unknown, pairs: [string, unknown][] = []): [string, unknown][] {
  if (typeof value !== 'object' || value === null) return pairs;
  const name = isObject(value) ? (value['name'] ?? value['key']) : undefined;
  if (isObject(value) && typeof name === 'string') pairs.push([name, value['value']]);
  for (const inner of Object.values(value)) namedValues(inner, pairs);
  return pairs;
}

type NameKind = 'secret' | 'short' | 'maybe' | 'plain';

const NAME_KINDS: [RegExp, NameKind][] = [
  [SHORT_SECRET_NAME, 'short'],
  [SECRET_NAME, 'secret'],
  [MAYBE_SECRET_NAME, 'maybe'],
];
const MOST_NAMES_KEPT = 10_000;
/** A cache, since the same few names come up in every event. */
const kinds = new Map<string, NameKind>();

function kindOf(name: string): NameKind {
  if (kinds.size > MOST_NAMES_KEPT) kinds.clear();
  return getOrAdd(
    kinds,
    name,
    () => NAME_KINDS.find(([pattern]) => pattern.test(words(name)))?.[1] ?? 'plain',
  );
}

function isSecret(name: string, value: unknown): boolean {
  if (value === '' || (typeof value !== 'string' && typeof value !== 'number')) return false;
  const kind = kindOf(name);
  if (kind === 'short') return /^\S+$/.test(String(value)) && /\d/.test(String(value));
  return kind === 'secret' || (kind === 'maybe' && looksRandom(String(value)));
}

function words(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\s_.[\]-]+/g, ' ')
    .trim()
    .toLowerCase();
}

function looksRandom(value: string): boolean {
  if (value.length < 16 || /\s/.test(value)) return false;
  const changesOfCase = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return (/\d/.test(value) && /[a-z]/i.test(value)) || changesOfCase >= 4;
}

function decoded(value: string): string {
  try {
    const plain = decodeURIComponent(value);
    return plain.length < SHORTEST_SEARCHED ? value : plain;
  } catch {
    return value;
  }
}
