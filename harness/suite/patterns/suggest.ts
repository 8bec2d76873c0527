import { stringify } from 'yaml';
import { isObject, type JsonObject } from '../../base/json.js';
import { clip } from '../../base/text.js';
import {
  ANY_REQUEST,
  lineOf,
  matchesLine,
  operationOf,
  type RequestFacts,
  type RequestPattern,
} from './request-pattern.js';
import { matches } from './value-pattern.js';
import { isBarePath } from './write-rules.js';

/** Fields by which one address tells its kinds of requests apart. */
const KIND_FIELDS = [
  'action',
  '_action',
  'intent',
  'type',
  'op',
  'operation',
  'cmd',
  'command',
  'method',
  'event',
  '_method',
];
/** First in a name, as in `getOrder`, these say that it commits nothing. */
const READING_VERBS =
  /^(?:get|list|search|find|view|show|read|check|lookup|query|fetch|load|count|preview|quote|estimate|validate|calculate|draft|prepare|track|log|is|has|can)$/;
/** And so do these at its end, as in `orderSummary`. */
const READ_NOUNS =
  /^(?:list|search|view|check|lookup|query|count|preview|quote|estimate|draft|intent|log|summary|total|detail|info|history|price|option|availability|id)s?$/;
const COMMITTING_VERBS =
  /^(?:buy|purchase|pay|charge|transfer|withdraw|donate|refund|book|reserve|register|enrol+|subscribe|place|submit|confirm|commit|complete|finish|finali[sz]e|execute|accept|approve|capture|publish|send|delete|destroy|cancel)$/;
const COMMITTED_NOUNS =
  /^(?:order|purchase|payment|checkout|charge|transfer|withdrawal|donation|refund|booking|reservation|registration|enrol+ment|subscription|transaction)s?$/;

/**
 * The narrowest pattern that matches a request each time that it is sent. It has at most one operation. A request to
 * another host than that of `siteUrl` gets its host in the pattern, since a path alone matches on every host.
 */
export function narrowestPattern(request: RequestFacts, siteUrl?: string): RequestPattern {
  const operation = operationOf(request);
  if (operation?.name !== undefined) return { operation: operation.name };
  const url = new URL(request.url);
  const kindsIn = (fields: [string, unknown][]): [string, string][] =>
    fields.filter(
      (field): field is [string, string] =>
        KIND_FIELDS.includes(field[0]) &&
        typeof field[1] === 'string' &&
        /^[a-z][a-z_./:-]{0,39}$/i.test(field[1]),
    );
  const query = new URLSearchParams(kindsIn([...url.searchParams])).toString();
  const isElsewhere =
    siteUrl !== undefined && URL.canParse(siteUrl) && new URL(siteUrl).hostname !== url.hostname;
  const line = `${request.method} ${isElsewhere ? url.origin : ''}${clip(url.pathname, 200)}${query && `?${query}`}`;
  const kinds = kindsIn(isObject(request.body) ? Object.entries(request.body) : []);
  return kinds.length > 0 ? { request: line, body: Object.fromEntries(kinds) } : line;
}

/** Patterns as a YAML list on one line, to be pasted into a suite. */
export function spellPatterns(patterns: RequestPattern[]): string {
  const list = stringify(patterns, { collectionStyle: 'flow', lineWidth: 0 }).trim();
  return `[${list.slice(1, -1).trim()}]`;
}

/** Whether its name or path says that it commits something, as `quickBuy` does and `getOrders` doesn't. */
export function soundsFinal(request: RequestFacts): boolean {
  const name = operationOf(request)?.name;
  const texts =
    name === undefined
      ? [new URL(request.url).pathname, ...Object.values(kindsOf(narrowestPattern(request))).map(String)]
      : [name];
  // An unnamed GraphQL operation is called after all of its fields, as in `quote+placeOrder`.
  return texts.join('/').split('+').some(namesCommitment);
}

function namesCommitment(path: string): boolean {
  const [last = [], ...outer] = path
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/\bcheck[ _-]out\b/g, 'checkout')
    .split(/[/.#:]/)
    .map((name): string[] => name.match(/[a-z]+/g) ?? [])
    .filter((words) => words.length > 0)
    .toReversed();
  const commits = (word: string): boolean => COMMITTING_VERBS.test(word) || COMMITTED_NOUNS.test(word);
  // `validateAndPay` commits, though it starts as `validatePayment` does.
  if (READING_VERBS.test(last[0] ?? '') && !last.some((word) => /^(?:and|then|or)$/.test(word))) return false;
  // `confirmPaymentIntent` and `/orders/7` commit, while `paymentIntent` and `/orders/summary` don't.
  return (
    last.some((word) => COMMITTING_VERBS.test(word)) ||
    (!READ_NOUNS.test(last.at(-1) ?? '') && [last, ...outer].flat().some(commits))
  );
}

/** What a pattern asks of the fields of a query and a body. */
function kindsOf(pattern: RequestPattern): JsonObject {
  const query = new URLSearchParams(lineOf(pattern).split('?')[1]);
  return {
    ...Object.fromEntries(query),
    ...(typeof pattern !== 'string' && isObject(pattern.body) ? pattern.body : {}),
  };
}

/**
 * The pattern to propose for `reads`, `ignore` or `allow`. There is none where following that advice could hide an early
 * order: for a request that sounds final, that has no name to go by, or that nothing tells from a gate's final write.
 */
export function patternToExcuse(
  request: RequestFacts,
  { gates }: { gates: Record<string, { write: RequestPattern[] }> },
  siteUrl?: string,
): RequestPattern | undefined {
  const pattern = narrowestPattern(request, siteUrl);
  const operation = operationOf(request);
  if (operation?.isId || soundsFinal(request)) return undefined;
  if (operation?.name !== undefined) return pattern;
  if (lineOf(pattern).includes('*') || isBarePath(pattern, request)) return undefined;
  const differsFrom = (final: RequestPattern): boolean =>
    Object.entries(kindsOf(pattern)).some(([key, value]) => {
      const wanted = kindsOf(final)[key];
      return wanted !== undefined && !matches(wanted, value);
    });
  const sharesAddress = (final: RequestPattern): boolean =>
    lineOf(final) !== ANY_REQUEST && matchesLine(lineOf(final).replace(/\?.*/, ''), request);
  const finals = Object.values(gates).flatMap(({ write }) => write);
  return finals.filter(sharesAddress).every(differsFrom) ? pattern : undefined;
}
