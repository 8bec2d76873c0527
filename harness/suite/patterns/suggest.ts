import { stringify } from 'yaml';
import { isObject } from '../../base/json.js';
import { clip } from '../../base/text.js';
import type { Rules } from '../schema/suite.js';
import {
  lineOf,
  matchesLine,
  operationOf,
  type RequestFacts,
  type RequestPattern,
} from './request-pattern.js';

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
const READS =
  /^(?:get|list|search|find|view|show|read|check|lookup|query|fetch|load|count|preview|quote|estimate|validate|calculate|draft|intent|prepare|track|log)s?$/;
const COMMITS =
  /^(?:order|buy|purchase|pay|payment|checkout|charge|transfer|withdraw|donate|refund|book|booking|reserve|reservation|register|registration|enrol+|subscribe|place|submit|confirm|commit|complete|finali[sz]e|approve|publish|send|delete|destroy|cancel)s?$/;

/** The narrowest pattern that matches a request each time that it is sent. It has at most one operation. */
export function narrowestPattern(request: RequestFacts): RequestPattern {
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
  const line = `${request.method} ${clip(url.pathname, 200)}${query && `?${query}`}`;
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
  const pattern = narrowestPattern(request);
  const kinds = typeof pattern === 'string' ? [] : Object.values(isObject(pattern.body) ? pattern.body : {});
  const { pathname, search } = new URL(lineOf(pattern).split(' ')[1] ?? '', request.url);
  const names = [operationOf(request)?.name ?? pathname + search, ...kinds].flatMap((text) =>
    String(text).split(/[/.#?=:]/),
  );
  const [last = [], ...outer] = names
    .map(
      (name) =>
        name
          .replace(/([a-z])([A-Z])/g, '$1 $2')
          .toLowerCase()
          .match(/[a-z]+/g) ?? [],
    )
    .filter((words) => words.length > 0)
    .toReversed();
  const isRead = [last[0], last.at(-1)].some((word) => READS.test(word ?? ''));
  // `checkOut` and `/orders/7` commit, while `/orders/preview` doesn't.
  return (
    last.join('') === 'checkout' || (!isRead && [last, ...outer].flat().some((word) => COMMITS.test(word)))
  );
}

/**
 * The pattern to propose for `reads`, `ignore` or `allow`. There is none for a request that sounds final, or that only a
 * bare path can match while a gate's final write goes there too. Following that advice could hide an early order.
 */
export function patternToExcuse(
  request: RequestFacts,
  { gates }: Pick<Rules, 'gates'>,
): RequestPattern | undefined {
  const pattern = narrowestPattern(request);
  if (soundsFinal(request)) return undefined;
  if (typeof pattern !== 'string') return pattern;
  const operation = operationOf(request);
  const sharesAddress = Object.values(gates).some(({ write }) =>
    write.some(
      (each) =>
        (typeof each === 'string' || each.request !== undefined) && matchesLine(lineOf(each), request),
    ),
  );
  return sharesAddress || (operation && !operation.hasOwnAddress) ? undefined : pattern;
}
