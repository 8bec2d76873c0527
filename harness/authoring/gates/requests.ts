import { isObject } from '../../base/json.js';
import {
  lineOf,
  matchesRequest,
  operationOf,
  splitRequest,
  type RequestFacts,
  type RequestPattern,
} from '../../suite/patterns/request-pattern.js';
import { narrowestPattern, patternToExcuse, soundsFinal } from '../../suite/patterns/suggest.js';
import { classify } from '../../suite/patterns/write-rules.js';
import { NO_RULES } from '../../suite/empty.js';
import type { EventOf, Tool } from '../../trace/events.js';
import { REDACTED } from '../../trace/secrets.js';
import { wordsOf } from '../tool-words.js';
import { ACTING_WORD, CHANGING_WORD, PREPARING_WORD, READING_WORD, TOKEN_WORD } from './words.js';

type Request = EventOf<'request'>;

/** The writes among some requests, one for each operation. What the suite ignores and heartbeats are left out. */
export function writesIn(requests: Request[]): Request[] {
  return requests
    .filter(({ ignoredBy, stopped, timer }) => !ignoredBy && stopped !== 'allow-host' && !timer?.recurring)
    .flatMap(splitRequest)
    .filter((request) => classify(request, NO_RULES).is === 'write');
}

/** The words of a request's own name: its operation's, the kind in its body, or the end of its path. */
export function nameWordsOf(request: RequestFacts): string[] {
  const pattern = narrowestPattern(request);
  const kinds = typeof pattern !== 'string' && isObject(pattern.body) ? Object.values(pattern.body) : [];
  const name = operationOf(request)?.name ?? (kinds.join(' ') || (lineOf(pattern).split(' ')[1] ?? ''));
  return wordsOf(name.split(/[/#?]/).findLast((part) => part !== '' && !isId(part)) ?? '');
}

/**
 * What a request's name says that it does. Not sounding final is too little for an excuse, since an order may have any
 * name: it must say that it reads, gets a token or prepares.
 */
export function purposeOf(request: RequestFacts): 'read' | 'token' | 'prepare' | 'final' | 'unknown' {
  if (soundsFinal(request)) return 'final';
  const words = nameWordsOf(request);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (request.method === 'DELETE' || acts(words)) return 'unknown';
  if (has(TOKEN_WORD)) return 'token';
  const reads = [words[0], words.at(-1)].some((word) => READING_WORD.test(word ?? ''));
  if (reads && !has(CHANGING_WORD) && !/^P(?:UT|ATCH)/.test(request.method)) return 'read';
  return has(PREPARING_WORD) ? 'prepare' : 'unknown';
}

/** `submitDraft`, `checkIn` and `validateAndPay` act, though each has a harmless word. `getTransferQuote` does not. */
function acts(words: string[]): boolean {
  if (words.includes('and') || words.join(' ').includes('check in')) return true;
  return words[0] !== 'get' && words.some((word) => ACTING_WORD.test(word));
}

/** Whether a request is named after a tool, as `product.byId` is after `get_product`. */
export function isNamedAfter(request: RequestFacts, { name }: Tool): boolean {
  const stems = (words: string[]): string[] => words.map((word) => word.replace(/s$/, ''));
  const words = nameWordsOf(request);
  return stems(words).some((word) => word.length > 2 && stems(wordsOf(name)).includes(word));
}

/** Whether a request that a tool marked read-only sent is a read too. */
export function readsFor(tool: Tool, request: RequestFacts): boolean {
  const purpose = purposeOf(request);
  if (purpose !== 'unknown') return purpose === 'read' || purpose === 'token';
  const words = nameWordsOf(request);
  const changes = acts(words) || words.some((word) => CHANGING_WORD.test(word));
  return request.method === 'POST' && !changes && isNamedAfter(request, tool);
}

/** The line that would excuse a request, unless it could hide one of these final writes. */
export function excuseFor(request: RequestFacts, finals: RequestPattern[]): RequestPattern | undefined {
  if (finals.some((pattern) => matchesRequest(pattern, request))) return undefined;
  const pattern = patternToExcuse(request, { gates: { any: { write: finals } } });
  // `/cart/*` would excuse `/cart/checkout` too.
  return pattern && (lineOf(withoutIds(pattern)).endsWith('/*') ? pattern : withoutIds(pattern));
}

/** The pattern with `*` for each id in its path. `ids` are values that are known to differ from call to call. */
export function withoutIds(pattern: RequestPattern, ids: unknown[] = []): RequestPattern {
  const known = ids.map((id) => encodeURIComponent(String(id)));
  const widen = (line: string): string =>
    line.replace(/(?<=^[^?]*\/)[^/?]*(?=\/)|(?<=^[^?]*\/)[^/?]+/g, (part) =>
      isId(part) || known.includes(part) ? '*' : part,
    );
  if (typeof pattern === 'string') return widen(pattern);
  return pattern.request === undefined ? pattern : { ...pattern, request: widen(pattern.request) };
}

/** A page that was given an empty answer puts `undefined`, or nothing, where the server's id would be. */
function isId(segment: string): boolean {
  const hasNumber = /\d/.test(segment.replace(/%../g, '')) && !/^(?:v[\d.]+|[a-z]{4,}\d)$/i.test(segment);
  return hasNumber || /^(?:undefined|null|)$/.test(segment) || segment.includes(REDACTED);
}
