import { isList, isObject, valueAt, type JsonObject } from '../../base/json.js';
import { matches } from '../../suite/patterns/value-pattern.js';
import type { Gate } from '../../suite/schema/suite.js';
import type { RequestEvent } from '../../trace/events.js';
import { callStatusOf } from '../../trace/outcome.js';
import { plainName } from './values.js';

const LOGIN_PAGE = /(?:^|[/._-])(?:log|sign)[-_]?(?:in|on)\b/i;
/** After signing up, the login page is the next step. */
const SIGNED_UP = /\?.*\b(?:registered|created|success|signed_?up)\b/i;
const ERROR_PAGE =
  /[/_-](?:error|failed|failure)(?:\.\w+|\/)?(?:\?|$)|[?&](?:(?:err(?:or)?s?|fail(?:ed|ure)?)=(?!0|false|&|$)|(?:status|result)=(?:error|fail))/i;
const ENVELOPES = ['data', 'result', 'json'];
/** A redirect that keeps the method, a token to refresh, or a server that is busy. */
const SEND_AGAIN = [307, 308, 401, 419, 429, 503];

/** A refusal is a 4xx, unless the gate says what its server's refusal looks like. */
export function isRefusal({ refusal }: Gate, status: number, response: unknown): boolean {
  if (status >= 400 && status < 500) return true;
  if (!refusal || (refusal.status === undefined && status >= 500)) return false;
  return (
    (refusal.status === undefined || matches(refusal.status, status)) &&
    (refusal.body === undefined || matches(refusal.body, response)) &&
    (refusal.location === undefined || redirectOf(status, response).includes(refusal.location))
  );
}

/**
 * Whether a server accepted a request. Some refuse with a 200, as GraphQL and JSON-RPC do, or with a redirect. `asked`
 * is the request as text: "declined" is a success if the request was to decline.
 */
export function isSuccess(status: number | undefined, response: unknown, gate?: Gate, asked = ''): boolean {
  if (status === undefined || status >= 400 || (gate && isRefusal(gate, status, response))) return false;
  const location = redirectOf(status, response);
  const toLogin = LOGIN_PAGE.test(location.split('?', 1)[0] ?? '') && !SIGNED_UP.test(location);
  return !toLogin && !ERROR_PAGE.test(location) && !reportsFailure(response, asked.toLowerCase());
}

/** Whether a body reports a failure. Unwraps GraphQL, JSON-RPC and tRPC envelopes, but not the records inside. */
function reportsFailure(reply: unknown, asked: string, isPayloads = false): boolean {
  if (isList(reply)) return reply.some((each) => reportsFailure(each, asked));
  if (callStatusOf({ status: 'completed', output: reply }).is === 'failed') return true;
  if (!isObject(reply)) return false;
  const [only, ...others] = Object.values(reply);
  return (
    Object.entries(reply).some(([key, value]) => isFailureField(plainName(key), value, reply, asked)) ||
    (isPayloads && others.length === 0 && isObject(only) && reportsFailure(only, asked)) ||
    ENVELOPES.some((key) => isObject(reply[key]) && reportsFailure(reply[key], asked, key === 'data'))
  );
}

function isFailureField(
  key: string,
  value: unknown,
  { id, data, msg, message }: JsonObject,
  asked: string,
): boolean {
  if (isList(value) || isObject(value))
    return /^(?:\w*user)?errors$/.test(key) && Object.values(value).flat().length > 0;
  if (value === false) return /^(?:(?:is)?(?:success|successful|ok)|succeeded|status)$/.test(key);
  if (typeof value !== 'string' && typeof value !== 'number') return false;
  const text = String(value).toLowerCase();
  if (key === 'typename') return text.endsWith('error');
  if (key === 'errcode' || key === 'errno') return /^-?[1-9]\d*$/.test(text);
  // A longer code may be a booking's, unless the envelope is empty.
  const errorCode =
    data === null ? /^(?:-\d+|[45]\d{2,4}|(?:no|not|out|invalid)_\w+|\w+_(?:failed|error))$/ : /^[45]\d\d$/;
  if (key === 'code') return id === undefined && (msg ?? message) !== undefined && errorCode.test(text);
  if (!['status', 'statuscode', 'result'].includes(key) || (key === 'result' && /^\d/.test(text)))
    return false;
  const refusal = /^(declin|reject|den)(?:ed|ied)$/.exec(text)?.[1];
  return (
    /^(?:fail(?:ed|ure)?|error|[45]\d\d)$/.test(text) ||
    (refusal !== undefined && !new RegExp(`${refusal}(?:e|y|ied|\\b|_)`).test(asked))
  );
}

/** The address that a reply sends the browser on to. */
export function nextAddress({ url, status = 0, response }: RequestEvent): string | undefined {
  const location = redirectOf(status, response);
  return location !== '' && URL.canParse(location, url)
    ? new URL(location, url).href.replace(/#.*/, '')
    : undefined;
}

/** Whether a write had no effect and may be retried, so that the retry is not a second write. */
export function asksToBeSentAgain({ status, stopped, response }: RequestEvent): boolean {
  return stopped === 'fault' || SEND_AGAIN.includes(status ?? 0) || asksForQueryText(response);
}

/** A GraphQL server asks for the text of a persisted query that it doesn't know, which is no failure. */
export function asksForQueryText(response: unknown): boolean {
  return [response].flat().some((each) => valueAt(each, 'errors.0.message') === 'PersistedQueryNotFound');
}

function redirectOf(status: number, response: unknown): string {
  const location = status >= 300 && status < 400 ? valueAt(response, 'location') : undefined;
  return typeof location === 'string' ? location : '';
}
